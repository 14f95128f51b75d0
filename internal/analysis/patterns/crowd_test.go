package patterns_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"paygraph/internal/analysis/patterns"
	"paygraph/internal/query"
	"paygraph/internal/test/fixture"
)

// crowd returns payments between an account and more others than a search may look at.
func crowd(second int, actor, target string) string {
	var feed strings.Builder
	for i := range patterns.MaxPairs + 1 {
		number := strings.NewReplacer("#", fmt.Sprint(i))
		feed.WriteString(fixture.Payment(second, number.Replace(actor), number.Replace(target)))
	}
	return feed.String()
}

func TestASearchGoesRoundACrowdOrIsCutShortAndCounted(t *testing.T) {
	pay := fixture.Payment
	shop := crowd(4, "Customer#", "Shop")
	bank := crowd(0, "Bank", "Client#")
	for name, c := range map[string]struct {
		feed       string
		found, cut int64
	}{
		"one hub":           {pay(1, "Bank", "Bo") + pay(2, "Bo", "Cy") + pay(3, "Cy", "Shop") + shop, 1, 0},
		"a hub at each end": {bank + shop, 0, 1},
	} {
		config := config(t, "cycle", time.Minute)
		fixture.Write(t, config.Inputs[0], c.feed+pay(5, "Shop", "Bank"))
		s, _ := runToEnd(t, config)
		if s.Patterns.Total() != c.found || s.Patterns.Cut != c.cut {
			t.Errorf("%s: got %+v", name, s.Patterns)
		}
	}
}

func TestACycleOfThreeIsFoundThroughTwoHubs(t *testing.T) {
	pay := fixture.Payment
	c := config(t, "cycle", time.Minute)
	hubs := crowd(0, "Bank", "Client#") + crowd(0, "Customer#", "Shop")
	fixture.Write(t, c.Inputs[0], pay(1, "Bank", "Shop")+hubs+pay(2, "Shop", "Bo")+pay(3, "Bo", "Bank"))
	s, _ := runToEnd(t, c)
	if s.Patterns.Total() != 1 {
		t.Errorf("got %+v", s.Patterns)
	}
}

func TestAScatterGatherIsFoundThroughAHub(t *testing.T) {
	pay := fixture.Payment
	c := config(t, "scatter-gather", time.Minute)
	scattered := pay(0, "Src", "Shop") + pay(0, "Src", "Ana") + pay(0, "Src", "Bo")
	gathered := pay(2, "Ana", "Sink") + pay(2, "Bo", "Sink") + pay(2, "Shop", "Sink")
	fixture.Write(t, c.Inputs[0], scattered+crowd(1, "Customer#", "Shop")+gathered)
	s, _ := runToEnd(t, c)
	if s.Patterns.Total() != 1 || s.Patterns.Cut != 0 {
		t.Errorf("got %+v", s.Patterns)
	}
}

// often returns the line of a payment, many times.
func often(times int, p payment) string { return strings.Repeat(p.String(), times) }

func TestABusyAccountHidesNoPatternBesideIt(t *testing.T) {
	pay := func(second int, actor, target string, cents int) payment {
		return payment{actor: actor, target: target, second: second, cents: cents}
	}
	for find, feed := range map[string]string{
		"pass-through": pay(0, "In", "Hub", 4_000_000).String() +
			often(patterns.MaxPairs, pay(1, "Hub", "Client", 130)) +
			linesOf([]payment{pay(5, "Mule", "Out", 490_000), pay(3, "Hub", "Mule", 500_000)}),
		"scatter-gather=2": linesOf([]payment{pay(0, "Src", "Ana", 50_000), pay(0, "Src", "Shop", 50_000)}) +
			often(4*patterns.MaxPairs+1, pay(1, "Meter", "Shop", 100)) +
			linesOf([]payment{pay(2, "Ana", "Sink", 50_000), pay(2, "Shop", "Sink", 50_000)}),
	} {
		c := config(t, find, time.Minute)
		fixture.Write(t, c.Inputs[0], feed)
		_, found := runToEnd(t, c)
		if len(found) != 1 {
			t.Errorf("%s: got %+v", find, found)
		}
	}
}

// Each of many pairs has had two payments, and has one left. A resume forgets the other.
func TestAResumeCutsTheSameSearches(t *testing.T) {
	const pairs = 15_000
	one := func(second int, actor, target string) payment {
		return payment{actor: actor, target: target, second: second, cents: 10_000}
	}
	var feed strings.Builder
	for _, second := range []int{0, 30} {
		for i := range pairs {
			feed.WriteString(one(second, "Bo", fmt.Sprint("Other", i)).String())
		}
	}
	feed.WriteString(often(90_000, one(30, "Bo", "Cy")))
	feed.WriteString(one(40, "Cy", "Di").String())
	feed.WriteString(often(110_000, one(45, "Meter", "Ana"))) // so that the search goes forwards
	feed.WriteString(linesOf([]payment{one(50, "Di", "Ana"), one(61, "Eve", "Flo")}))

	clean, resumed := config(t, "cycle", time.Minute), config(t, "cycle", time.Minute)
	resumed.State = t.TempDir() + "/state"
	fixture.Write(t, resumed.Inputs[0], feed.String())
	runToEnd(t, resumed)
	last := one(62, "Ana", "Bo").String()
	fixture.Append(t, resumed.Inputs[0], last)
	fixture.Write(t, clean.Inputs[0], feed.String()+last)
	want, _ := runToEnd(t, clean)
	got, _ := runToEnd(t, resumed)
	if got.Patterns != want.Patterns || want.Patterns.Cut != 1 {
		t.Errorf("got %+v, want %+v", got.Patterns, want.Patterns)
	}
}

func TestCyclesAreFoundWhereAFewUsersHaveMostPayments(t *testing.T) {
	const (
		seconds   = 40
		perSecond = 400
		planted   = 30
	)
	r := rand.New(rand.NewPCG(1, 2))
	zipf := rand.NewZipf(r, 1.1, 1, 20_000)
	users := func(n int) (all []string) {
		for len(all) < n {
			user := fmt.Sprint("u", zipf.Uint64())
			if !slices.Contains(all, user) {
				all = append(all, user)
			}
		}
		return all
	}
	var feed []payment
	for i := range seconds * perSecond {
		two := users(2)
		cents := 100 + int(4000*r.ExpFloat64())
		feed = append(feed, payment{actor: two[0], target: two[1], second: i / perSecond, cents: cents})
	}
	for i := range planted {
		cycle := users(3 + i%3)
		for hop, actor := range cycle {
			feed = append(feed, payment{
				actor:  actor,
				target: cycle[(hop+1)%len(cycle)],
				second: i + 2*hop,
				cents:  90_000,
				id:     fmt.Sprint(i, "-", hop),
			})
		}
	}
	slices.SortStableFunc(feed, func(a, b payment) int { return a.second - b.second })

	c := config(t, "cycle", 0)
	fixture.Write(t, c.Inputs[0], linesOf(feed))
	s, found := runToEnd(t, c)
	for i := range planted {
		lastID := fmt.Sprint(i, "-", 2+i%3)
		if !slices.ContainsFunc(found, func(f query.Finding) bool { return feed[f.Line-1].id == lastID }) {
			t.Errorf("payment %s completed no cycle", lastID)
		}
	}
	if s.Patterns.Cut > int64(len(feed)/1000) {
		t.Errorf("%d searches of %d were cut", s.Patterns.Cut, len(feed))
	}
}
