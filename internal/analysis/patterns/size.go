package patterns

import (
	"math"
	"slices"
)

// A size is an amount, roughly, in four bytes. Two sizes nearly always tell whether their amounts agree,
// so that a search seldom has to fetch those.
type size struct {
	currency uint16 // its number in window.currencies, from 1; zero if the size tells nothing
	level    int16  // the logarithm of the amount
}

const (
	levelsThatAgree = 64 // from 100% to 125%
	sizeError       = 1  // in the levels between two sizes, from their rounding
	maxCurrencies   = 256
)

var levelsInALogarithm = levelsThatAgree / math.Log(1.25)

// sizeOf returns the size of a valid amount. That of zero tells nothing, nor does an astronomical one.
func (w *window) sizeOf(worth *worth) size {
	level := math.Floor(math.Log(worth.amount.Float64()) * levelsInALogarithm)
	if math.Abs(level) > math.MaxInt16 {
		return size{}
	}
	i := slices.Index(w.currencies, worth.currency)
	if i < 0 && len(w.currencies) < maxCurrencies {
		i = len(w.currencies)
		w.currencies = append(w.currencies, worth.currency)
	}
	return size{currency: uint16(i + 1), level: int16(level)}
}

func (s size) levelsTo(other size) int {
	levels := int(s.level) - int(other.level)
	return max(levels, -levels)
}

// isFarFrom reports whether two amounts are sure not to agree.
func (s size) isFarFrom(other size) bool {
	return s.levelsTo(other) > levelsThatAgree+sizeError && s.currency == other.currency && s.currency != 0
}

// isNear reports whether two amounts are sure to agree.
func (s size) isNear(other size) bool {
	return s.currency != 0 && other.currency != 0 &&
		(s.currency != other.currency || s.levelsTo(other) < levelsThatAgree-sizeError)
}

// A sizeRange is the least and the greatest of some sizes. It tells nothing unless they are of one currency.
type sizeRange struct{ least, most size }

func sizesOf(steps []step) sizeRange {
	r := sizeRange{least: steps[0].size, most: steps[0].size}
	for i := range steps {
		s := steps[i].size
		if s.currency != r.least.currency {
			return sizeRange{}
		}
		r.least.level = min(r.least.level, s.level)
		r.most.level = max(r.most.level, s.level)
	}
	return r
}

// isFarFrom reports whether an amount is sure to agree with none in the range.
func (r sizeRange) isFarFrom(s size) bool {
	nearest := r.least
	nearest.level = min(max(s.level, r.least.level), r.most.level)
	return nearest.isFarFrom(s)
}

// agree is [worth.agrees], for two payments.
func (w *window) agree(a, b hop) bool {
	return !a.size.isFarFrom(b.size) && (a.size.isNear(b.size) || w.worth(a.ref).agrees(w.worth(b.ref)))
}
