package money

import (
	"bytes"
	"regexp"
	"unicode"
	"unicode/utf8"

	"github.com/shopspring/decimal"
)

// maxDigits is more than the 78 of Ethereum's largest integer.
const maxDigits = 96

// marks are the characters before the decimals, and between thousands.
type marks struct{ point, group byte }

func marksOf(decimalComma bool) marks {
	if decimalComma {
		return marks{point: ',', group: '.'}
	}
	return marks{point: '.', group: ','}
}

func isDigit(c byte) bool { return c-'0' <= 9 }

// plainNumber reads the usual amount: a few digits, perhaps with a point, and nothing else.
func plainNumber(text []byte, point byte) Amount {
	if len(text) > smallDigits {
		return Amount{}
	}
	var a Amount
	hasPoint := false
	for i, c := range text {
		switch {
		case isDigit(c):
			a.units = 10*a.units + int64(c-'0')
			a.valid = true
		case c == point && !hasPoint:
			hasPoint = true
			a.decimals = uint8(len(text) - 1 - i)
		default:
			return Amount{}
		}
	}
	return a
}

// number reads figures that have no sign or unit beside them.
func number(text []byte, m marks) Amount {
	if bytes.ContainsAny(text, "eE") {
		return scientificNumber(string(bytes.Replace(text, []byte{m.point}, []byte{'.'}, 1)))
	}
	whole, decimals, _ := bytes.Cut(text, []byte{m.point})
	var room [maxDigits + 1]byte
	digits, ok := appendWhole(room[:0], whole, m.group)
	if !ok || !allDigits(decimals) || len(digits)+len(decimals) > maxDigits {
		return Amount{}
	}
	digits = append(digits, '.')
	digits = append(digits, decimals...)
	if len(digits) <= smallDigits {
		return plainNumber(digits, '.')
	}
	return fromDecimal(decimal.RequireFromString(string(digits)))
}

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
func appendWhole(buf, whole []byte, groupMark byte) ([]byte, bool) {
	if allDigits(whole) {
		return append(buf, whole...), true
	}
	for first := true; ; first = false {
		size := 0
		for size < len(whole) && isDigit(whole[size]) {
			size++
		}
		last := size == len(whole)
		if !isGroup(whole[:size], first, last) {
			return buf, false
		}
		buf = append(buf, whole[:size]...)
		if last {
			return buf, true
		}
		r, width := utf8.DecodeRune(whole[size:])
		separates := r == rune(groupMark) || r == '\'' || r == '’' || unicode.IsSpace(r)
		if !separates {
			return buf, false
		}
		whole = whole[size+width:]
	}
}

// isGroup reports whether some digits may be a group of a number: its first, its last, or one between.
func isGroup(digits []byte, first, last bool) bool {
	switch {
	case first:
		return 1 <= len(digits) && len(digits) <= 3 && digits[0] != '0'
	case last:
		return len(digits) == 3
	}
	return len(digits) == 2 || len(digits) == 3
}

var scientific = regexp.MustCompile(`^\d+(\.\d+)?[eE][-+]?\d{1,2}$`)

// scientificNumber reads 1e+21, as JavaScript and R write round amounts.
func scientificNumber(text string) Amount {
	if !scientific.MatchString(text) {
		return Amount{}
	}
	digits := decimal.RequireFromString(text).String()
	return number([]byte(digits), marksOf(false))
}
