package patterns

import (
	"iter"
	"slices"

	"paygraph/internal/decode/money"
)

// A purse is what an account has received and sent in one currency. It fills one cache line.
type purse struct {
	currency currency
	payments [2]int32 // on each side
	total    [2]money.Amount
}

func (p *purse) isEmpty() bool { return p.payments[in]+p.payments[out] == 0 }

// purses are those of all accounts. Most accounts have one.
type purses struct {
	first  []purse // by account; empty only if the account has no other
	others map[accountID][]purse
}

// of yields the purses of an account.
func (ps *purses) of(a accountID) iter.Seq[*purse] {
	return func(yield func(*purse) bool) {
		if int(a) >= len(ps.first) || ps.first[a].isEmpty() || !yield(&ps.first[a]) {
			return
		}
		others := ps.others[a]
		for i := range others {
			if !yield(&others[i]) {
				return
			}
		}
	}
}

// find returns the purse of an account in a currency, or nil if it has none.
func (ps *purses) find(a accountID, c currency) *purse {
	for p := range ps.of(a) {
		if p.currency == c {
			return p
		}
	}
	return nil
}

// add adds a valid amount to one side of an account.
func (ps *purses) add(a accountID, d direction, w *worth) {
	p := ps.find(a, w.currency)
	if p == nil {
		p = ps.open(a, w.currency)
	}
	p.payments[d]++
	p.total[d] = p.total[d].Add(w.amount)
}

func (ps *purses) open(a accountID, c currency) *purse {
	extendTo(&ps.first, int(a))
	if ps.first[a].isEmpty() {
		ps.first[a] = purse{currency: c}
		return &ps.first[a]
	}
	if ps.others == nil {
		ps.others = map[accountID][]purse{}
	}
	ps.others[a] = append(ps.others[a], purse{currency: c})
	others := ps.others[a]
	return &others[len(others)-1]
}

// remove takes away an amount that was added. The account's last purse takes the place of one that is then empty.
func (ps *purses) remove(a accountID, d direction, w *worth) {
	p := ps.find(a, w.currency)
	p.payments[d]--
	p.total[d] = p.total[d].Sub(w.amount)
	if !p.isEmpty() || len(ps.others[a]) == 0 {
		return
	}
	others := ps.others[a]
	last := len(others) - 1
	*p = others[last]
	ps.others[a] = slices.Delete(others, last, last+1)
	if last == 0 {
		delete(ps.others, a)
	}
}

// sums returns the money on one side of an account. Its decimals do not depend on payments that have expired.
func (ps *purses) sums(a accountID, d direction) (sums money.Sums) {
	for p := range ps.of(a) {
		if p.payments[d] > 0 {
			sums.Add(p.total[d].Trimmed(), p.currency.String())
		}
	}
	return sums
}
