package trace

import (
	"paygraph/internal/decode/money"
	"paygraph/internal/query"
)

// SortByMoney puts the branches of each account in a tree in the order of [money.Ranked].
func SortByMoney(b *query.Branch) {
	for i := range b.Branches {
		SortByMoney(&b.Branches[i])
	}
	b.Branches = money.Ranked(b.Branches, (*query.Branch).Sums)
}
