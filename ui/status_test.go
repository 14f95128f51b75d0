package ui

import (
	"strings"
	"testing"
	"time"

	"paygraph/internal/cli/run"
	"paygraph/internal/decode"
	"paygraph/internal/query"
	"paygraph/internal/test/fixture"
)

func TestTheStatusNamesTheFeedsState(t *testing.T) {
	one := fixture.Payment(100, "Ana", "Bo")
	for want, c := range map[string]struct {
		feed   string
		quiet  time.Duration
		change func(*query.Status)
	}{
		"live · last line just now": {feed: one},
		"live · last line 3s ago":   {feed: one, quiet: 3 * time.Second},
		"not growing":               {feed: one, change: func(s *query.Status) { s.HasGrown = false }},
		"not growing · idle for 9s": {
			feed: one, quiet: 9 * time.Second, change: func(s *query.Status) { s.HasGrown = false },
		},
		"idle for 2m5s":              {feed: one, quiet: 125 * time.Second},
		"waiting for the first line": {},
		"all late":                   {feed: one + fixture.FanOut(0, "Gus", query.LongStreak)},
		"all invalid":                {feed: one + strings.Repeat("broken\n", query.LongStreak)},
		"line 2 moved the clock":     {feed: one + fixture.Payment(2e9, "Wrong", "Date") + one},
		"waiting for the file":       {change: func(s *query.Status) { s.Missing = true }},
		"half a line pending": {
			feed:   one,
			quiet:  time.Second,
			change: func(s *query.Status) { s.HalfLine = true },
		},
		"catching up 25%": {
			feed: one,
			change: func(s *query.Status) {
				s.CatchingUp = true
				s.Done = 100
				s.Behind = 300
			},
		},
		"ended": {feed: one, change: func(s *query.Status) { s.Ended = true }},
	} {
		r := read(t, c.feed)
		r.view.Status.Ended = false
		r.view.Status.HasGrown = true
		if c.change != nil {
			c.change(r.view.Status)
		}
		m := r.screen(120, 40)
		m.now = func() time.Time { return r.view.Status.LastLine.Add(c.quiet) }
		header, _, _ := strings.Cut(m.text(), "┏")
		fixture.Contains(t, header, want)
	}
}

func TestTheHeaderShowsNoRateWhileEveryLineIsInvalid(t *testing.T) {
	for invalid, hasRate := range map[int]bool{query.LongStreak - 1: true, query.LongStreak: false} {
		r := read(t, fixture.Payment(100, "Ana", "Bo")+strings.Repeat("broken\n", invalid))
		header, _, _ := strings.Cut(r.screen(160, 40).text(), "┏")
		if strings.Contains(header, " payments/") != hasRate {
			t.Errorf("after %d invalid lines:\n%s", invalid, header)
		}
	}
}

func TestAResumedRunDoesNotDenyWhatCameBefore(t *testing.T) {
	dir := t.TempDir()
	c := run.Config{Inputs: []string{dir + "/feed.txt"}, State: dir + "/state"}
	fixture.Write(t, c.Inputs[0], fixture.Payment(0, "Ana", "Bo")+"broken\n"+fixture.Circle(100, "Friend", 3))
	c.Decode = decode.Defaults
	c.Rules = fixture.Minute
	unwatched, err := run.Open(c) // which keeps no log
	fixture.Must(t, err)
	fixture.Must(t, unwatched.Run(t.Context()))
	r := readWith(t, c)
	r.view.Status.Ended = false
	screen := r.screen(160, 40).text()
	fixture.Contains(t, screen, "resumed, no new line yet", "since 03:01:40 or before", "resumed after line 5")
	if strings.Count(screen, "none since the resume") != 2 {
		t.Errorf("Evicted and Ignored are not both empty since the resume:\n%s", screen)
	}

	fixture.Append(t, c.Inputs[0], fixture.FanOut(110, "Gus", 9))
	m := readWith(t, c).screen(160, 40)
	fixture.Contains(t, m.text(), "since 03:01:50  ")
	fixture.Contains(t, m.press("left").text(), "median 2.00 since 03:01:40", "Friend1")
}
