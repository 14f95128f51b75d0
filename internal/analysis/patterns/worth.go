package patterns

import (
	"slices"

	"paygraph/internal/decode/money"
)

// A worth is the amount of a payment, and its currency. It may have either without the other.
type worth struct {
	amount   money.Amount
	currency string
}

func (w worth) isZero() bool { return w.amount.Valid() && w.amount.Sign() == 0 }

// isIn reports whether there is an amount, and of that currency.
func (w worth) isIn(currency string) bool { return w.amount.Valid() && w.currency == currency }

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

// A purse is what an account has received and sent in one currency.
type purse struct {
	currency string
	payments [2]int32 // on each side
	total    [2]money.Amount
}

// purses are those of one account.
type purses []purse

func (ps purses) index(currency string) int {
	for i := range ps {
		if ps[i].currency == currency {
			return i
		}
	}
	return -1
}

func (ps *purses) add(w worth, d direction) {
	i := ps.index(w.currency)
	if i < 0 {
		i = len(*ps)
		*ps = append(*ps, purse{currency: w.currency})
	}
	p := &(*ps)[i]
	p.payments[d]++
	p.total[d] = p.total[d].Add(w.amount)
}

func (ps *purses) remove(w worth, d direction) {
	i := ps.index(w.currency)
	p := &(*ps)[i]
	p.payments[d]--
	p.total[d] = p.total[d].Sub(w.amount)
	if p.payments[in]+p.payments[out] == 0 {
		*ps = slices.Delete(*ps, i, i+1)
	}
}

// sums returns the money on one side. Its decimals do not depend on payments that have expired.
func (ps purses) sums(d direction) (sums money.Sums) {
	for _, p := range ps {
		if p.payments[d] > 0 {
			sums.Add(p.total[d].Trimmed(), p.currency)
		}
	}
	return sums
}
