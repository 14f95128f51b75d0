package query

import (
	"paygraph/engine"
	"paygraph/internal/decode/money"
)

// A Graph is the payments in the window of a moment, summed up for each payer and payee. Its names are never shortened.
type Graph struct {
	Clock   engine.Time
	Users   []string // sorted
	Flows   []Flow   // by actor, and then by target
	Partial bool     // as in [User]
	Priced  bool     // the input has amounts
}

// A Flow is all the payments of one user to another.
type Flow struct {
	Actor, Target string
	Count         int
	First, Last   engine.Time
	Amount        money.Sums
}

// Add adds a payment.
func (f *Flow) Add(t engine.Time, amount money.Amount, currency string) {
	if f.Count == 0 {
		f.First = t
		f.Last = t
	}
	f.Count++
	f.First = min(f.First, t)
	f.Last = max(f.Last, t)
	f.Amount.Add(amount, currency)
}
