package times

import (
	"fmt"
	"math"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"paygraph/engine"
	"paygraph/internal/text"
)

// Units are the values of --time-unit.
var Units = []string{"ns", "us", "ms", "s", "m", "h", "d", Excel}

// Excel is the unit of a spreadsheet's serial dates: days since the end of 1899, by the local clock.
const Excel = "excel"

func unitOf(name string) (time.Duration, error) {
	if name == Excel {
		name = "d"
	}
	if !slices.Contains(Units, name) {
		return 0, fmt.Errorf("--time-unit must be one of %s", strings.Join(Units, ", "))
	}
	return text.ParseDuration("1" + name)
}

// decimal matches numbers such as -3, 1.5 and 1.46E9. The limits keep exact arithmetic on them cheap.
var decimal = regexp.MustCompile(`^-?\d{1,30}([.,]\d{1,40})?([eE][+-]?\d{1,2})?$`)

func isNumber(text []byte) bool {
	n := digitsAt(text)
	if n > 0 {
		rest := afterFraction(text[n:])
		if len(rest) == 0 {
			return true
		}
		if rest[0] != 'e' && rest[0] != 'E' {
			return false // most dates end here, which spares them the regular expression
		}
	}
	return decimal.Match(text)
}

// number reads a count of the parser's unit since 1970. Without a unit, the size of the number must show it.
func (p *Parser) number(text []byte) (engine.Time, bool) {
	const mostDigits = 19 // that fit a uint64
	digits := digitsAt(text)
	plain := digits > 0 && digits <= mostDigits && len(afterFraction(text[digits:])) == 0
	fractionMatters := digits < len(text) && p.unit > time.Second
	if !plain || fractionMatters {
		return p.exactNumber(string(text))
	}
	var n uint64
	for _, c := range text[:digits] {
		n = n*10 + uint64(c-'0')
	}
	switch {
	case p.unit == 0:
		return epoch(n)
	case p.unit < time.Second:
		return engine.Time(n / uint64(time.Second/p.unit)), true
	}
	return engine.Time(n) * engine.Time(p.unit/time.Second), n <= uint64(Max)
}

// exactNumber is number for one with a sign, an exponent, or a fraction that matters.
func (p *Parser) exactNumber(text string) (engine.Time, bool) {
	if !decimal.MatchString(text) {
		return 0, false
	}
	n, _ := new(big.Rat).SetString(strings.Replace(text, ",", ".", 1)) // the pattern has checked it
	if p.unit != 0 {
		n.Mul(n, big.NewRat(int64(p.unit), int64(time.Second)))
	}
	whole := new(big.Int).Div(n.Num(), n.Denom()) // rounds down
	if p.unit != 0 {
		return engine.Time(whole.Int64()), whole.IsInt64()
	}
	t, ok := epoch(whole.Uint64())
	return t, ok && whole.IsUint64()
}

// serialDate reads a spreadsheet's count of days, to the nearest second, since it is often saved with few decimals.
func serialDate(text []byte) (written, bool) {
	const (
		daysTo1970 = 25569
		firstDay   = 61 // March 1900; before it, spreadsheets disagree on a leap day
		tooLate    = 3e6
	)
	days, err := strconv.ParseFloat(strings.Replace(string(text), ",", ".", 1), 64)
	if err != nil || days < firstDay || days > tooLate {
		return written{}, false
	}
	return written{wall: int64(math.Round((days - daysTo1970) * 24 * 60 * 60))}, true
}

// IsSerialDate reports whether a value is the number that a spreadsheet has for a time from 1982 to 2064.
func IsSerialDate(value string) bool { return likelySerialDate.MatchString(value) }

var likelySerialDate = regexp.MustCompile(`^[3-5]\d{4}([.,]\d+)?$`)

// epoch takes a number for seconds, or milli-, micro- or nanoseconds, whichever makes it a time from 1973 to 2286.
// It refuses other numbers, which may be a spreadsheet's count of days, or a date such as 20160407 or 201604070333.
func epoch(n uint64) (engine.Time, bool) {
	const first, end = 1e8, 1e10
	looksLikeDate := n/1e10 == 20 // twelve digits that start with 20
	if looksLikeDate {
		return 0, false
	}
	for range 3 {
		if n >= end {
			n /= 1000
		}
	}
	return engine.Time(n), first <= n && n < end
}
