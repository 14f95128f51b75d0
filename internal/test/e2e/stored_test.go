//go:build unix

package e2e

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"paygraph/internal/test/fixture"
)

// testdata/state-v2 is a folder as version 2 of the state left it: two merged inputs, one of them rotated, each
// stopped inside a record, with an alert firing and findings in their cooldown. It must never change.
func TestAStateOfVersion2Opens(t *testing.T) {
	t.Parallel()
	dir, socket := withSocket(t)
	clean := newFolder(t)
	for _, f := range []folder{dir, clean} {
		fixture.Must(t, os.CopyFS(string(f), os.DirFS("testdata/state-v2")))
		fixture.Append(t, f.path("a.jsonl"), `"target":"Ana","amount":"3"}`+"\n")
		fixture.Append(t, f.path("b.csv"), "nes\",Bo,4\n"+
			"2016-04-07T03:01:40Z,Ana,Dee,1200\n"+
			"2016-04-07T03:01:40Z,Bo,Cy,1\n"+ // a pass-through in its cooldown
			"2016-04-07T03:03:00Z,Eli,Fay,1\n")
	}
	// That version took all amounts to be of one currency.
	fixture.Write(t, clean.path("a.jsonl"), strings.ReplaceAll(fixture.Read(t, clean.path("a.jsonl")), "$", ""))
	feed := strings.Fields("a.jsonl* b.csv --amount-field amount --find cycle,fan-in=3,pass-through=200")
	outputs := "-o medians --rejects rejects --snapshots snapshots --findings findings --alerts alerts"
	args := slices.Concat(feed, strings.Fields(outputs),
		[]string{"--headless", "--alert", "max_degree > 2"})
	clean.run(t, args...)

	dir.start(t, append(args, "--follow", "--max-wait", "0s", "--state", "state", "--listen", socket)...)
	for _, name := range []string{"medians", "findings", "alerts"} {
		// The lines that were there stay as they are, even where a later release words them otherwise.
		old := fixture.Read(t, "testdata/state-v2/"+name)
		cleanLines := strings.SplitAfter(fixture.Read(t, clean.path(name)), "\n")
		want := old + strings.Join(cleanLines[strings.Count(old, "\n"):], "")
		if want == old {
			t.Fatalf("the new lines add nothing to %s", name)
		}
		fixture.Eventually(t, func() string { return difference(name, fixture.Read(t, dir.path(name)), want) })
	}
	// The lists start at the resume, and a note says so.
	// The moves that were stored keep their causes, by an older rule, and the findings their sums without cents.
	// No unreadable amount was stored.
	unlike := regexp.MustCompile(`the run resumed.*\n|\n(Why it moved|Greatest moves so far)\n(  .*\n)*|` +
		`; line .* has "."|\.00`)
	account := func(r result) string {
		text, _, _ := strings.Cut(r.stdout, "Last evicted")
		return unlike.ReplaceAllString(text, "")
	}
	for _, line := range []string{"7", "16"} { // before the state was saved, and after
		want := account(clean.run(t, append([]string{"explain", "--line", line}, feed...)...))
		if got := account(dir.run(t, "explain", "--line", line, socket)); got != want {
			t.Errorf("after line %s: %s", line, difference("the account", got, want))
		}
	}
	fixture.Contains(t, dir.run(t, "explain", socket).stdout,
		"03:01:21Z  1.00 → 2.50  the clock jumped 1m10s",
		"03:01:22Z  2.50 → 2.00  Ana paid 1 user and was paid by 3; in all 6 edges came",
		"03:03:00Z  1.50 → 1.00  the clock jumped 1m20s")
}

// testdata/state-runaway is a folder as 89594d1 left it: line 9 is dated 2066, all later ones were late, and an alert
// on that is firing. It must never change.
func TestAClockThatRanAwayIsSetBack(t *testing.T) {
	t.Parallel()
	dir := newFolder(t)
	fixture.Must(t, os.CopyFS(string(dir), os.DirFS("testdata/state-runaway")))
	const added = 90
	for i := range added {
		when := time.Date(2016, 4, 7, 3, 0, 24+i, 0, time.UTC).Format(time.RFC3339)
		line := fmt.Sprintf(`{"created_time": %q, "actor": "U%d", "target": "V%d"}`+"\n", when, i%3, i%5)
		fixture.Append(t, dir.path("feed.jsonl"), line)
	}
	args := []string{"--headless", "feed.jsonl", "-o", "medians", "--state", "state"}
	args = append(args, "--alert", "late_share > 50%", "--alerts", "alerts")
	fixture.Contains(t, dir.run(t, args...).stderr, "a wrong date on line 9 had moved the clock to 2066", "set back")

	// The old medians stay. The new ones are those of a run that had ignored line 9.
	old := fixture.Read(t, "testdata/state-runaway/medians")
	clean := dir.run(t, "--headless", "feed.jsonl", "-o", "-").stdout
	want := old + clean[len(clean)-added*len("1.00\n"):]
	if got := fixture.Read(t, dir.path("medians")); got != want {
		t.Error(difference("the medians", got, want))
	}
	fixture.Contains(t, fixture.Read(t, dir.path("alerts")), `"state":"resolved"`)
	if again := dir.run(t, args...).stderr; strings.Contains(again, "set back") {
		t.Errorf("the next run said it again: %s", again)
	}
}

// testdata/state-v3 is a folder as version 3 of the state left it: two merged inputs, one of them stopped inside a
// record, with ids, two currencies and a firing alert. Its --where was added on a resume. It must never change.
func TestAStateOfVersion3Opens(t *testing.T) {
	t.Parallel()
	dir, socket := withSocket(t)
	clean := newFolder(t)
	for _, f := range []folder{dir, clean} {
		fixture.Must(t, os.CopyFS(string(f), os.DirFS("testdata/state-v3")))
		fixture.Append(t, f.path("a.jsonl"), `"target":"Gus","amount":"470 EUR","id":"a8"}`+"\n"+ // a cycle
			`{"created_time":"2016-04-07T03:01:31Z","actor":"Hal","target":"Ida","id":"a7"}`+"\n"+ // a duplicate
			`{"created_time":"2016-04-07T03:03:00Z","actor":"Ana","target":"Bo","amount":"1 EUR"}`+"\n")
	}
	feed := strings.Fields("a.jsonl b.csv --amount-field amount --id-field id --find cycle,fan-in=2,pass-through=90")
	feed = append(feed, "--where", "user not in @ignored")
	outputs := strings.Fields("--headless -o medians --rejects rejects --findings findings --alerts alerts")
	args := slices.Concat(feed, outputs, []string{"--alert", "max_degree > 1"})
	clean.run(t, args...)

	dir.start(t, append(args, "--follow", "--max-wait", "0s", "--state", "state", "--listen", socket)...)
	for _, name := range []string{"medians", "rejects", "findings", "alerts"} {
		old := fixture.Read(t, "testdata/state-v3/"+name)
		cleanLines := strings.SplitAfter(fixture.Read(t, clean.path(name)), "\n")
		want := old + strings.Join(cleanLines[strings.Count(old, "\n"):], "")
		if want == old {
			t.Fatalf("the new lines add nothing to %s", name)
		}
		fixture.Eventually(t, func() string { return difference(name, fixture.Read(t, dir.path(name)), want) })
	}
	for _, line := range []string{"5", "13"} { // before the change, and after it
		want := clean.run(t, append([]string{"explain", "--json", "--line", line}, feed...)...).stdout
		if got := dir.run(t, "explain", "--json", "--line", line, socket).stdout; got != want {
			t.Errorf("after line %s: %s", line, difference("the account", got, want))
		}
	}
}
