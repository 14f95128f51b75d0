package patterns

import "math"

// A roughAmount is an amount in four bytes. Two of them nearly always tell whether their amounts agree,
// so that a search seldom has to fetch those.
type roughAmount struct {
	currency currencyNumber // zero if the rough amount tells nothing
	level    int16          // the logarithm of the amount
}

const (
	levelsThatAgree = 64 // from 100% to 125%
	levelError      = 1  // between two rough amounts, from their rounding
)

var levelsPerLogUnit = levelsThatAgree / math.Log(1.25)

// roughly returns a valid amount roughly, and takes a number for its currency.
// The result tells nothing for zero, or for an astronomical amount.
func (w *window) roughly(worth *worth) roughAmount {
	level := math.Floor(math.Log(worth.amount.Float64()) * levelsPerLogUnit)
	if math.Abs(level) > math.MaxInt16 {
		return roughAmount{}
	}
	return roughAmount{currency: w.currencies.take(worth.currency), level: int16(level)}
}

func (a roughAmount) levelsTo(b roughAmount) int {
	levels := int(a.level) - int(b.level)
	return max(levels, -levels)
}

func (a roughAmount) surelyDisagrees(b roughAmount) bool {
	return a.levelsTo(b) > levelsThatAgree+levelError && a.currency == b.currency && a.currency != 0
}

func (a roughAmount) surelyAgrees(b roughAmount) bool {
	if a.currency == 0 || b.currency == 0 {
		return false
	}
	return a.currency != b.currency || a.levelsTo(b) < levelsThatAgree-levelError
}

// A roughRange is the least and the greatest of some amounts. It tells nothing unless they are of one currency.
type roughRange struct{ least, most roughAmount }

func rangeOf(steps []step) roughRange {
	r := roughRange{least: steps[0].rough, most: steps[0].rough}
	for i := range steps {
		a := steps[i].rough
		if a.currency != r.least.currency {
			return roughRange{}
		}
		r.least.level = min(r.least.level, a.level)
		r.most.level = max(r.most.level, a.level)
	}
	return r
}

// surelyDisagrees reports whether an amount is sure to agree with none in the range.
func (r roughRange) surelyDisagrees(a roughAmount) bool {
	nearest := r.least
	nearest.level = min(max(a.level, r.least.level), r.most.level)
	return nearest.surelyDisagrees(a)
}

// agree is [worth.agrees], for two payments.
func (w *window) agree(a, b hop) bool {
	if a.rough.surelyDisagrees(b.rough) {
		return false
	}
	return a.rough.surelyAgrees(b.rough) || w.worth(a.ref).agrees(w.worth(b.ref))
}
