package patterns_test

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"paygraph/internal/analysis/patterns"
	"paygraph/internal/cli/run"
	"paygraph/internal/decode"
	"paygraph/internal/generate"
	"paygraph/internal/observer/history"
	"paygraph/internal/query"
	"paygraph/internal/test/fixture"
)

func linesOf(feed []payment) string {
	var lines strings.Builder
	for _, p := range feed {
		lines.WriteString(p.String())
	}
	return lines.String()
}

func config(t *testing.T, find string, cooldown time.Duration) run.Config {
	dir := t.TempDir()
	c := run.Config{
		Inputs:   []string{dir + "/feed"},
		Findings: dir + "/findings",
		Rules:    fixture.Minute,
		Decode:   decode.Defaults,
		Patterns: patterns.Options{Amounts: true, Cooldown: cooldown},
	}
	c.Decode.Amount = "amount"
	c.Decode.ID = "id"
	fixture.Must(t, c.Patterns.Choose(find))
	return c
}

func runToEnd(t *testing.T, c run.Config) (*query.Status, []query.Finding) {
	r, err := run.Open(c)
	fixture.Must(t, err)
	fixture.Must(t, r.Run(t.Context()))
	var all []query.Finding
	for line := range strings.Lines(fixture.Read(t, c.Findings)) {
		var f query.Finding
		fixture.Must(t, json.Unmarshal([]byte(line), &f))
		all = append(all, f)
	}
	return r.Status(), all
}

// verdictOf checks that a finding shows real payments of its window, and returns what [model.verdicts] would.
func verdictOf(t *testing.T, f *query.Finding, feed []payment) string {
	var shown model
	for _, e := range f.Payments {
		p := feed[e.Line-1]
		samePayment := e.Actor == p.actor && e.Target == p.target && int(e.Time-fixture.Start) == p.second
		sameDetails := e.Amount.String() == p.amount() && e.Currency == p.currency && e.ID == p.id
		inWindow := f.Clock-e.Time < 60 && e.Line <= f.Line
		if !samePayment || !sameDetails || !inWindow {
			t.Fatalf("%+v is not line %d, in the window of %+v", e, e.Line, f)
		}
		shown = append(shown, p)
	}
	hasLast := slices.Contains(shown, feed[f.Line-1])
	if len(shown) == 0 || !hasLast && f.Kind != query.PassThrough {
		t.Fatalf("wrong evidence: %+v", f)
	}
	if f.Chain() == "" {
		return f.User
	}
	follows := payment.carriesOn
	if f.Kind == query.Ring {
		follows = payment.followsInARing
	}
	if !shown.isClosedChain(follows) || shown[0].actor != f.User {
		t.Fatalf("no chain: %+v", f)
	}
	return fmt.Sprint("through ", len(shown))
}

func TestFindingsAreTheModelsAndTheSameThroughResumes(t *testing.T) {
	for seed := range uint64(24) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			r := rand.New(rand.NewPCG(seed, 0))
			hasAmounts := seed%3 != 0
			feed := randomFeed(r, hasAmounts)
			cooldown := time.Duration(r.IntN(3)*45) * time.Second
			find := fmt.Sprintf("fan-in=4,fan-out=4,cycle=%d,ring=%d,scatter-gather=%d,pass-through=200",
				3+r.IntN(3), 3+r.IntN(2), 2+r.IntN(2))
			clean, resumed := config(t, find, cooldown), config(t, find, cooldown)
			clean.Patterns.Amounts = hasAmounts
			resumed.Patterns.Amounts = hasAmounts
			resumed.State = t.TempDir() + "/state"
			for some := range slices.Chunk(feed, 30+r.IntN(60)) {
				for _, c := range []run.Config{clean, resumed} {
					fixture.Append(t, c.Inputs[0], linesOf(some))
				}
				runToEnd(t, resumed)
			}
			_, found := runToEnd(t, clean)
			var got []string
			for i, f := range found {
				got = append(got, fmt.Sprint(f.Line, " ", f.Kind, " ", verdictOf(t, &found[i], feed)))
			}
			if diff := cmp.Diff(expected(feed, clean.Patterns), got); diff != "" || len(got) == 0 {
				t.Errorf("against the model: %s", diff)
			}
			if diff := cmp.Diff(fixture.Read(t, clean.Findings), fixture.Read(t, resumed.Findings)); diff != "" {
				t.Errorf("resumed: %s", diff)
			}
		})
	}
}

// Unless it is watched, the graph runs ahead of the finder.
func TestFindingsAreTheSameWithAndWithoutAViewer(t *testing.T) {
	var found [2]string
	for i, view := range []*run.ViewOptions{nil, {History: history.Limits{Spacing: 1, Checkpoints: 100}}} {
		c := config(t, "all", time.Minute)
		c.Decode.ID = ""
		c.View = view
		fixture.Write(t, c.Inputs[0], planted(4000))
		runToEnd(t, c)
		found[i] = fixture.Read(t, c.Findings)
	}
	if diff := cmp.Diff(found[0], found[1]); diff != "" || found[0] == "" {
		t.Error(diff)
	}
}

// When the burst expires, the window is built anew around the payments that are left.
func TestABurstAmongOthersChangesNoFinding(t *testing.T) {
	const size = 20_000
	var burst strings.Builder
	for i := range size {
		burst.WriteString(fixture.Payment(-30, fmt.Sprint("Payer", i), fmt.Sprint("Payee", i)))
	}
	for seed := range uint64(4) {
		var found [2][]query.Finding
		for i, before := range []string{strings.Repeat("\n", size), burst.String()} {
			c := config(t, "fan-in=3,cycle,ring,scatter-gather=2,pass-through=200", 0)
			fixture.Write(t, c.Inputs[0], before+linesOf(randomFeed(rand.New(rand.NewPCG(seed, 1)), true)))
			_, found[i] = runToEnd(t, c)
		}
		if diff := cmp.Diff(found[0], found[1]); diff != "" || len(found[0]) == 0 {
			t.Errorf("seed %d: %s", seed, diff)
		}
	}
}

// planted returns generated payments that have each kind of pattern among them.
func planted(count int) string {
	g := generate.New(generate.Options{Seed: 1, Rate: 8, Users: 220, Start: fixture.Start.UTC(), Patterns: true})
	var feed []byte
	for range count {
		feed, _ = g.Next(feed)
	}
	return string(feed)
}

func TestEachPlantedShapeIsFound(t *testing.T) {
	c := config(t, "all,ring", time.Minute)
	fixture.Write(t, c.Inputs[0], planted(1500))
	_, found := runToEnd(t, c)
	var got string
	for _, f := range found {
		got = fmt.Sprintln(got, f.Kind, f.User, f.Chain())
	}
	fixture.Contains(t, got, "cycle Cycle-1a Cycle-1a ─250.00─▶ Cycle-1b ─245.00─▶ Cycle-1c ─240.00─▶ Cycle-1a",
		"pass-through Mule-1", "scatter-gather Sink-1", "fan-in Collector-1", "ring Ring-1", "fan-out Spreader-1")
}

func TestFindingsRewindAsTheyWereAlsoAfterARestart(t *testing.T) {
	c := config(t, "all", 90*time.Second)
	feed := planted(4000)
	c.State = t.TempDir() + "/state"
	c.View = &run.ViewOptions{History: history.Limits{Spacing: 1, Checkpoints: 100}}
	var past query.Run
	for part := range slices.Chunk(strings.SplitAfter(feed, "\n"), 1001) {
		fixture.Append(t, c.Inputs[0], strings.Join(part, ""))
		r, err := run.Open(c)
		fixture.Must(t, err)
		past = r.Queries()
		fixture.Must(t, r.Run(t.Context()))
	}
	for line := int64(700); line < 4000; line += 400 {
		target := query.Target{Line: line, Clock: query.LastSecond, Listing: query.Listing{ByMoney: true}}
		input, err := c.NewFeed()
		fixture.Must(t, err)
		m, err := c.NewMonitor()
		fixture.Must(t, err)
		want, err := history.Scan{Feed: input, Monitor: m}.Moment(t.Context(), target)
		fixture.Must(t, err)
		got, err := past.Moment(t.Context(), target)
		fixture.Must(t, err)
		n := len(got.Findings)
		diff := cmp.Diff(want.Patterns, got.Patterns) +
			cmp.Diff(want.Findings[:n], got.Findings) +
			cmp.Diff(want.ByFindings, got.ByFindings) +
			cmp.Diff(want.ByReceived, got.ByReceived) +
			cmp.Diff(want.BySent, got.BySent) +
			cmp.Diff(want.Traffic[:60], got.Traffic[:60])
		if diff != "" || n == 0 {
			t.Fatalf("after line %d, with %d findings: %s", line, n, diff)
		}
	}
}

// The search comes to Cy through Late first, and only the way through Early is in time.
func TestACycleTakesTheSoonestWayToAnAccount(t *testing.T) {
	pay := fixture.Payment
	c := config(t, "cycle", time.Minute)
	c.Patterns.Amounts = false
	feed := crowd(0, "Other#", "Ana") // so that the search goes forwards
	feed += pay(1, "Bo", "Early") + pay(2, "Bo", "Late") + pay(3, "Early", "Cy") + pay(4, "Cy", "Di")
	feed += pay(5, "Late", "Cy") + pay(6, "Di", "Ana") + pay(7, "Ana", "Bo")
	fixture.Write(t, c.Inputs[0], feed)
	_, found := runToEnd(t, c)
	if len(found) != 1 || found[0].Payments[0].Target != "Early" {
		t.Errorf("got %+v", found)
	}
}

func TestCooldownsHoldAgainWhenTheClockIsSetBack(t *testing.T) {
	const century = 100 * 365 * 86400
	pay := fixture.Payment
	c := config(t, "fan-in=2", time.Minute)
	c.State = t.TempDir() + "/state"
	fixture.Write(t, c.Inputs[0], pay(0, "Ana", "Shop")+pay(1, "Bo", "Shop")+pay(century, "Cy", "Di"))
	runToEnd(t, c)
	fixture.Append(t, c.Inputs[0], pay(10, "Eve", "Shop")+pay(61, "Flo", "Shop"))
	_, found := runToEnd(t, c)
	if len(found) != 2 || found[1].Line != 5 {
		t.Errorf("got %+v", found)
	}
}

func TestAScatterGatherSumsAllItsPayments(t *testing.T) {
	c := config(t, "scatter-gather=2", time.Minute)
	fixture.Write(t, c.Inputs[0], linesOf([]payment{
		{actor: "Src", target: "A", second: 0, cents: 30000},
		{actor: "Src", target: "A", second: 1, cents: 700},
		{actor: "Src", target: "B", second: 2, cents: 10000},
		{actor: "A", target: "Sink", second: 3, cents: 29000},
		{actor: "A", target: "Sink", second: 4, cents: 300},
		{actor: "B", target: "Sink", second: 5, cents: 9950},
	}))
	const want = "Src paid 2 accounts (407.00), and each then paid Sink (392.50)"
	if _, found := runToEnd(t, c); len(found) != 1 || found[0].Summary != want {
		t.Errorf("got %+v", found)
	}
}

func TestALateReceiptCompletesAPassThroughOnlyInItsOwnCurrency(t *testing.T) {
	for currency, want := range map[string]int{"JPY": 1, "EUR": 0} {
		c := config(t, "pass-through=200", time.Minute)
		fixture.Write(t, c.Inputs[0], linesOf([]payment{
			{actor: "Ana", target: "Mule", second: 0, cents: 10000, currency: "JPY"},
			{actor: "Mule", target: "Bo", second: 1, cents: 19000, currency: "JPY"},
			{actor: "Mule", target: "Cy", second: 9, cents: 100, currency: currency},
			{actor: "Ana", target: "Mule", second: 5, cents: 10000, currency: "JPY"},
		}))
		if _, found := runToEnd(t, c); len(found) != want {
			t.Errorf("with a later payment in %s: got %+v", currency, found)
		}
	}
}

// The repeats of one pair fill many runs of its timeline.
func TestAPairKeepsItsPaymentsInTheOrderOfTime(t *testing.T) {
	const seconds = 2000
	r := rand.New(rand.NewPCG(1, 2))
	var feed []payment
	for _, second := range r.Perm(seconds) {
		feed = append(feed, payment{actor: "Ana", target: "Bo", second: second, cents: 100 * (1 + second)})
	}
	// The first 500 seconds expire with this one. Bo passes on all that is left.
	const left = 100 * (501 + seconds) * (seconds - 500) / 2
	feed = append(feed, payment{actor: "Bo", target: "Cy", second: 3600 + 499, cents: left})
	c := config(t, "pass-through", time.Minute)
	c.Rules.Window = time.Hour
	fixture.Write(t, c.Inputs[0], linesOf(feed))
	_, found := runToEnd(t, c)
	if len(found) != 1 || !strings.HasPrefix(found[0].Summary, "Bo received 1,875,750.00 in 1,500 payments") {
		t.Fatalf("got %+v", found)
	}
	for _, e := range found[0].Payments {
		if e.Time < fixture.Start+seconds-99 {
			t.Errorf("%+v is not among the latest", e)
		}
	}
}

func TestFindingsGoToATableWithARowForEachPayment(t *testing.T) {
	c := config(t, "cycle", time.Minute)
	c.Findings += ".CSV"
	c.State = t.TempDir() + "/state"
	for _, p := range []payment{
		{actor: "=Ana", target: "Bo, Jr", second: 0, cents: 25000, currency: "EUR"},
		{actor: "Bo, Jr", target: "Cy", second: 1, cents: 24500, currency: "EUR"},
		{actor: "Cy", target: "=Ana", second: 2, cents: unreadable},
	} {
		fixture.Append(t, c.Inputs[0], p.String())
		r, err := run.Open(c)
		fixture.Must(t, err)
		fixture.Must(t, r.Run(t.Context()))
	}
	rows, err := csv.NewReader(strings.NewReader(fixture.Read(t, c.Findings))).ReadAll()
	fixture.Must(t, err)
	var got []string
	for _, row := range rows {
		got = append(got, strings.Join(slices.Concat(row[:3], row[5:6], row[8:12]), "|"))
	}
	want := []string{
		"kind|user|line|payment_line|actor|target|amount|currency",
		"cycle|'=Ana|3|1|'=Ana|Bo, Jr|250.00|EUR",
		"cycle|'=Ana|3|2|Bo, Jr|Cy|245.00|EUR",
		"cycle|'=Ana|3|3|Cy|'=Ana||",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
