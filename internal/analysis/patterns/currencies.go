package patterns

import "math"

// A currencyNumber stands for a currency while the window has a payment in it. Zero stands for none.
type currencyNumber uint16

// currencyNumbers gives them out. It takes back those of expired payments, since a payment without a number
// makes a search longer, and a cut must not depend on what has left the window.
type currencyNumbers struct {
	byCurrency map[currency]currencyNumber
	all        []numberedCurrency // from number 1
	free       []currencyNumber
	last       currencyNumber // that was taken
}

type numberedCurrency struct {
	currency currency
	payments int
}

func (cs *currencyNumbers) at(n currencyNumber) *numberedCurrency { return &cs.all[n-1] }

// take returns the number for one more payment in a currency. It is zero if all numbers are in use.
func (cs *currencyNumbers) take(c currency) currencyNumber {
	if cs.last == 0 || cs.at(cs.last).currency != c {
		cs.last = cs.numberOf(c)
	}
	if cs.last != 0 {
		cs.at(cs.last).payments++
	}
	return cs.last
}

func (cs *currencyNumbers) numberOf(c currency) currencyNumber {
	n, isKnown := cs.byCurrency[c]
	switch {
	case isKnown:
		return n
	case len(cs.free) > 0:
		n = cs.free[len(cs.free)-1]
		cs.free = cs.free[:len(cs.free)-1]
	case len(cs.all) < math.MaxUint16:
		cs.all = append(cs.all, numberedCurrency{})
		n = currencyNumber(len(cs.all))
	default:
		return 0
	}
	cs.at(n).currency = c
	cs.byCurrency[c] = n
	return n
}

// release undoes [currencyNumbers.take].
func (cs *currencyNumbers) release(n currencyNumber) {
	if n == 0 {
		return
	}
	c := cs.at(n)
	c.payments--
	if c.payments == 0 {
		delete(cs.byCurrency, c.currency)
		cs.free = append(cs.free, n)
		cs.last = 0
	}
}
