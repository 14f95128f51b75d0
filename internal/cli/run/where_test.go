package run_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"paygraph/internal/cli/run"
	"paygraph/internal/observer/history"
	"paygraph/internal/query"
	"paygraph/internal/stage/condition"
	"paygraph/internal/test/fixture"
)

// The model of names and conditions cleans a feed line by line.
// A run with no flags on the result must say the same as a run with the flags on the feed.

// accounts has the spellings of each account, the folded one first.
var accounts = [][]string{
	{"Ana"},
	{"ana"},
	{"Shop"},
	{"Zoé Roy", "Zoe\u0301 Roy", "Zoé\u00a0Roy", `Zo\u00e9\u00a0Roy`},
	{"bo@example.org", "Bo@Example.org", `BO\u0040EXAMPLE.ORG`},
	{"0x" + strings.Repeat("ab", 20), "0x" + strings.Repeat("aB", 20)},
	{"6.01177E+15"},
}

type record struct {
	second        int
	actor, target string // folded
	status        string // "" if it has none
	cents         int
	line          string
}

func randomRecords(r *rand.Rand, count int) []record {
	records := make([]record, count)
	for i := range records {
		actor, target := accounts[r.IntN(len(accounts))], accounts[r.IntN(len(accounts))]
		p := record{
			second: 5*i - r.IntN(70),
			actor:  actor[0],
			target: target[0],
			status: []string{"", "settled", "Settled", "cancelled"}[r.IntN(4)],
			cents:  r.IntN(9)*50 - 200,
		}
		more := fmt.Sprintf(`, "amount": %.2f`, float64(p.cents)/100)
		if p.status != "" {
			more += `, "status": "` + p.status + `"`
		}
		line := fixture.Payment(p.second, actor[r.IntN(len(actor))], target[r.IntN(len(target))])
		p.line = strings.Replace(line, "}", more+"}", 1)
		records[i] = p
	}
	return records
}

type modelled struct {
	typed string
	holds func(record) bool
}

var modelledConditions = []modelled{
	{"status = SETTLED", func(p record) bool { return strings.EqualFold(p.status, "settled") }},
	{"status not in cancelled,failed", func(p record) bool { return p.status != "cancelled" }},
	{"status !~ ^S", func(p record) bool { return p.status != "Settled" }},
	{"amount >= -0.5", func(p record) bool { return p.cents >= -50 }},
	{"amount < 1", func(p record) bool { return p.cents < 100 }},
	{"time > 2016-04-07T03:02:00Z", func(p record) bool { return p.second > 120 }},
	{"target != Ana", func(p record) bool { return p.target != "Ana" }},
	{"user not in @list", func(p record) bool { return !isListed(p.actor) && !isListed(p.target) }},
	{"user in @list", func(p record) bool { return isListed(p.actor) || isListed(p.target) }},
}

var typedList = []string{"Shop", "BO@example.org"}

func isListed(name string) bool { return name == "Shop" || name == "bo@example.org" }

// someConditions returns up to two conditions, and the model of all of them together.
func someConditions(t *testing.T, r *rand.Rand, least int) (all []condition.Condition, hold func(record) bool) {
	var chosen []modelled
	for range least + r.IntN(2) {
		m := modelledConditions[r.IntN(len(modelledConditions))]
		c, err := condition.Parse(m.typed)
		fixture.Must(t, err)
		all = append(all, c.WithList(typedList))
		chosen = append(chosen, m)
	}
	return all, func(p record) bool {
		return !slices.ContainsFunc(chosen, func(m modelled) bool { return !m.holds(p) })
	}
}

// cleaned returns a feed with a blank line for each that does not count, so that the others keep their numbers.
func cleaned(records []record, kept, reversed func(record) bool) (feed string, marks [2]int64) {
	for _, p := range records {
		if !kept(p) || p.actor == p.target {
			feed += "\n"
			continue
		}
		if reversed(p) {
			p.actor, p.target = p.target, p.actor
			marks[0]++
		}
		if strings.Contains(p.line, "E+15") {
			marks[1]++
		}
		feed += fixture.Payment(p.second, p.actor, p.target)
	}
	return feed, marks
}

// windowsAt completes a run, and then rewinds it to some lines.
func windowsAt(t *testing.T, c run.Config, lines []int64) (windows [][]query.Flow, end *query.Status) {
	c.View = &run.ViewOptions{History: history.DefaultLimits}
	r, err := run.Open(c)
	fixture.Must(t, err)
	fixture.Must(t, r.Run(t.Context()))
	go func() { _ = r.Linger(t.Context()) }()
	for _, line := range lines {
		moment, err := r.Queries().Moment(t.Context(), query.Target{Line: line, Clock: query.LastSecond})
		fixture.Must(t, err)
		graph, err := r.Queries().Graph(t.Context(), "", moment.Target())
		fixture.Must(t, err)
		windows = append(windows, graph.Flows)
	}
	return windows, r.Status()
}

func configWithAlerts(t *testing.T) run.Config {
	c := config(t)
	c.AlertLog = "alerts"
	withAlerts(t, &c, "edges > 3", "median < 2")
	return c
}

// alertLines returns the state, the rule and the line of each alert.
func alertLines(t *testing.T) []string {
	return regexp.MustCompile(`"(state|rule|line)":[^,]*`).FindAllString(fixture.Read(t, "alerts"), -1)
}

func TestNamesAndConditionsAgreeWithACleanedFeedThroughResumesAndRewinds(t *testing.T) {
	for seed := range uint64(25) {
		r := rand.New(rand.NewPCG(seed, 0))
		records := randomRecords(r, 120)
		where, kept := someConditions(t, r, 0)
		reverseWhen, reversed := someConditions(t, r, 1)
		lines := []int64{1 + r.Int64N(120), 1 + r.Int64N(120), 120}

		c := configWithAlerts(t)
		clean, wantMarks := cleaned(records, kept, reversed)
		fixture.Write(t, "feed", clean)
		wantWindows, want := windowsAt(t, c, lines)
		wantMedians, wantAlerts := outputs(t).Medians, alertLines(t)

		c = configWithAlerts(t)
		c.State = "state"
		c.Conditions = condition.Flags{Where: where, ReverseWhen: reverseWhen}
		fixture.Must(t, c.Compile())
		if seed%2 == 1 {
			c.Inputs = append(c.Inputs, "empty") // a merge
			fixture.Write(t, "empty", "")
		}
		for part := range slices.Chunk(records, 30+r.IntN(60)) {
			for _, p := range part {
				fixture.Append(t, "feed", p.line)
			}
			complete(t, c)
		}
		gotWindows, got := windowsAt(t, c, lines)
		diff := cmp.Diff(wantMedians, outputs(t).Medians) +
			cmp.Diff(wantAlerts, alertLines(t)) +
			cmp.Diff(wantWindows, gotWindows) +
			cmp.Diff(wantMarks, [2]int64{got.Marks.Reversed.Lines, got.Marks.RoundedName.Lines}) +
			cmp.Diff(want.Blank, got.Filtered+got.Invalid)
		if diff != "" {
			t.Errorf("seed %d, where %s, reversed when %s: %s", seed, where, reverseWhen, diff)
		}
	}
}

// testdata/charges is a folder as the release 89594d1 left it, after a run with --reverse-when type=charge.
// It must never change.
func TestAReleasedStateResumesWithItsReversalAndItsUnfoldedNames(t *testing.T) {
	saved := t.TempDir()
	fixture.Must(t, os.CopyFS(saved, os.DirFS("testdata/charges")))
	c := config(t)
	t.Chdir(saved)
	c.State, c.Rejects, c.Snapshots = "state", "", ""
	charge, err := condition.Parse("type=charge")
	fixture.Must(t, err)
	c.Conditions.ReverseWhen = []condition.Condition{charge}
	fixture.Must(t, c.Compile())

	fixture.Append(t, "feed", fixture.Payment(30, "Ana@x.org", "Cy"))
	if users := complete(t, c).Users; users != 4 {
		t.Errorf("%d users while the window has both spellings of Ana", users)
	}
	fixture.Append(t, "feed", fixture.Payment(70, "Ana@x.org", "Bo"))
	windows, end := windowsAt(t, c, []int64{1})
	if end.Users != 3 {
		t.Errorf("%d users one window later", end.Users)
	}
	if charged := windows[0][0]; charged.Actor != "Bo" || charged.Target != "ana@x.org" {
		t.Errorf("a rewind to the charge finds %+v", charged)
	}
}
