package query

import (
	"cmp"

	"paygraph/engine"
	"paygraph/internal/decode/money"
)

// RankedFindings is how many of the newest findings count towards [Moment.ByFindings].
const RankedFindings = 500

// A Suspect is a user whom findings name.
type Suspect struct {
	Name     string
	Findings int
	Last     engine.Time // the clock of the newest
	Largest  money.Sums  // the money in the largest; see [Finding.Money]
}

// Richer compares money for a sort that puts more first. It never compares two currencies: it goes by the feed's
// first, and between equals by the next.
func (m *Money) Richer(a, b money.Sums) int {
	for _, currency := range m.Currencies {
		if order := b.Of(currency).Cmp(a.Of(currency)); order != 0 {
			return order
		}
	}
	return 0
}

// MoreSuspect compares users for a sort that puts first the one with the larger finding, and then more findings.
func (m *Money) MoreSuspect(a, b Suspect) int {
	return cmp.Or(m.Richer(a.Largest, b.Largest), b.Findings-a.Findings, cmp.Compare(a.Name, b.Name))
}
