package money

import "github.com/shopspring/decimal"

// Value returns the number that [Amount.String] has written.
func Value(digits []byte) decimal.NullDecimal {
	amount, err := decimal.NewFromString(string(digits))
	return decimal.NullDecimal{Decimal: amount, Valid: err == nil}
}

// Text returns an amount with as many decimals as it was written with.
func Text(amount decimal.Decimal) string { return amount.StringFixed(max(0, -amount.Exponent())) }

// Sum adds two amounts that [Amount.String] has written, of which either may be nothing.
func Sum(a, b string) string {
	x, _ := Parse([]byte(a), false)
	y, _ := Parse([]byte(b), false)
	return x.Add(y).String()
}
