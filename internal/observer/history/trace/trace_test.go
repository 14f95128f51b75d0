package trace_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"paygraph/engine"
	"paygraph/internal/decode/money"
	"paygraph/internal/observer/history/trace"
	"paygraph/internal/query"
	"paygraph/internal/test/seeded"
)

type payment struct {
	actor, target string
	time          engine.Time
}

// follow traces A's money. The line of a payment is its index.
func follow(payments []payment, limits trace.Limits) *query.Trace {
	w := trace.NewWindow("A")
	for line, p := range payments {
		w.Add([]byte(p.actor), []byte(p.target), p.time, int64(line))
	}
	t := &query.Trace{User: "A", Hops: limits.Hops}
	t.Backward, t.Forward = w.Follow(limits)
	return t
}

// everyChain is the slow model: it walks each chain from A, or to A. It returns the length of the shortest for each
// account, and for each payment the earliest position that it has in any.
func everyChain(payments []payment, hops int, isForward bool) (accounts map[string]int, lines map[int64]int) {
	accounts, lines = map[string]int{}, map[int64]int{}
	var walk func(at string, last *payment, hop int)
	walk = func(at string, last *payment, hop int) {
		for i, p := range payments {
			near, far := p.actor, p.target
			isInOrder := last == nil || p.time >= last.time
			if !isForward {
				near, far = far, near
				isInOrder = last == nil || p.time <= last.time
			}
			if hop > hops || near != at || !isInOrder {
				continue
			}
			keepLeast(accounts, far, hop)
			keepLeast(lines, int64(i), hop)
			walk(far, &p, hop+1)
		}
	}
	walk("A", nil, 1)
	delete(accounts, "A")
	return accounts, lines
}

func keepLeast[Key comparable](least map[Key]int, key Key, n int) {
	if least[key] == 0 || n < least[key] {
		least[key] = n
	}
}

func drawPayments(t *rapid.T) (payments []payment) {
	const accounts = "ABCDEFG"
	for range rapid.IntRange(10, 30).Draw(t, "payments") {
		actor := rapid.IntRange(0, len(accounts)-1).Draw(t, "actor")
		target := (actor + rapid.IntRange(1, len(accounts)-1).Draw(t, "target")) % len(accounts)
		time := engine.Time(rapid.IntRange(-3, 6).Draw(t, "time"))
		payments = append(payments, payment{accounts[actor : actor+1], accounts[target : target+1], time})
	}
	return payments
}

func TestATraceHasWhatEveryChainHas(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		payments := drawPayments(t)
		for hops := 1; hops <= 5; hops++ {
			traced := follow(payments, trace.Limits{Hops: hops, OfOne: 100, InAll: 100})
			for _, side := range traced.Sides() {
				isForward := side.Direction == "forward"
				wantAccounts, wantLines := everyChain(payments, hops, isForward)
				accounts := map[string]int{}
				for _, a := range side.Accounts() {
					accounts[a.User] = a.Hops
				}
				lines := checkTree(t, side.Branch, payments, isForward)
				if !maps.Equal(accounts, wantAccounts) || !maps.Equal(lines, wantLines) || traced.Cuts() != nil {
					t.Fatalf("%d hops %s: got %v and %v, want %v and %v",
						hops, side.Direction, accounts, lines, wantAccounts, wantLines)
				}
			}
		}
	})
}

// checkTree checks that each way through a tree is a chain, that no payment is there twice, and that each account is
// new exactly once. It returns the hop of each line.
func checkTree(t *rapid.T, root *query.Branch, payments []payment, isForward bool) map[int64]int {
	lines := map[int64]int{}
	news := map[string]int{}
	for parent := range root.All() {
		if !parent.Again {
			news[parent.Name]++
		}
		for _, b := range parent.Branches {
			for _, e := range b.Payments {
				want := payment{parent.Name, b.Name, e.Time}
				isInOrder := parent == root || e.Time >= parent.First().Time
				if !isForward {
					want = payment{b.Name, parent.Name, e.Time}
					isInOrder = parent == root || e.Time <= parent.First().Time
				}
				got := payment{e.Actor, e.Target, e.Time}
				if got != want || payments[e.Line] != want || !isInOrder || lines[e.Line] != 0 {
					t.Fatalf("%+v does not belong under %s", e, parent.Name)
				}
				lines[e.Line] = b.Hops
			}
		}
	}
	for b := range root.All() {
		if news[b.Name] != 1 {
			t.Fatalf("%s is new %d times", b.Name, news[b.Name])
		}
	}
	return lines
}

func TestATraceThatLacksAPaymentSaysSo(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		payments := drawPayments(t)
		limits := trace.Limits{
			Hops:  4,
			OfOne: rapid.IntRange(1, 6).Draw(t, "of one"),
			InAll: rapid.IntRange(1, 20).Draw(t, "in all"),
		}
		traced := follow(payments, limits)
		for _, side := range traced.Sides() {
			isForward := side.Direction == "forward"
			_, all := everyChain(payments, limits.Hops, isForward)
			lines := checkTree(t, side.Branch, payments, isForward)
			isCut := slices.ContainsFunc(traced.Cuts(), func(c query.Cut) bool { return c.Direction == side.Direction })
			if len(lines) > limits.InAll || isCut != (len(lines) < len(all)) {
				t.Fatalf("%s: %d of %d payments, and cuts %v", side.Direction, len(lines), len(all), traced.Cuts())
			}
		}
	})
}

func drawn(t *query.Trace, limit int) string {
	var lines []string
	for _, row := range t.Forward.Rows(limit) {
		if row.Branch == nil {
			lines = append(lines, row.Prefix+row.More())
			continue
		}
		lines = append(lines, row.Prefix+strings.TrimSpace(row.Branch.Name+" "+t.Note(row.Branch)))
	}
	return strings.Join(lines, "\n")
}

func TestALongerChainGoesOnWhereAShorterOneCameTooLate(t *testing.T) {
	payments := []payment{{"A", "B", 1}, {"B", "C", 2}, {"C", "D", 3}, {"A", "C", 4}, {"C", "A", 5}}
	const want = `├─ B
│  └─ C again
│     └─ D
└─ C
   └─ A back to the start`
	if got := drawn(follow(payments, trace.Limits{Hops: 3, OfOne: 9, InAll: 9}), 9); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestAHubCrowdsOutNoOneElse(t *testing.T) {
	payments := []payment{{"A", "Hub", 1}, {"A", "Mule", 2}, {"Mule", "Cash", 50}}
	for i := range 20 {
		payments = append(payments, payment{"Hub", fmt.Sprint("Shop", i), engine.Time(30 - i)})
	}
	const want = `├─ Hub cut short: 15 payments not followed
│  ├─ Shop19
│  ├─ Shop18
│  └─ and 3 more
└─ Mule
   └─ Cash`
	traced := follow(payments, trace.Limits{Hops: 2, OfOne: 10, InAll: 8})
	if got := drawn(traced, 6); got != want {
		t.Errorf("got\n%s", got)
	}
	if got := traced.Warnings(); len(got) != 1 || !strings.HasSuffix(got[0], "at Hub (15 payments forward)") {
		t.Errorf("got %q", got)
	}
}

func TestTheMostMoneyOfEachCurrencyComesFirst(t *testing.T) {
	branch := func(name, currency string, amounts ...int) query.Branch {
		b := query.Branch{Name: name}
		for _, n := range amounts {
			b.Payments = append(b.Payments, query.Evidence{Amount: money.Whole(n), Currency: currency})
		}
		return b
	}
	root := query.Branch{Branches: []query.Branch{
		branch("none", ""), branch("yen", "JPY", 900), branch("once", "EUR", 5), branch("twice", "EUR", 3, 3),
	}}
	trace.SortByMoney(&root)
	if got := drawn(&query.Trace{Forward: root}, 9); got != "├─ twice\n├─ yen\n├─ once\n└─ none" {
		t.Errorf("got\n%s", got)
	}
}
