package money

import (
	"slices"
	"strings"

	"paygraph/internal/text"
)

// A Sum is an amount of one currency. Programs read it as JSON, so names may be added but must not change.
type Sum struct {
	Amount   Amount `json:"amount"`
	Currency string `json:"currency,omitempty"`
}

// Sums are money of any currencies, with one sum for each, in the order of their names.
type Sums []Sum

// Add adds an amount to the sum of its currency. One that is not valid adds nothing.
func (s *Sums) Add(amount Amount, currency string) {
	if !amount.valid {
		return
	}
	i, found := slices.BinarySearchFunc(*s, currency, func(sum Sum, currency string) int {
		return strings.Compare(sum.Currency, currency)
	})
	if !found {
		*s = slices.Insert(*s, i, Sum{Currency: currency})
	}
	(*s)[i].Amount = (*s)[i].Amount.Add(amount)
}

// AddAll adds each of some other sums.
func (s *Sums) AddAll(others Sums) {
	for _, sum := range others {
		s.Add(sum.Amount, sum.Currency)
	}
}

// Of returns the sum of one currency, which is not valid if there is none.
func (s Sums) Of(currency string) Amount {
	if i := slices.IndexFunc(s, func(sum Sum) bool { return sum.Currency == currency }); i >= 0 {
		return s[i].Amount
	}
	return Amount{}
}

// Single returns the sum if there is exactly one, and else the zero value.
func (s Sums) Single() Sum {
	if len(s) != 1 {
		return Sum{}
	}
	return s[0]
}

// Each returns each sum for people.
func (s Sums) Each() []string {
	words := make([]string, len(s))
	for i, sum := range s {
		words[i] = sum.Amount.In(sum.Currency)
	}
	return words
}

// String returns the first few sums for people, as in "1,200.00 JPY, 5.00 USD". It is "" if there is none.
func (s Sums) String() string {
	const most = 4
	if len(s) <= most {
		return strings.Join(s.Each(), ", ")
	}
	return s[:most-1].String() + " and " + text.Number(len(s)-(most-1)) + " other currencies"
}
