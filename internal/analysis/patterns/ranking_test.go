package patterns_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"paygraph/internal/cli/run"
	"paygraph/internal/observer/history"
	"paygraph/internal/query"
	"paygraph/internal/test/fixture"
)

func paid(second int, actor, target, amount string) string {
	const form = `{"created_time": %d, "actor": %q, "target": %q, "amount": %q}` + "\n"
	return fmt.Sprintf(form, int(fixture.Start)+second, actor, target, amount)
}

func lastMoment(t *testing.T, find string, feed []string, filter query.Filter) *query.Moment {
	c := config(t, find, 0)
	c.View = new(run.ViewOptions)
	fixture.Write(t, c.Inputs[0], strings.Join(feed, ""))
	input, err := c.NewFeed()
	fixture.Must(t, err)
	m, err := c.NewMonitor()
	fixture.Must(t, err)
	target := query.Target{Line: query.LastLine, Clock: query.LastSecond}
	target.Listing = query.Listing{Filter: filter, ByMoney: true}
	moment, err := history.Scan{Feed: input, Monitor: m}.Moment(t.Context(), target)
	fixture.Must(t, err)
	return moment
}

func TestUsersAreRankedByTheirMoneyInTheWindow(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	feed := []string{paid(0, "Expired", "Gone", "9999 EUR"), paid(100, "Other", "Currency", "9999 JPY")}
	received, sent := map[string]int{}, map[string]int{}
	for range 600 {
		actor, target := fmt.Sprint("A", random.IntN(200)), fmt.Sprint("B", random.IntN(200))
		euros := 1 + random.IntN(5)
		feed = append(feed, paid(100, actor, target, fmt.Sprint(euros, " EUR")))
		sent[actor] += euros
		received[target] += euros
	}
	check := func(got []query.Traffic, sums map[string]int, without string) {
		var want []string
		for name := range sums {
			if !strings.Contains(name, without) {
				want = append(want, name)
			}
		}
		slices.Sort(want)
		slices.SortStableFunc(want, func(a, b string) int { return sums[b] - sums[a] })
		isNamed := func(t query.Traffic, name string) bool { return t.Name == name }
		if !slices.EqualFunc(got, want[:query.ListedUsers], isNamed) {
			t.Errorf("got %v, want the first of %v", got, want)
		}
	}
	for _, without := range []string{"nobody", "1"} {
		m := lastMoment(t, "cycle", feed, query.Filter("!"+without))
		check(m.ByReceived, received, without)
		check(m.BySent, sent, without)
	}
}

func TestAMuleRanksAboveABakeryWithMoreFindings(t *testing.T) {
	feed := []string{paid(0, "Victim", "Mule", "3000"), paid(1, "Mule", "Cash", "2900")}
	for i := range 80 {
		feed = append(feed, paid(100*i+100, "Ana", "Bakery", "2"), paid(100*i+100, "Bo", "Bakery", "3"))
	}
	var got []string
	for _, s := range lastMoment(t, "pass-through,fan-in=2", feed, "").ByFindings {
		got = append(got, fmt.Sprint(s.Name, " ", s.Findings, " ", s.Largest))
	}
	if want := []string{"Mule 1 3,000.00", "Bakery 80 5.00"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
