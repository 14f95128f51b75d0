package run_test

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"paygraph/engine"
	"paygraph/internal/cli/run"
	"paygraph/internal/decode"
	"paygraph/internal/query"
	"paygraph/internal/test/fixture"
)

// config moves the test to an empty folder, and returns a run that writes every output there.
func config(t *testing.T) run.Config {
	t.Chdir(t.TempDir())
	return run.Config{
		Inputs:    []string{"feed"},
		Decode:    decode.Defaults,
		Rules:     fixture.Minute,
		Output:    "medians",
		Rejects:   "rejects",
		Snapshots: "snapshots",
	}
}

func complete(t testing.TB, c run.Config) *query.Status {
	t.Helper()
	p, err := run.Open(c)
	fixture.Must(t, err)
	fixture.Must(t, p.Run(t.Context()))
	return p.Status()
}

// follow starts a run that goes on until stop is called.
func follow(t *testing.T, c run.Config) (await func(lines int64), stop func()) {
	c.Follow = true
	c.InPlace = true
	p, err := run.Open(c)
	fixture.Must(t, err)
	ctx, cancel := context.WithCancel(t.Context())
	done := make(chan error)
	go func() { done <- p.Run(ctx) }()
	await = func(lines int64) {
		t.Helper()
		fixture.Eventually(t, func() string {
			if s := p.Status(); s.Lines() != lines || s.Behind > 0 {
				return fmt.Sprintf("at line %d, want %d", s.Lines(), lines)
			}
			return ""
		})
	}
	return await, func() {
		cancel()
		fixture.Must(t, <-done)
	}
}

// written is what a run left in its outputs.
type written struct{ Medians, Rejects, Snapshots string }

func outputs(t *testing.T) written {
	return written{
		Medians:   fixture.Read(t, "medians"),
		Rejects:   fixture.Read(t, "rejects"),
		Snapshots: fixture.Read(t, "snapshots"),
	}
}

func TestManyBlocksOnSeveralGoroutinesGiveWhatTheEngineDoes(t *testing.T) {
	c := config(t)
	feed := fixture.Feed(1, 40_000)
	fixture.Write(t, c.Inputs[0], strings.Join(feed, ""))
	complete(t, c)

	graph, err := engine.New(c.Rules)
	fixture.Must(t, err)
	type reject struct {
		Line int
		Text string
	}
	var medians strings.Builder
	var want, got []reject
	for i, line := range feed {
		var p struct {
			Time          engine.Time `json:"created_time"`
			Actor, Target string
		}
		var result engine.Result
		err = json.Unmarshal([]byte(line), &p)
		if err == nil {
			result, err = graph.Add(engine.Payment{Time: p.Time, Actor: p.Actor, Target: p.Target})
		}
		if err == nil {
			fmt.Fprintln(&medians, result.Median)
		}
		if err != nil || result.Outcome.Ignored() {
			want = append(want, reject{i + 1, strings.TrimSuffix(line, "\n")})
		}
	}
	for line := range strings.Lines(outputs(t).Rejects) {
		got = append(got, reject{})
		fixture.Must(t, json.Unmarshal([]byte(line), &got[len(got)-1]))
	}
	if diff := cmp.Diff(medians.String(), outputs(t).Medians) + cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestRejectsKeepBytesThatAreNotText(t *testing.T) {
	c := config(t)
	fixture.Write(t, c.Inputs[0], "\xff\x1b[2J\n"+strings.Repeat("x", 3<<20)+"\n"+fixture.Payment(0, "Ana", "Bo"))
	complete(t, c)
	got := outputs(t)
	fixture.Contains(t, got.Rejects, `\u001b[2J","base64":"/xtbMko="`, `{"line":2,"reason":"too long"`)
	if len(got.Rejects) > 2000 || got.Medians != "1.00\n" {
		t.Errorf("got %.2000q", got)
	}
}

func TestALineTornByRotationCountsOnceAndOneCutOffIsInvalid(t *testing.T) {
	c := config(t)
	torn := fixture.Payment(1, "Bo", "Cy")
	fixture.Write(t, "feed", fixture.Payment(0, "Ana", "Bo")+torn[:30])
	await, stop := follow(t, c)
	await(1)
	fixture.Must(t, os.Rename("feed", "feed.1"))
	fixture.Write(t, "feed", torn[30:]+torn[:30])
	await(2)
	fixture.Must(t, os.Remove("feed"))
	fixture.Write(t, "feed", fixture.Payment(2, "Cy", "Ana"))
	await(4)
	stop()
	got := outputs(t)
	if got.Medians != "1.00\n1.00\n2.00\n" || !strings.HasPrefix(got.Rejects, `{"line":3,"reason":"not JSON"`) {
		t.Errorf("got %q", got)
	}
}

func TestAWholePaymentThatLacksItsNewlineCountsAtAStop(t *testing.T) {
	c := config(t)
	fixture.Write(t, "feed", strings.TrimSpace(fixture.Circle(0, "Friend", 3)))
	await, stop := follow(t, c)
	await(2)
	stop()
	if outputs(t).Medians != "1.00\n1.00\n2.00\n" {
		t.Errorf("got %q", outputs(t).Medians)
	}
}

func TestAnOldOutputStaysUntilTheInputExists(t *testing.T) {
	for _, state := range []string{"", "state"} {
		c := config(t)
		c.State = state
		c.Inputs[0] = "mistyped"
		const old = "1.00\n1.50\n2.00\n"
		fixture.Write(t, "medians", old)
		_, stop := follow(t, c)
		stop()
		if got := outputs(t).Medians; got != old {
			t.Errorf("with the state %q, waiting left %q", state, got)
		}

		c.Inputs[0] = "feed"
		await, stop := follow(t, c)
		fixture.Write(t, "feed", fixture.Payment(0, "Ana", "Bo"))
		await(1)
		stop()
		if got := outputs(t).Medians; got != "1.00\n" {
			t.Errorf("with the state %q, one payment left %q", state, got)
		}
	}
}

func TestAFollowingRunWarnsOnceWhenNoLineCounts(t *testing.T) {
	good := fixture.Payment(100, "Ana", "Bo")
	for want, feed := range map[string]struct{ start, each string }{
		"all lines are invalid, as of line 11; the commonest reason in this run is not JSON": {
			start: good,
			each:  "broken\n",
		},
		"all payments are late or ahead, as of line 12": {
			start: good + good,
			each:  fixture.Payment(0, "Too", "Late"),
		},
		"line 2 was ignored: it is dated 2079": {
			start: good + fixture.Payment(2e9, "Wrong", "Date"),
			each:  good,
		},
	} {
		c := config(t)
		lines := int64(strings.Count(feed.start, "\n"))
		var said []string
		c.Report = func(message string) { said = append(said, message) }
		fixture.Write(t, "feed", feed.start)
		await, stop := follow(t, c)
		for range query.LongStreak + 2 {
			lines++
			fixture.Append(t, "feed", feed.each)
			await(lines)
		}
		stop()
		if len(said) != 1 || !strings.HasPrefix(said[0], "warning: "+want) {
			t.Errorf("got %q, want %s", said, want)
		}
	}
}
