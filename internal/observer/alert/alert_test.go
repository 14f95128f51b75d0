package alert_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"paygraph/internal/batch"
	"paygraph/internal/observer/alert"
	"paygraph/internal/test/fixture"
)

func TestRules(t *testing.T) {
	for rule, want := range map[string]string{
		"median > 4 for 30s":      "median 4 30",
		" Max Degree>=100 ":       "max_degree 100 0",
		"late_share > 5 % for 1m": "late_share 0.05 60",
		"invalid-share != .5":     "invalid_share 0.5 0",
		"idle > 2m":               "idle 120 0",
	} {
		r, err := alert.Parse(rule)
		if got := fmt.Sprint(r.Figure.Name, " ", r.Threshold, int64(r.For)); err != nil || got != want {
			t.Errorf("%s: got %s, %v", rule, got, err)
		}
	}
	invalid := []string{
		"",
		"median",
		"mean > 4",
		"median > four",
		"median > NaN",
		"median > 4%",
		"median > 4 for 30",
		"users > 1 for 1500ms",
		"late > 5",
		"idle < 1m",
		"idle > 30",
		"finding mule",
		"finding cycle for 5s",
		"finding > 0",
	}
	for _, rule := range invalid {
		if _, err := alert.Parse(rule); err == nil || !strings.Contains(err.Error(), "examples") {
			t.Errorf("%q: got %v", rule, err)
		}
	}
}

// watch returns a watcher that has seen a feed, and what it said.
func watch(t *testing.T, rule, feed string) (w *alert.Watcher, said *[]string) {
	r, err := alert.Parse(rule)
	fixture.Must(t, err)
	m := fixture.Monitor(t, fixture.Minute)
	said = new([]string)
	w = alert.NewWatcher([]alert.Rule{r}, m, func(a alert.Alert) {
		*said = append(*said, fmt.Sprintf("%s at %d: %s", a.State, a.Clock-fixture.Start, a.Account()))
	})
	b := fixture.Batch(feed)
	for row := range b.Len() {
		m.Apply(batch.Rows{Batch: b, From: row, To: row + 1})
		w.CheckLine()
	}
	return w, said
}

func TestAnAlertFiresOnceAndResolvesOnce(t *testing.T) {
	tick := func(seconds ...int) (feed string) {
		for _, second := range seconds {
			feed += fixture.Circle(second, "Friend", 3)
		}
		return feed
	}
	for _, c := range []struct {
		rule, feed string
		want       []string
	}{
		{
			rule: "median < 2 for 30s",
			feed: tick(-40, -20, 0) + fixture.FanOut(20, "Gus", 9) + tick(49, 50, 60, 80, 90),
			want: []string{
				"firing at 50: median is 1.00: Gus paid 9 users",
				"resolved at 80: median is 2.00: 9 edges of Gus expired",
			},
		},
		{
			rule: "users < 9 for 5s", // it holds from the first line on
			feed: tick(0, 30, 59, 60, 64, 65),
			want: []string{"firing at 65"},
		},
		{rule: "users <= 9", feed: tick(0, 59, 60), want: []string{"firing at 60"}},
		{rule: "users == 3", feed: tick(0, 59, 60), want: []string{"firing at 60"}},
		{rule: "users != 9", feed: tick(0, 59, 60), want: []string{"firing at 60"}},
		{rule: "late_share < 1%", feed: tick(0), want: []string{"firing at 0"}},
		{
			rule: "median > 1 for 30s",
			feed: tick(0, 29) + fixture.FanOut(29, "Gus", 9) + tick(40),
		},
		{
			rule: "median > 1",
			feed: tick(0) + fixture.FanOut(0, "Gus", 3) + fixture.Circle(0, "More", 9) +
				fixture.FanOut(0, "Hal", 30) + fixture.Circle(0, "Yet", 99) + fixture.FanOut(1, "Ivo", 300),
			want: []string{
				"firing at 0", "resolved at 0", "firing at 0", "resolved at 1",
			},
		},
		{
			rule: "users >= 5",
			feed: tick(0) + fixture.FanOut(20, "Gus", 9),
			want: []string{"firing at 20: users is 5"},
		},
		{
			rule: "edges > 11",
			feed: tick(0) + fixture.FanOut(20, "Gus", 9),
			want: []string{"firing at 20: edges is 12: Gus paid 9 users"},
		},
		{
			rule: "late_share >= 50%",
			feed: tick(100, 0, 0, 159, 160),
			want: []string{"firing at 100: late_share is 50.0%: 3 of the last 6 lines late", "resolved at 160"},
		},
		{
			rule: "ignored_share >= 50%",
			feed: tick(100, 0, 0, 159, 160),
			want: []string{
				"firing at 100: ignored_share is 50.0%: 3 of the last 6 lines ignored", "resolved at 160",
			},
		},
		{
			rule: "rate < 1",
			feed: tick(0, 1, 2, 3600),
			want: []string{"firing at 3600: rate is 1.0/h: 1 payment in the last 59m58s"},
		},
		{
			rule: "rate > 4",
			feed: tick(0, 1) + fixture.FanOut(1, "Gus", 9) + tick(9),
			want: []string{
				"firing at 1: rate is 4.5/s: 9 payments in the last 2s", "resolved at 9",
			},
		},
		{
			rule: "invalid_share > 0.2",
			feed: tick(0) + "broken\n" + tick(1),
			want: []string{
				"firing at 0: invalid_share is 25.0%: 1 of the last 4 lines invalid; " +
					"the commonest reason in this run is not JSON",
				"resolved at 1",
			},
		},
	} {
		_, said := watch(t, c.rule, c.feed)
		if !slices.EqualFunc(*said, c.want, strings.HasPrefix) {
			t.Errorf("%s:\n got %q\nwant %q", c.rule, *said, c.want)
		}
	}
}

func TestIdleFiresOnce(t *testing.T) {
	w, said := watch(t, "idle > 1m", fixture.Payment(0, "Ana", "Bo"))
	for _, idle := range []time.Duration{time.Minute, 61 * time.Second, time.Hour} {
		w.CheckIdle(idle)
	}
	want := []string{"firing at 0: idle is 1m1s: no line has come since line 1"}
	if !slices.Equal(*said, want) {
		t.Errorf("got %q", *said)
	}
}

func TestADipWithinASecondIsNotBlamedOnAnOldMove(t *testing.T) {
	feed := fixture.Circle(0, "Friend", 3) + fixture.FanOut(5, "Gus", 9) + fixture.Circle(20, "Old", 12)
	feed += fixture.FanOut(40, "Hal", 90) + fixture.Circle(40, "New", 90)
	_, said := watch(t, "median >= 2", feed)
	last := (*said)[len(*said)-1]
	if !strings.HasPrefix(last, "firing at 40: median is 2.00: Hal paid 90 users") {
		t.Errorf("got %q", *said)
	}
}
