package patterns

import (
	"cmp"

	"github.com/shopspring/decimal"

	"paygraph/internal/decode/money"
	"paygraph/internal/query"
	"paygraph/internal/text"
)

const (
	// MaxLooks is how many payments one search may look at.
	// Several between the same two accounts mostly count as one.
	MaxLooks = 10_000

	// maxEvidence is how many payments a finding shows.
	maxEvidence = 100
)

// A search is one try of one rule, after a payment from actor to target.
type search struct {
	window
	amounts bool // the payments have them

	actor, target accountID
	tried         pair  // from actor to target; its value is also the ref of the payment that is tried
	looks         int   // how many payments it has looked at
	hops          []hop // scratch space for shortestChain
}

// look counts a payment that is looked at, and reports whether the search may go on.
func (s *search) look() bool {
	s.looks++
	return s.looks <= MaxLooks
}

func (s *search) label(a accountID) string { return query.Label(s.name(a)) }

// volume returns "3 payments (750.00)" for one side of an account, without the sum if the payments have no amounts.
func (s *search) volume(a accountID, d direction) string {
	count := text.Count(s.payments(a, d), "payment")
	if !s.amounts {
		return count
	}
	return count + query.Worth(totalText(s.total(a, d)))
}

// totalText writes a running total. Its decimals must not depend on payments that have expired,
// so it has none, two, or as many more as it needs.
func totalText(sum decimal.Decimal) string {
	if !sum.IsInteger() && sum.Shift(2).IsInteger() {
		return sum.StringFixed(2)
	}
	return sum.String()
}

func (w *window) evidence(p payment) query.Evidence {
	e := query.Evidence{Line: p.line, Time: p.time, Actor: w.name(p.from), Target: w.name(p.to)}
	if p.detail != nil {
		e.Place = p.place.String()
	}
	if p.priced() {
		e.Amount = money.Text(p.amount.Decimal)
	}
	return e
}

func byLine(a, b payment) int { return cmp.Compare(a.line, b.line) }
