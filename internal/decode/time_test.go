package decode

import (
	"strings"
	"testing"
	"time"
)

var sameTime = []string{
	when, "2016-04-07t03:33:19z", "2016-04-07 03:33:19", "2016-04-07T03:33:19.999Z", "2016-04-07 03:33:19,5", "2016-04-07 03:33:19 UTC",
	"2016-04-07T05:33:19+02:00", "2016-04-07T05:33:19+0200", "2016-04-07T05:33:19+02", "2016-04-06 20:33:19.25 -0700",
	"2016-04-07 03:33:19 +0000 UTC", "1459999999", "1459999999.75", "1459999999750",
}

var noTime = []string{
	"2016-02-30T03:33:19Z", "2016-04-07T24:00:00Z", "2016-04-07T03:60:19Z", "2016-04-07T03:33:1xZ", "2016-04-07T03:33:19Zulu",
	"2016-04-07", "07/04/2016 03:33:19", "2016-04-07 03:33:19 PST", "20160407033319", "14599999990", "42467.148", "20160407", "201604070333", "-1", "yesterday",
}

func TestSpellingsOfATime(t *testing.T) {
	for _, text := range sameTime {
		if got, ok := ParseTime(text); !ok || got.String() != when {
			t.Errorf("%s: got %s, %v", text, got, ok)
		}
	}
	for _, text := range noTime {
		if got, ok := ParseTime(text); ok {
			t.Errorf("%s: got %s", text, got)
		}
	}
}

func TestTimeFormats(t *testing.T) {
	for _, c := range []struct{ format, text, want string }{
		{"%m/%d/%Y %H:%M:%S", "04/07/2016 03:33:19", when},
		{"%m/%d/%Y %I:%M:%S %p", "4/7/2016 3:33:19 AM", when},
		{"%d.%m.%Y %H:%M:%S", "7.4.2016 03:33:19", when},
		{"02/01/2006 15:04:05 -0700", "07/04/2016 04:33:19 +0100", when},
		{"02/01/2006 15:04:05 MST", "07/04/2016 03:33:19 UTC", when},
		{"02/01/2006 15:04:05 MST", "07/04/2016 03:33:19 PST", ""},
		{"%s", "61.5", "1970-01-01T00:01:01Z"},
		{"%s", when, ""},
		{"%m/%d/%Y %H:%M:%S", when, ""},
		{"%m/%d/%Y %H:%M:%S", "1459999999", ""},
	} {
		if err := validateTimeFormat(c.format); err != nil {
			t.Error(err)
		}
		p := timeParser{format: c.format}
		if got, ok := p.parse([]byte(c.text)); ok != (c.want != "") || ok && got.String() != c.want {
			t.Errorf("%s as %s: got %s, %v", c.text, c.format, got, ok)
		}
	}
}

func TestTheAdviceFitsTheValue(t *testing.T) {
	for value, want := range map[string]string{
		"04/07/2016 03:33:19": "'%m/%d/%Y %H:%M:%S' or '%d/%m/%Y %H:%M:%S'",
		"4/7/16 3:33 PM":      "'%m/%d/%y %I:%M %p' or '%d/%m/%y %I:%M %p'",
		"25.04.2016, 03:33":   "add --time-format '%d.%m.%Y, %H:%M'",
		"2016-04-07 03:33":    "add --time-format '%Y-%m-%d %H:%M'",
		"2016/4/7 3:33:19":    "add --time-format '%Y/%m/%d %H:%M:%S'",
		"20160407033319":      "add --time-format '%Y%m%d%H%M%S'",
		"201604070333":        "add --time-format '%Y%m%d%H%M'",
		"42467.148":           "if a spreadsheet counted days",
		"20160407":            "without a time of day",
		"04/07/2016":          "without a time of day",
		"2016-02-30 03:33:19": "not a real time",
	} {
		if got := timeDetail("", value); !strings.Contains(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

// What the parser remembers of one time never changes how it reads the next.
func FuzzTime(f *testing.F) {
	for _, before := range sameTime {
		for _, text := range append(noTime, sameTime...) {
			f.Add(before, text)
		}
	}
	f.Fuzz(func(t *testing.T, before, text string) {
		var p timeParser
		p.parse([]byte(before))
		got, ok := p.parse([]byte(text))
		if want, wantOK := ParseTime(text); ok != wantOK || ok && got != want {
			t.Errorf("got %s, %v; alone it gives %s, %v", got, ok, want, wantOK)
		}
		if std, err := time.Parse(time.RFC3339, text); err == nil && std.Year() > 0 && std.Year() < 9999 && (!ok || int64(got) != std.Unix()) {
			t.Errorf("got %s, %v; want %s", got, ok, std)
		}
	})
}
