package query_test

import (
	"testing"

	"paygraph/engine"
	"paygraph/internal/query"
)

func parseDate(typed string) (engine.Time, bool) { return 77, typed == "77" }

func TestADestinationIsALineOrATime(t *testing.T) {
	for typed, want := range map[string]query.Destination{
		"-5m":        {Form: query.Relative, Seconds: -300},
		" +1d2h ":    {Form: query.Relative, Seconds: 26 * 3600},
		"03:36":      {Form: query.TimeOfDay, Seconds: 12960},
		"03:36:05Z":  {Form: query.TimeOfDay, Seconds: 12965},
		"line 4,977": {Line: 4977},
		"#12":        {Line: 12},
		"77":         {Line: 77, Form: query.Absolute, Seconds: 77},
		"-5":         {},
		"+0":         {},
		"--5m":       {},
		"5m":         {},
		"25:00":      {},
		"":           {},
	} {
		if got := query.ParseDestination(typed, parseDate); got != want {
			t.Errorf("%q: got %+v, want %+v", typed, got, want)
		}
	}
}

func FuzzADestinationStaysInRange(f *testing.F) {
	f.Add("-65535d")
	f.Add("line 9,999,999,999,999,999,999")
	f.Fuzz(func(t *testing.T, typed string) {
		d := query.ParseDestination(typed, parseDate)
		if d.Line < 0 || d.Line == query.LastLine || max(d.Seconds, -d.Seconds) > query.LastSecond {
			t.Errorf("%q: %+v", typed, d)
		}
	})
}
