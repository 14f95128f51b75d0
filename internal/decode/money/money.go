// Package money reads amounts as people and programs write them. No amount passes through floating point.
package money

import (
	"bytes"
	"regexp"
	"unicode"

	"github.com/shopspring/decimal"
)

// maxDigits is more than the 78 of Ethereum's largest integer.
const maxDigits = 96

// Append appends an amount to buf as digits, perhaps with a decimal point. It drops the sign, a currency and the
// separators of thousands. If the text is not an amount it appends nothing. With comma set, a comma marks the decimals.
func Append(buf, text []byte, comma bool) []byte {
	point, group := byte('.'), byte(',')
	if comma {
		point, group = group, point
	}
	if len(text) == 0 || !isDigit(text[0]) || !isDigit(text[len(text)-1]) {
		text = trimCurrency(text)
	}
	if len(text) > 2*maxDigits {
		return buf
	}
	whole, decimals, hasPoint := bytes.Cut(text, []byte{point})
	if bytes.ContainsAny(text, "eE") {
		return appendScientific(buf, bytes.Replace(text, []byte{point}, []byte{'.'}, 1))
	}
	out, ok := appendWhole(buf, whole, group)
	empty := len(whole)+len(decimals) == 0
	tooLong := len(out)-len(buf)+len(decimals) > maxDigits
	if !ok || !allDigits(decimals) || empty || tooLong {
		return buf
	}
	if len(whole) == 0 {
		out = append(out, '0')
	}
	if hasPoint && len(decimals) > 0 {
		out = append(append(out, '.'), decimals...)
	}
	return out
}

func isDigit(c byte) bool { return c-'0' <= 9 }

func allDigits(text []byte) bool {
	for _, c := range text {
		if !isDigit(c) {
			return false
		}
	}
	return true
}

// appendWhole appends the digits before the point. Their groups must be thousands, or India's
// lakhs, so that 1,23 with the wrong mark for decimals is no amount rather than a wrong one.
func appendWhole(buf, whole []byte, group byte) ([]byte, bool) {
	if allDigits(whole) {
		return append(buf, whole...), true
	}
	separators := 0
	groups := bytes.FieldsFunc(whole, func(r rune) bool {
		separates := r == rune(group) || r == '\'' || r == '’' || unicode.IsSpace(r)
		if separates {
			separators++
		}
		return separates
	})
	for i, digits := range groups {
		if !allDigits(digits) || !isGroup(digits, i == 0, i == len(groups)-1) {
			return buf, false
		}
		buf = append(buf, digits...)
	}
	return buf, len(groups) > 1 && separators == len(groups)-1
}

// isGroup reports whether some digits may be a group of a number: its first, its last, or one between.
func isGroup(digits []byte, first, last bool) bool {
	switch {
	case first:
		return !last && len(digits) <= 3 && digits[0] != '0'
	case last:
		return len(digits) == 3
	}
	return len(digits) == 2 || len(digits) == 3
}

var scientific = regexp.MustCompile(`^\d+(?:\.\d+)?[eE]([-+]?\d{1,2})$`)

// appendScientific is for 1e+21, as JavaScript and R write round amounts.
func appendScientific(buf, text []byte) []byte {
	if !scientific.Match(text) {
		return buf
	}
	amount, err := decimal.NewFromString(string(text))
	if digits := amount.String(); err == nil && len(digits) <= maxDigits {
		return append(buf, digits...)
	}
	return buf
}

// Value returns an amount that [Append] has written. The result is not valid if Append wrote nothing.
func Value(digits []byte) decimal.NullDecimal {
	amount, err := decimal.NewFromString(string(digits))
	return decimal.NullDecimal{Decimal: amount, Valid: err == nil}
}

// Text returns an amount with as many decimals as it was written with. A sum has the most that any of its parts had.
func Text(amount decimal.Decimal) string { return amount.StringFixed(max(0, -amount.Exponent())) }

// Sum adds two amounts that [Append] has written, of which either may be nothing.
func Sum(a, b string) string {
	if a == "" || b == "" {
		return a + b
	}
	return Text(Value([]byte(a)).Decimal.Add(Value([]byte(b)).Decimal))
}
