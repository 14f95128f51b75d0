package run_test

import (
	"testing"
	"time"

	"paygraph/internal/test/fixture"
)

// In New York, 01:00 to 02:00 came twice on that day: at 05:00 UTC, and at 06:00.
func TestTheRepeatedHourIsReadAlikeAloneInAMergeAndAcrossResumes(t *testing.T) {
	walls := []struct{ wall, want string }{
		{"2016-11-06 01:40:00", "05:40:00"},
		{"2016-11-06 01:59:50", "05:59:50"},
		{"2016-11-06 01:00:02", "06:00:02"},
		{"2016-11-01 12:00:00", "06:00:02"}, // a late payment does not take the feed back to the first of the two hours
		{"2016-11-06 01:10:00", "06:10:00"},
		{"2016-11-06 02:00:00", "07:00:00"},
	}
	for _, inputs := range [][]string{{"feed"}, {"feed", "empty"}} {
		c := config(t)
		c.Inputs = inputs
		c.State = "state"
		c.Decode.Times.Zone = "America/New_York"
		fixture.Write(t, "empty", "")
		for _, w := range walls {
			fixture.Append(t, "feed", `{"created_time": "`+w.wall+`", "actor": "Ana", "target": "Bo"}`+"\n")
			if got := complete(t, c).Clock.UTC().Format(time.TimeOnly); got != w.want {
				t.Fatalf("%s: after %s the clock is %s, want %s", inputs, w.wall, got, w.want)
			}
		}
	}
}
