package accounts

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"paygraph/internal/analysis/patterns"
	"paygraph/internal/decode/money"
)

// An Order is a way to rank the rows: by some money, and then by some count. Either may be missing.
type Order struct {
	name   string
	amount func(*row) money.Amount
	count  func(*rows, *row) int64
}

func noAmount(*row) money.Amount { return money.Amount{} }
func noCount(*rows, *row) int64  { return 0 }

var (
	byFindings = &Order{
		name:   "findings",
		amount: func(r *row) money.Amount { return r.found().largest },
		count:  func(_ *rows, r *row) int64 { return r.found().byKind.Total() },
	}
	byReceived = &Order{"received", func(r *row) money.Amount { return r.sums[received] }, noCount}
	bySent     = &Order{"sent", func(r *row) money.Amount { return r.sums[sent] }, noCount}
	byPayments = &Order{"payments", noAmount, func(_ *rows, r *row) int64 { return r.allPayments() }}
	byDegree   = &Order{"degree", noAmount, (*rows).maxDegree}

	orders = []*Order{byFindings, byReceived, bySent, byPayments, byDegree}
)

func (r *row) allPayments() int64 { return r.payments[received] + r.payments[sent] }

func (all *rows) maxDegree(r *row) int64 { return int64(all.at(r.account).maxDegree) }

// OrderNames returns what --by takes.
func OrderNames() (names []string) {
	for _, o := range orders {
		names = append(names, o.name)
	}
	return names
}

// ChooseOrder returns the order with a name, if a run with these options has what it needs. "" gives the default.
func ChooseOrder(name string, o patterns.Options) (*Order, error) {
	if name == "" && o.Sought() {
		return byFindings, nil
	}
	if name == "" {
		return byPayments, nil
	}
	i := slices.Index(OrderNames(), strings.ToLower(name))
	if i < 0 {
		return nil, fmt.Errorf("--by %q: give one of %s", name, strings.Join(OrderNames(), ", "))
	}
	order := orders[i]
	switch {
	case order == byFindings && !o.Sought():
		return nil, errors.New("--by findings needs something to look for, such as --find all")
	case (order == byReceived || order == bySent) && !o.Amounts:
		return nil, fmt.Errorf("--by %s needs --amount-field", order.name)
	}
	return order, nil
}

// A Ranking is all the rows of a book, the highest first.
//
// Amounts of two currencies are never compared. So the rows that have money to be ranked by are in a group for each
// currency. The other rows come last, in one group.
type Ranking struct {
	order   *Order
	options patterns.Options
	rows    *rows
	ids     []rowID
}

// Rank ranks the rows. The book must observe no more after that.
func (b *Book) Rank(o *Order) *Ranking {
	// With a copy of the table, the book and its monitor can be freed.
	r := &Ranking{order: o, options: b.options, rows: new(b.rows), ids: make([]rowID, b.rows.count)}
	for i := range r.ids {
		r.ids[i] = rowID(i)
	}
	slices.SortFunc(r.ids, func(x, y rowID) int { return r.compare(r.rows.at(x), r.rows.at(y)) })
	return r
}

// Len returns the number of rows.
func (r *Ranking) Len() int { return len(r.ids) }

// lastGroup is that of the rows which have no money to be ranked by.
const lastGroup = ^currencyID(0)

func (r *Ranking) groupOf(x *row) currencyID {
	if r.order.amount(x).Sign() == 0 {
		return lastGroup
	}
	return x.currency
}

func (r *Ranking) compare(x, y *row) int {
	o := r.order
	if r.groupOf(x) != r.groupOf(y) {
		return cmp.Compare(r.groupOf(x), r.groupOf(y))
	}
	higher := cmp.Or(
		o.amount(y).Cmp(o.amount(x)),
		cmp.Compare(o.count(r.rows, y), o.count(r.rows, x)),
		cmp.Compare(y.allPayments(), x.allPayments()),
	)
	if higher != 0 {
		return higher
	}
	return cmp.Or(strings.Compare(x.name, y.name), cmp.Compare(x.currency, y.currency))
}

// top returns n rows in their order. The currencies take turns for those places, so that the first hides no other.
func (r *Ranking) top(n int) []*row {
	type candidate struct{ index, turn int }
	var candidates []candidate
	start := 0 // of the group
	for i, id := range r.ids {
		group := r.groupOf(r.rows.at(id))
		if group != r.groupOf(r.rows.at(r.ids[start])) {
			start = i
		}
		turn := i - start
		if turn >= n {
			continue
		}
		if group == lastGroup {
			turn += n
		}
		candidates = append(candidates, candidate{i, turn})
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return a.turn - b.turn })
	candidates = candidates[:min(n, len(candidates))]
	slices.SortFunc(candidates, func(a, b candidate) int { return a.index - b.index })

	top := make([]*row, len(candidates))
	for i, c := range candidates {
		top[i] = r.rows.at(r.ids[c.index])
	}
	return top
}

// sum returns the money on one side of a row. It is not valid if that side has only amounts that could not be read.
func (r *Ranking) sum(x *row, side int) money.Amount {
	if r.options.Amounts && x.payments[side] == 0 {
		return money.Whole(0)
	}
	return x.sums[side]
}

func (r *Ranking) currency(x *row) string { return r.rows.currencies.names[x.currency] }
