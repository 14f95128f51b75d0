// Package money reads amounts as people and programs write them, and reckons with them exactly.
package money

import (
	"cmp"
	"math"
	"math/bits"

	"github.com/shopspring/decimal"
)

// An Amount is an exact decimal number. The zero value stands for one that is missing or unreadable: it is not
// [Amount.Valid], and counts as 0 in arithmetic.
//
// Up to 18 digits it is a scaled integer, and nothing that is done with it allocates.
type Amount struct {
	units    int64            // of its last decimal; never math.MinInt64
	large    *decimal.Decimal // the whole number, if it does not fit units
	decimals uint8            // at most smallDigits
	valid    bool
}

// smallDigits is how many digits always fit an int64.
const smallDigits = 18

var powersOfTen = [smallDigits + 1]int64{
	1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18,
}

// Whole returns an amount without decimals.
func Whole(n int) Amount { return Amount{units: int64(n), valid: true} }

// Nearest returns the amount with the fewest digits whose [Amount.Float64] is f.
func Nearest(f float64) Amount { return fromDecimal(decimal.NewFromFloat(f)) }

func fromDecimal(d decimal.Decimal) Amount {
	if d.Exponent() > 0 {
		d = decimal.NewFromBigInt(d.BigInt(), 0)
	}
	units := d.Coefficient()
	if units.BitLen() < 64 && -d.Exponent() <= smallDigits {
		return Amount{units: units.Int64(), decimals: uint8(-d.Exponent()), valid: true}
	}
	return Amount{large: &d, valid: true}
}

func (a Amount) decimal() decimal.Decimal {
	if a.large != nil {
		return *a.large
	}
	return decimal.New(a.units, -int32(a.decimals))
}

// Valid reports whether there is an amount.
func (a Amount) Valid() bool { return a.valid }

// Decimals returns how many the amount was written with.
func (a Amount) Decimals() int {
	if a.large != nil {
		return -int(a.large.Exponent())
	}
	return int(a.decimals)
}

// Sign returns -1, 0 or 1.
func (a Amount) Sign() int {
	if a.large != nil {
		return a.large.Sign()
	}
	return cmp.Compare(a.units, 0)
}

// Neg returns the amount with the other sign.
func (a Amount) Neg() Amount {
	if a.large != nil {
		return fromDecimal(a.large.Neg())
	}
	a.units = -a.units
	return a
}

// Abs returns the amount without its sign.
func (a Amount) Abs() Amount {
	if a.Sign() < 0 {
		return a.Neg()
	}
	return a
}

// Cmp returns -1, 0 or 1, as a is less than, equal to or more than b.
func (a Amount) Cmp(b Amount) int {
	x, y, fit := aligned(a, b)
	if !fit {
		return a.decimal().Cmp(b.decimal())
	}
	return cmp.Compare(x, y)
}

// Equal reports whether two amounts are the same number, or are both missing.
func (a Amount) Equal(b Amount) bool { return a.valid == b.valid && a.Cmp(b) == 0 }

// Add returns a + b, with as many decimals as the one that has more. It is valid if either is.
func (a Amount) Add(b Amount) Amount {
	x, y, fit := aligned(a, b)
	sum := x + y
	overflows := (sum > x) != (y > 0) || sum == math.MinInt64
	if !fit || overflows {
		return fromDecimal(a.decimal().Add(b.decimal()))
	}
	return Amount{units: sum, decimals: max(a.decimals, b.decimals), valid: a.valid || b.valid}
}

// Sub returns a - b. A large result drops its trailing zeros, so that a running total is small again
// once an amount with many decimals has left it.
func (a Amount) Sub(b Amount) Amount {
	difference := a.Add(b.Neg())
	if difference.large != nil {
		return difference.Trimmed()
	}
	return difference
}

// Trimmed returns the amount without zeros at the end of its decimals.
func (a Amount) Trimmed() Amount {
	if a.large != nil {
		return fromDecimal(decimal.RequireFromString(a.large.String()))
	}
	for a.decimals > 0 && a.units%10 == 0 {
		a.units /= 10
		a.decimals--
	}
	return a
}

// Times returns n times the amount, for an n that is not negative.
func (a Amount) Times(n int64) Amount {
	product, fits := multiply(a.units, n)
	if a.large != nil || !fits {
		return fromDecimal(a.decimal().Mul(decimal.NewFromInt(n)))
	}
	a.units = product
	return a
}

// aligned returns two amounts in the same units, if both fit an int64 that way.
func aligned(a, b Amount) (x, y int64, fit bool) {
	x, y = a.units, b.units
	switch {
	case a.large != nil || b.large != nil:
		fit = false
	case a.decimals < b.decimals:
		x, fit = multiply(x, powersOfTen[b.decimals-a.decimals])
	case a.decimals > b.decimals:
		y, fit = multiply(y, powersOfTen[a.decimals-b.decimals])
	default:
		fit = true
	}
	return x, y, fit
}

func multiply(units, n int64) (product int64, fits bool) {
	high, low := bits.Mul64(uint64(max(units, -units)), uint64(n))
	return units * n, high == 0 && low <= math.MaxInt64
}

// Float64 returns the nearest float, for a chart or a metric.
func (a Amount) Float64() float64 {
	const exactInAFloat = 1 << 53
	if a.large != nil || max(a.units, -a.units) > exactInAFloat {
		return a.decimal().InexactFloat64()
	}
	return float64(a.units) / float64(powersOfTen[a.decimals])
}
