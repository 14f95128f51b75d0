package donors

import (
	"bytes"
	"strconv"
)

// cents is an exact amount of money.
type cents int64

const (
	maxDigits       = 12   // of an amount's dollars
	maxTotal  cents = 9e18 // one more amount still fits
)

// number reads up to maxDigits digits. No digits at all are zero.
func number(digits []byte) (n int64, ok bool) {
	for _, c := range digits {
		if c-'0' > 9 {
			return 0, false
		}
		n = n*10 + int64(c-'0')
	}
	return n, len(digits) <= maxDigits
}

// parseCents reads 40, -40.5 or .50. It refuses a fraction of a cent.
func parseCents(s []byte) (cents, bool) {
	sign := cents(1)
	if len(s) > 0 && (s[0] == '-' || s[0] == '+') {
		if s[0] == '-' {
			sign = -1
		}
		s = s[1:]
	}
	whole, fraction, _ := bytes.Cut(s, []byte{'.'})
	padded := [2]byte{'0', '0'}
	beyondCents := fraction[copy(padded[:], fraction):]
	dollars, okDollars := number(whole)
	rest, okRest := number(padded[:])
	hasDigits := len(whole)+len(fraction) > 0
	wholeCents := len(bytes.TrimLeft(beyondCents, "0")) == 0
	return sign * cents(100*dollars+rest), okDollars && okRest && hasDigits && wholeCents
}

// dollars rounds to the nearest, with .50 going up: 2.50 is 3, and -2.50 is -2.
func (c cents) dollars() int64 {
	c += 50
	if c < 0 {
		c -= 99 // since division rounds towards zero
	}
	return int64(c / 100)
}

// append writes the amount, with its cents only if it has some.
func (c cents) append(buf []byte) []byte {
	if c < 0 {
		buf = append(buf, '-')
		c = -c
	}
	buf = strconv.AppendInt(buf, int64(c/100), 10)
	c %= 100
	if c != 0 {
		buf = append(buf, '.', '0'+byte(c/10), '0'+byte(c%10))
	}
	return buf
}
