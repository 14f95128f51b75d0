package money

import (
	"cmp"
	"slices"
	"strings"
)

// Ranked returns some things with those that have most money first. It compares no two currencies: the greatest of each
// currency come first, then the second greatest, and so on. So a list that is cut short keeps the head of each.
// Things without money come last, and equals keep their order.
func Ranked[Thing any](things []Thing, moneyOf func(*Thing) Sums) []Thing {
	type holding struct {
		Sum
		thing int
		rank  int // within the currency
	}
	var holdings []holding
	for i := range things {
		for _, sum := range moneyOf(&things[i]) {
			holdings = append(holdings, holding{Sum: sum, thing: i})
		}
	}
	slices.SortFunc(holdings, func(a, b holding) int {
		return cmp.Or(strings.Compare(a.Currency, b.Currency), b.Amount.Cmp(a.Amount), a.thing-b.thing)
	})
	for i := 1; i < len(holdings); i++ {
		if holdings[i].Currency == holdings[i-1].Currency {
			holdings[i].rank = holdings[i-1].rank + 1
		}
	}
	slices.SortStableFunc(holdings, func(a, b holding) int { return a.rank - b.rank })

	ranked := things[:0:0]
	isListed := make([]bool, len(things))
	list := func(thing int) {
		if !isListed[thing] {
			isListed[thing] = true
			ranked = append(ranked, things[thing])
		}
	}
	for _, h := range holdings {
		list(h.thing)
	}
	for thing := range things {
		list(thing)
	}
	return ranked
}
