package patterns

import (
	"unique"

	"paygraph/internal/decode/money"
)

// A currency is the name of one, in a form that is small and quick to compare. The zero value stands for none.
type currency struct{ name unique.Handle[string] }

func currencyOf(name string) currency {
	if name == "" {
		return currency{}
	}
	return currency{unique.Make(name)}
}

func (c currency) String() string {
	if c == (currency{}) {
		return ""
	}
	return c.name.Value()
}

// A worth is the amount of a payment, and its currency. It may have either without the other.
type worth struct {
	amount   money.Amount
	currency currency
}

func (w worth) isZero() bool { return w.amount.Valid() && w.amount.Sign() == 0 }

// isIn reports whether there is an amount, and of that currency.
func (w worth) isIn(c currency) bool { return w.amount.Valid() && w.currency == c }

// agrees reports whether two payments may be the same money. Neither may be zero, and if they can be compared,
// the later must be 80% to 125% of the earlier. That is the same as the earlier being so of the later.
func (w worth) agrees(other worth) bool {
	if w.isZero() || other.isZero() {
		return false
	}
	if !w.amount.Valid() || !other.isIn(w.currency) {
		return true
	}
	less, more := w.amount, other.amount
	if less.Cmp(more) > 0 {
		less, more = more, less
	}
	return more.Times(4).Cmp(less.Times(5)) <= 0
}
