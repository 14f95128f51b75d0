package run_test

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"paygraph/internal/cli/run"
	"paygraph/internal/decode"
	"paygraph/internal/observer/alert"
	"paygraph/internal/query"
	"paygraph/internal/state"
	"paygraph/internal/test/fixture"
	"paygraph/internal/text"
)

// withAlerts adds rules, and returns what the run says of them up to their causes.
func withAlerts(t *testing.T, c *run.Config, rules ...string) *[]string {
	said := new([]string)
	for _, text := range rules {
		rule, err := alert.Parse(text)
		fixture.Must(t, err)
		c.Alerts = append(c.Alerts, rule)
	}
	c.Report = func(message string) {
		if head, _, ok := strings.Cut(message, ";"); ok && strings.HasPrefix(head, "alert") {
			*said = append(*said, head)
		}
	}
	return said
}

func TestRunsOverAGrowingFileEndAsOneCleanRun(t *testing.T) {
	feed := strings.Join(fixture.Feed(2, 3000), "")
	rules := []string{"median < 3 for 10s", "late_share > 1%"}
	c := config(t)
	wantAlerts := withAlerts(t, &c, rules...)
	fixture.Write(t, c.Inputs[0], feed)
	wantFigures := complete(t, c).Figures
	want := outputs(t)

	c = config(t)
	c.State = "state"
	gotAlerts := withAlerts(t, &c, rules...)
	for rest := feed; rest != ""; {
		n := min(len(rest), 23_456) // in the middle of a line
		fixture.Append(t, c.Inputs[0], rest[:n])
		rest = rest[n:]
		complete(t, c)
	}
	diff := cmp.Diff(want, outputs(t)) +
		cmp.Diff(wantFigures, complete(t, c).Figures) +
		cmp.Diff(wantAlerts, gotAlerts)
	if diff != "" || len(*wantAlerts) < 4 {
		t.Errorf("after %d alerts: %s", len(*wantAlerts), diff)
	}
}

func TestAFileTruncatedMeanwhileIsReadFromItsStartOnce(t *testing.T) {
	c := config(t)
	c.State = "state"
	fixture.Write(t, c.Inputs[0], fixture.Payment(0, "Ana", "Bo")+fixture.Payment(0, "Bo", "Cy"))
	complete(t, c)
	fixture.Write(t, c.Inputs[0], fixture.Payment(1, "Cy", "Ana"))
	complete(t, c)
	if s := complete(t, c); s.Rotations != 1 || outputs(t).Medians != "1.00\n1.00\n2.00\n" {
		t.Errorf("%d rotations, and %q", s.Rotations, outputs(t).Medians)
	}
}

func files(t *testing.T) (all []string) {
	entries, err := os.ReadDir(".")
	fixture.Must(t, err)
	for _, e := range entries {
		all = append(all, e.Name(), fixture.Read(t, e.Name()))
	}
	return all
}

func TestAStateThatDoesNotFitIsRefusedWithNothingTouched(t *testing.T) {
	type change func(*testing.T, *run.Config)
	edit := func(name string, edit func(string) string) change {
		return func(t *testing.T, _ *run.Config) { fixture.Write(t, name, edit(fixture.Read(t, name))) }
	}
	replace := func(old, by string) change {
		return edit("state", func(s string) string { return strings.Replace(s, old, by, 1) })
	}
	for name, c := range map[string]struct {
		change change
		says   string
	}{
		"one byte changed": {
			change: replace("Friend1", "Friend7"),
			says:   "damaged",
		},
		"cut short": {
			change: edit("state", func(s string) string { return s[:len(s)-1] }),
			says:   "damaged",
		},
		"empty": {
			change: edit("state", func(string) string { return "" }),
			says:   "damaged",
		},
		"newer": {
			change: replace(fmt.Sprint("state ", state.Version), fmt.Sprint("state ", state.Version+1)),
			says:   "from a newer paygraph",
		},
		"another input": {
			change: func(_ *testing.T, c *run.Config) { c.Inputs[0] = "other" },
			says:   "it is the state of feed, and this command has none of its inputs",
		},
		"an output edited": {
			change: edit("snapshots", func(string) string { return "x" }),
			says:   "cannot continue snapshots",
		},
		"in use": {
			change: func(t *testing.T, c *run.Config) {
				await, stop := follow(t, *c)
				await(4)
				t.Cleanup(stop)
				fixture.Eventually(t, func() string { return fixture.Lacks(fixture.Read(t, "state"), "Friend") })
			},
			says: "another paygraph is using",
		},
	} {
		t.Run(name, func(t *testing.T) {
			conf := config(t)
			conf.State = "state"
			fixture.Write(t, "feed", fixture.Circle(0, "Friend", 3)+fixture.Payment(1, "Ana", "Bo"))
			complete(t, conf)
			fixture.Append(t, "medians", "written after the last save")
			c.change(t, &conf)
			before := files(t)
			_, err := run.Open(conf)
			if err == nil || !strings.Contains(err.Error(), c.says) {
				t.Errorf("got %v, want %s", err, c.says)
			}
			if diff := cmp.Diff(before, files(t)); diff != "" && name != "in use" { // the first process goes on saving
				t.Error(diff)
			}
		})
	}
}

// testdata/v1 is a folder as version 1 left it, stopped in the middle of a line with an alert firing.
// It must never change.
func TestVersion1Opens(t *testing.T) {
	saved := t.TempDir()
	fixture.Must(t, os.CopyFS(saved, os.DirFS("testdata/v1")))
	c := config(t)
	c.Inputs[0] = "feed.csv"
	c.Decode.Format = decode.CSV
	c.Rules.MaxSkew = time.Hour
	const rest = "Ana\n2016-04-07T03:01:00Z,Cy,Dee\n2016-04-07T03:01:30Z,Eli,Fay\n"
	fixture.Write(t, c.Inputs[0], fixture.Read(t, saved+"/feed.csv")+rest)
	wantFigures := complete(t, c).Figures
	want := outputs(t)

	t.Chdir(saved)
	c.State = "state"
	said := withAlerts(t, &c, "median > 1")
	fixture.Append(t, c.Inputs[0], rest)
	got := complete(t, c)
	// Version 1 did not keep these two.
	wantFigures.Order = query.Order{}
	wantFigures.WrongDates = query.WrongDates{}
	written := outputs(t)
	want.Snapshots = fieldsOfVersion1(t, want.Snapshots)
	written.Snapshots = fieldsOfVersion1(t, written.Snapshots)
	if diff := cmp.Diff(want, written) + cmp.Diff(wantFigures, got.Figures); diff != "" || got.Rotations > 0 {
		t.Errorf("after %d rotations: %s", got.Rotations, diff)
	}
	if len(*said) == 0 || !strings.HasPrefix((*said)[0], "alert resolved") {
		t.Errorf("the alert that was firing: %q", *said)
	}
}

// fieldsOfVersion1 returns some snapshots without the figures that were added later.
func fieldsOfVersion1(t *testing.T, snapshots string) (old string) {
	for line := range strings.Lines(snapshots) {
		var fields struct {
			Clock, Median, P90, Users, Edges, Histogram json.RawMessage
			MaxDegree                                   json.RawMessage `json:"max_degree"`
			Counts                                      struct {
				Lines, Repeats, Late, Ahead, Invalid, Header, Blank, Evicted int64
				NewEdges                                                     int64 `json:"new_edges"`
			}
		}
		fixture.Must(t, json.Unmarshal([]byte(line), &fields))
		old += string(text.JSON(fields, ""))
	}
	return old
}

func TestARotationCountsOnce(t *testing.T) {
	for name, rotate := range map[string]func(*testing.T){
		"renamed": func(t *testing.T) { fixture.Must(t, os.Rename("feed", "feed.1")) },
		"deleted": func(t *testing.T) { fixture.Must(t, os.Remove("feed")) },
		"copied and truncated": func(t *testing.T) {
			fixture.Write(t, "feed.1", fixture.Read(t, "feed"))
			fixture.Write(t, "feed", "")
		},
	} {
		for _, down := range []bool{false, true} {
			t.Run(fmt.Sprint(name, " while down: ", down), func(t *testing.T) {
				c := config(t)
				c.State = "state"
				fixture.Write(t, "feed", fixture.Circle(0, "Friend", 3))
				await, stop := follow(t, c)
				await(3)
				if down {
					stop()
				}
				rotate(t)
				fixture.Append(t, "feed", fixture.Payment(1, "Ana", "Bo"))
				if !down {
					await(4)
					stop()
				}
				if s := complete(t, c); s.Rotations != 1 || s.Lines() != 4 {
					t.Errorf("%d rotations in %d lines", s.Rotations, s.Lines())
				}
			})
		}
	}
}
