package engine

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	gocmp "github.com/google/go-cmp/cmp"
)

var minute = Rules{Window: time.Minute}

func mustNew(t testing.TB, r Rules) *Graph {
	t.Helper()
	g, err := New(r)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// mustAdd adds the payments, and returns the result of the last.
func mustAdd(t testing.TB, g *Graph, payments ...Payment) (last Result) {
	t.Helper()
	for _, p := range payments {
		result, err := g.Add(p)
		if err != nil {
			t.Fatal(err)
		}
		last = result
	}
	return last
}

// pay returns a payment, in few enough words for a list of them.
func pay(at Time, actor, target string, line int64) Payment {
	return Payment{Time: at, Actor: actor, Target: target, Line: line}
}

func same[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := gocmp.Diff(want, got); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

// randomStream draws rules and payments that are often late, repeated or far ahead,
// with names of every length that a key treats differently.
func randomStream(seed uint64, n int) (Rules, []Payment) {
	r := rand.New(rand.NewPCG(seed, 0))
	rules := Rules{Window: time.Duration(1+r.IntN(30)) * time.Second, Inclusive: r.IntN(2) == 0}
	if r.IntN(3) == 0 {
		rules.MaxSkew = time.Duration(1+r.IntN(50)) * time.Second
	}
	switch seed % 10 {
	case 8:
		rules.Window = maxWindow
	case 9:
		rules.Window = Forever
	}
	names := make([]string, 2+r.IntN(40))
	for i := range names {
		pad := strings.Repeat("x", r.IntN(75))
		cut := r.IntN(len(pad) + 1)
		names[i] = pad[:cut] + fmt.Sprint(i) + pad[cut:]
	}
	now := []Time{1_460_000_000, -40, 1<<32 - 40}[r.IntN(3)]
	payments := make([]Payment, n)
	for i := range payments {
		switch r.IntN(100) {
		case 0:
			now += Time(r.IntN(100))
		case 1:
			now += Time(r.IntN(2)) << 32
		default:
			now += Time(r.IntN(4) / 3)
		}
		actor := r.IntN(len(names))
		target := (actor + 1 + r.IntN(len(names)-1)) % len(names)
		p := pay(now, names[actor], names[target], int64(i+1))
		if r.IntN(5) == 0 {
			p.Time -= Time(r.IntN(40))
		} else if rules.MaxSkew > 0 && r.IntN(20) == 0 {
			p.Time += Time(r.IntN(200))
		}
		payments[i] = p
	}
	return rules, payments
}

func TestGraphAgreesWithModel(t *testing.T) {
	for seed := range uint64(150) {
		rules, payments := randomStream(seed, 200)
		g, m := mustNew(t, rules), model{rules: rules}
		if seed%2 == 0 {
			g.Watch(nil)
		}
		for _, p := range payments {
			if got, want := mustAdd(t, g, p), m.add(p); got != want {
				t.Fatalf("seed %d, line %d: got %v, want %v", seed, p.Line, got, want)
			}
		}
		checkFigures(t, g, &m, len(payments))
		checkTopUsers(t, g, &m)
	}
}

func checkFigures(t *testing.T, g *Graph, m *model, payments int) {
	t.Helper()
	s := g.Snapshot()
	degrees := m.sortedDegrees()
	var fromBins []int
	for _, bin := range s.Histogram {
		fromBins = append(fromBins, slices.Repeat([]int{bin.Degree}, bin.Users)...)
	}
	same(t, "histogram", fromBins, degrees)

	percentile := func(percent int) int { return degrees[(percent*len(degrees)+99)/100-1] }
	same(t, "users", s.Users, len(degrees))
	same(t, "edges", s.Edges, len(m.edges()))
	same(t, "p90", s.P90, percentile(90))
	same(t, "p99", s.P99, percentile(99))
	same(t, "max", s.MaxDegree, percentile(100))
	same(t, "payments", s.Payments(), int64(payments))
	same(t, "edges by the counts", s.NewEdges-s.Evicted, int64(s.Edges))
}

func checkTopUsers(t *testing.T, g *Graph, m *model) {
	t.Helper()
	var want []User
	degrees := m.degrees()
	for name, degree := range degrees {
		want = append(want, User{Name: name, Degree: degree})
	}
	for _, p := range m.accepted { // some of these users have left
		if got := g.Degree([]byte(p.Actor)); got != degrees[p.Actor] {
			t.Fatalf("%s has degree %d, want %d", p.Actor, got, degrees[p.Actor])
		}
	}
	same(t, "degree of no one", g.Degree(nil), 0)
	slices.SortFunc(want, func(a, b User) int { return cmp.Or(b.Degree-a.Degree, cmp.Compare(a.Name, b.Name)) })
	got, _ := g.Top(5, nil)
	for i := range got {
		got[i].Growth = 0
	}
	same(t, "top users", got, want[:min(5, len(want))])
}

func TestBatchesGiveTheResultsOfSinglePayments(t *testing.T) {
	for seed := range uint64(30) {
		rules, payments := randomStream(seed, 500)
		one, many := mustNew(t, rules), mustNew(t, rules)
		var b Batch
		var got, want []Result
		for i, p := range payments {
			want = append(want, mustAdd(t, one, p))
			if err := b.Append(p.Line, p.Time, []byte(p.Actor), []byte(p.Target)); err != nil {
				t.Fatal(err)
			}
			if b.At(i) != p {
				t.Fatalf("At(%d) = %v, want %v", i, b.At(i), p)
			}
		}
		got = many.AddBatch(got, b.Slice(0, 123))
		same(t, "results", many.AddBatch(got, b.Slice(123, b.Len())), want)
	}
}

func TestInvalidPaymentChangesNothing(t *testing.T) {
	g := mustNew(t, minute)
	long := strings.Repeat("long", 20)
	for p, want := range map[Payment]error{
		{Time: 9, Actor: "a"}:                ErrNoName,
		{Time: 9, Target: "a"}:               ErrNoName,
		{Time: 9, Actor: "a", Target: "a"}:   ErrSelfPayment,
		{Time: 9, Actor: long, Target: long}: ErrSelfPayment,
	} {
		if _, err := g.Add(p); !errors.Is(err, want) {
			t.Errorf("Add(%v) = %v, want %v", p, err, want)
		}
	}
	same(t, "stats", g.Stats(), Stats{})
}

func TestRulesAreChecked(t *testing.T) {
	for _, r := range []Rules{
		{},
		{Window: 1500 * time.Millisecond},
		{Window: maxWindow + time.Second},
		{Window: time.Second, MaxSkew: -time.Second},
	} {
		if _, err := New(r); err == nil {
			t.Errorf("New(%+v) succeeded", r)
		}
	}
}

func TestNothingExpiresInTheWindowForever(t *testing.T) {
	const year0, year9999 = -62_167_219_200, 253_402_300_799
	g := mustNew(t, Rules{Window: Forever})
	g.Watch(nil)
	mustAdd(t, g, pay(1000, "a", "b", 1), pay(year9999, "b", "c", 2), pay(year0, "c", "a", 3), pay(year0, "a", "b", 4))
	s := g.Snapshot()
	same(t, "counts", s.Counts, Counts{NewEdges: 3, Repeats: 1})
	same(t, "growth since", s.GrowthSince, 1000)
	same(t, "seconds on file", g.calendar.seconds.empty(), true)
}

func TestNamesThatDifferInOneByteAreTwoUsers(t *testing.T) {
	g := mustNew(t, minute)
	want := map[string]bool{"hub": true}
	for size := 1; size < 2*maxShort; size++ {
		for at := -1; at < size; at++ {
			for fill := range byte(2) {
				name := bytes.Repeat([]byte{fill}, size)
				if at >= 0 {
					name[at] = 2 - 2*fill
				}
				mustAdd(t, g, Payment{Actor: "hub", Target: string(name)})
				want[string(name)] = true
			}
		}
	}
	users, _ := g.Top(2*len(want), nil)
	got := map[string]bool{}
	for _, u := range users {
		got[u.Name] = true
	}
	same(t, "users", len(users), len(want))
	same(t, "names", got, want)
}

func TestCollidingHashesStayApart(t *testing.T) {
	u := newUsers()
	ids := map[userID]bool{}
	for range 2 {
		for i := range 100 {
			var k key
			var long []byte
			name := fmt.Appendf(nil, "%0*d", 20+i%2*20, i)
			k.set(name)
			if k.long() {
				long = name
			}
			ids[u.intern(&k, 7, long)] = true
		}
	}
	same(t, "distinct ids", len(ids), 100)
	for id := range ids {
		u.forget(id)
	}
	inUse := func(g group) bool { return g.control != 0 }
	same(t, "index after all have left", slices.IndexFunc(u.index.groups, inUse), -1)
}

func TestTheJumpThatMadePaymentsLateIsNamed(t *testing.T) {
	g := mustNew(t, minute)
	for line, at := range []Time{100, 5000, 5001, 9e9, 5002, 5003, 1, 9e9 + 100} {
		mustAdd(t, g, pay(at, "a", "b", int64(line+1)))
	}
	same(t, "jump", g.Stats().Jump, Jump{Line: 4, From: 5001, To: 9e9, Late: 2})
}

// burst has 40,000 edges in one second, and a trickle around it.
func burst() (payments []Payment) {
	for second := range Time(100) {
		count := 5
		if second == 9 {
			count += 40_000
		}
		for i := range count {
			payments = append(payments, Payment{
				Time:   1000 + second,
				Actor:  fmt.Sprintf("%040d", i%7),
				Target: fmt.Sprint(int(second)%70, "-", i),
			})
		}
	}
	return payments
}

func TestTablesShrinkAfterABurst(t *testing.T) {
	g, calm := mustNew(t, minute), mustNew(t, minute)
	g.Watch(nil)
	calm.Watch(nil)
	for _, p := range burst() {
		if p.Time > 1079 {
			break
		}
		mustAdd(t, g, p)
		if p.Time != 1009 {
			mustAdd(t, calm, p)
		}
	}
	if len(g.edges.all) > 400 || len(g.users.keys) > 400 || len(g.edges.index.groups) > 256 {
		t.Errorf("%d edges are kept in room for %d, and users in room for %d",
			g.Stats().Edges, len(g.edges.all), len(g.users.keys))
	}
	same(t, "histogram", g.Histogram(), calm.Histogram())
	short := func(name []byte) bool { return len(name) < 10 }
	_, got := g.Top(500, short)
	_, want := calm.Top(500, short)
	same(t, "growth", got, want)
}

func TestEvictedUsersAreForgotten(t *testing.T) {
	g := mustNew(t, minute)
	for i := range 20_000 {
		mustAdd(t, g, Payment{
			Time:   Time(i / 10),
			Actor:  fmt.Sprintf("%070d", i),
			Target: fmt.Sprintf("t%0*d", i%60, i),
		})
	}
	seconds := slices.Concat(g.calendar.seconds.chunks...)
	same(t, "room for users", len(g.users.keys), 1200)
	same(t, "room for the longest names", len(g.users.long.longer), 600)
	same(t, "room for edges", len(g.edges.all), 600)
	same(t, "room for seconds", len(seconds), 60)
}
