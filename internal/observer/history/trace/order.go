package trace

import (
	"slices"

	"paygraph/internal/decode/money"
	"paygraph/internal/query"
)

// SortByMoney puts the branches of each account in a tree in the order of [money.MoreFirst].
func SortByMoney(b *query.Branch) {
	sums := make(map[string]money.Sums, len(b.Branches)) // the branches of one account have different names
	for i := range b.Branches {
		branch := &b.Branches[i]
		SortByMoney(branch)
		sums[branch.Name] = branch.Sums()
	}
	slices.SortStableFunc(b.Branches, func(x, y query.Branch) int {
		return money.MoreFirst(sums[x.Name], sums[y.Name])
	})
}
