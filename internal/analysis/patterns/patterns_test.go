package patterns_test

import (
	"encoding/json"
	"fmt"
	"math"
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

type payment struct {
	actor, target string
	second, cents int // no cents stands for an amount that cannot be read
	line          int64
}

func (p payment) String() string {
	amount := "?"
	if p.cents > 0 {
		amount = fmt.Sprintf("$%d.%02d", p.cents/100, p.cents%100)
	}
	line := fixture.Payment(p.second, p.actor, p.target)
	return strings.Replace(line, "}", fmt.Sprintf(`, "amount": %q}`, amount), 1)
}

func actorOf(p payment) string  { return p.actor }
func targetOf(p payment) string { return p.target }

// A model is the payments in a window, and the rules as the manual words them.
type model []payment

func (m model) where(keep func(payment) bool) model {
	return slices.DeleteFunc(slices.Clone(m), func(p payment) bool { return !keep(p) })
}

func (m model) distinct(of func(payment) string) int {
	set := map[string]bool{}
	for _, p := range m {
		set[of(p)] = true
	}
	return len(set)
}

// shortest tries every way to extend a chain backwards, up to maxAccounts. It returns the fewest accounts in a chain
// that closes, or zero.
func (m model) shortest(chain model, maxAccounts int, inOrder bool) (fewest int) {
	first, last := chain[0], chain[len(chain)-1]
	if first.actor == last.target {
		if len(chain) < 3 {
			return 0
		}
		return len(chain)
	}
	if len(chain) >= maxAccounts {
		return 0
	}
	for _, p := range m {
		visited := slices.ContainsFunc(chain, func(q payment) bool { return q.actor == p.actor })
		inTime := !inOrder || p.second < first.second
		if p.target != first.actor || visited || !inTime {
			continue
		}
		n := m.shortest(append(model{p}, chain...), maxAccounts, inOrder)
		if n > 0 && (fewest == 0 || n < fewest) {
			fewest = n
		}
	}
	return fewest
}

// gathers reports whether scatter-gather holds after a payment.
func (m model) gathers(last payment, n int) bool {
	isGathered := func(scattered payment) bool {
		return slices.ContainsFunc(m, func(p payment) bool {
			return p.actor == scattered.target && p.target == last.target && p.second > scattered.second
		})
	}
	return slices.ContainsFunc(m, func(source payment) bool {
		scattered := m.where(func(p payment) bool { return p.actor == source.actor && isGathered(p) })
		hasActor := slices.ContainsFunc(scattered, func(p payment) bool { return p.target == last.actor })
		return source.actor != last.target && hasActor && scattered.distinct(targetOf) >= n
	})
}

// passes reports whether pass-through holds for a user.
func (m model) passes(user string, n int) bool {
	var received, sent int
	earliest := math.MaxInt
	for _, p := range m.where(func(p payment) bool { return p.target == user && p.cents > 0 }) {
		received += p.cents
		earliest = min(earliest, p.second)
	}
	for _, p := range m.where(func(p payment) bool { return p.actor == user && p.second >= earliest }) {
		sent += p.cents
	}
	return received >= 100*n && 10*sent >= 9*received && sent <= received
}

// verdict returns the user of a rule that holds after a payment, and for a chain its length.
func (m model) verdict(kind query.Kind, last payment, n int) (user string, length int, holds bool) {
	switch kind {
	case query.FanIn:
		received := m.where(func(p payment) bool { return p.target == last.target })
		return last.target, 0, received.distinct(actorOf) >= n
	case query.FanOut:
		sent := m.where(func(p payment) bool { return p.actor == last.actor })
		return last.actor, 0, sent.distinct(targetOf) >= n
	case query.Cycle, query.Ring:
		length = m.shortest(model{last}, n, kind == query.Cycle)
		return last.target, length, length > 0
	case query.ScatterGather:
		return last.target, 0, m.gathers(last, n)
	default:
		return last.actor, 0, m.passes(last.actor, n)
	}
}

// expected returns the model's findings in a feed, each as its line, kind, user and length.
func expected(feed []payment, o patterns.Options) (all []string) {
	var window model
	clock := -1000
	lastFound := map[string]int{} // the clock, by kind and user
	for _, p := range feed {
		clock = max(clock, p.second)
		if clock-p.second >= 60 {
			continue
		}
		window = append(window.where(func(q payment) bool { return clock-q.second < 60 }), p)
		for i, kind := range query.Kinds {
			user, length, holds := window.verdict(kind, p, o.N[i])
			at, foundBefore := lastFound[string(kind)+user]
			silenced := foundBefore && clock-at < int(o.Cooldown/time.Second)
			if holds && !silenced {
				lastFound[string(kind)+user] = clock
				all = append(all, fmt.Sprint(p.line, " ", kind, " ", user, " ", length))
			}
		}
	}
	return all
}

// randomFeed returns payments among a few users. Some are out of order, and a rare gap empties the window.
func randomFeed(r *rand.Rand) (feed []payment) {
	users := []int{6, 12, 25}[r.IntN(3)]
	// Some of the long names just fit in an account's array, and some do not.
	name := func(i int) string { return fmt.Sprint(strings.Repeat("u", 1+49*(i%2)), i) }
	now := 0
	for len(feed) < 250 {
		actor := r.IntN(users)
		target := (actor + 1 + r.IntN(users-1)) % users
		p := payment{
			actor:  name(actor),
			target: name(target),
			second: now,
			cents:  []int{0, 9000, 10000, 10000, 25050}[r.IntN(5)],
			line:   int64(len(feed) + 1),
		}
		if r.IntN(6) == 0 {
			p.second -= r.IntN(80)
		}
		feed = append(feed, p)
		now += r.IntN(4)
		if r.IntN(200) == 199 {
			now += 200
		}
	}
	return feed
}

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

// checkEvidence checks that a finding shows real payments of its window.
// It returns the length of the finding's chain, or zero if it is of another kind.
func checkEvidence(t *testing.T, f *query.Finding, feed []payment) (length int) {
	if len(f.Payments) == 0 {
		t.Fatalf("wrong evidence: %+v", f)
	}
	for _, e := range f.Payments {
		p := feed[e.Line-1]
		samePayment := e.Actor == p.actor && e.Target == p.target && int(e.Time-fixture.Start) == p.second
		sameAmount := strings.Contains(p.String(), e.Amount) && (e.Amount == "") == (p.cents == 0)
		inWindow := f.Clock-e.Time < 60 && e.Line <= f.Line
		if !samePayment || !sameAmount || !inWindow {
			t.Fatalf("%+v is not line %d, in the window of %+v", e, e.Line, f)
		}
	}
	if f.Chain() == "" {
		return 0
	}
	checkChain(t, f)
	return len(f.Payments)
}

// checkChain checks that the payments of a cycle or a ring lead from its user back to that user.
func checkChain(t *testing.T, f *query.Finding) {
	at := f.User
	for i, e := range f.Payments {
		tooEarly := f.Kind == query.Cycle && i > 0 && e.Time <= f.Payments[i-1].Time
		if e.Actor != at || tooEarly {
			t.Fatalf("no chain: %+v", f)
		}
		at = e.Target
	}
	if at != f.User || f.Payments[len(f.Payments)-1].Line != f.Line {
		t.Fatalf("wrong evidence: %+v", f)
	}
}

func TestFindingsAreTheModelsAndTheSameThroughResumes(t *testing.T) {
	for seed := range uint64(24) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			r := rand.New(rand.NewPCG(seed, 0))
			feed := randomFeed(r)
			cooldown := time.Duration(r.IntN(3)*45) * time.Second
			find := fmt.Sprintf("fan-in=4,fan-out=4,cycle=%d,ring=%d,scatter-gather=2,pass-through=200",
				3+r.IntN(3), 3+r.IntN(2))
			clean, resumed := config(t, find, cooldown), config(t, find, cooldown)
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
				got = append(got, fmt.Sprint(f.Line, " ", f.Kind, " ", f.User, " ", checkEvidence(t, &found[i], feed)))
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
			fixture.Write(t, c.Inputs[0], before+linesOf(randomFeed(rand.New(rand.NewPCG(seed, 1)))))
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
	c := config(t, "all", time.Minute)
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
		target := query.Target{Line: line, Clock: query.LastSecond}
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
			cmp.Diff(want.Traffic[:60], got.Traffic[:60])
		if diff != "" || n == 0 {
			t.Fatalf("after line %d, with %d findings: %s", line, n, diff)
		}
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
	const want = "Src paid 2 accounts (407), and each then paid Sink (392.50)"
	if _, found := runToEnd(t, c); len(found) != 1 || found[0].Summary != want {
		t.Errorf("got %+v", found)
	}
}

func TestASearchThroughACrowdIsCutShortAndCounted(t *testing.T) {
	var feed strings.Builder
	feed.WriteString(fixture.Payment(0, "Bo", "Cy"))
	for i := range patterns.MaxLooks + 1 {
		feed.WriteString(fixture.Payment(1, fmt.Sprint("Payer", i), "Shop"))
	}
	c := config(t, "cycle,fan-in", time.Minute)
	fixture.Write(t, c.Inputs[0], feed.String()+fixture.Payment(5, "Shop", "Bo"))
	s, found := runToEnd(t, c)
	if s.Patterns.Cut != 1 || len(found) != 1 || s.Patterns.NoAmount != s.Lines() {
		t.Errorf("got %+v, and %d findings", s.Patterns, len(found))
	}
}
