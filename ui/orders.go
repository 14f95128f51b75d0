package ui

import (
	"slices"

	"paygraph/internal/query"
)

// orders say how the lists are sorted.
type orders struct {
	users           *userOrder
	findingsByMoney bool
}

// A userOrder is one way to rank the top users.
type userOrder struct {
	name      string
	list      func(*scene) content
	empty     string
	isByMoney bool                     // the run ranks so only when it is asked to
	only      func(*query.Status) bool // if it is not nil, says whether the run can rank so
}

const noMoney = "the window has no money of the feed's first currency"

var byDegree = &userOrder{name: "degree", list: usersByDegree, empty: "no user yet"}

// userOrders is the table of them all, in the order of the s key.
var userOrders = []*userOrder{
	byDegree,
	{name: "growth", list: usersByGrowth, empty: "no one grew lately"},
	{name: "money in", list: usersByMoneyIn, empty: noMoney, isByMoney: true, only: hasAmounts},
	{name: "money out", list: usersByMoneyOut, empty: noMoney, isByMoney: true, only: hasAmounts},
	{name: "findings", list: usersByFindings, empty: "no finding so far", only: hasFindings},
}

func hasAmounts(run *query.Status) bool  { return run.Money.Priced }
func hasFindings(run *query.Status) bool { return run.Patterns.Sought }

// listing returns what the run must be asked for.
func (m *model) listing() query.Listing {
	return query.Listing{Filter: m.search.filter(), ByMoney: m.orders.users.isByMoney}
}

// sortNext sorts the findings if they have the focus, and else the top users.
func (m *model) sortNext() {
	run := m.latest.Status
	switch {
	case m.focus == findingsPanel && !hasAmounts(run):
		m.say("findings are sorted by their money, which needs --amount-field")
		return
	case m.focus == findingsPanel:
		m.orders.findingsByMoney = !m.orders.findingsByMoney
		m.closeAllPages()
	default:
		lacks := func(o *userOrder) bool { return o.only != nil && !o.only(run) }
		m.orders.users = cycle(slices.DeleteFunc(slices.Clone(userOrders), lacks), m.orders.users, 1)
		m.views.setListing(m.listing())
		m.focusOn(topPanel)
	}
	delete(m.selected, m.focus)
}
