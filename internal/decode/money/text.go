package money

import (
	"strconv"
	"strings"

	"github.com/shopspring/decimal"

	"paygraph/internal/text"
)

// String returns the amount for programs: "-1234.50", with the decimals that it was written with. It is "" if the
// amount is not valid.
func (a Amount) String() string { return string(a.Append(nil)) }

// Append appends [Amount.String] to buf.
func (a Amount) Append(buf []byte) []byte {
	switch {
	case !a.valid:
		return buf
	case a.large != nil:
		return append(buf, a.large.StringFixed(-a.large.Exponent())...)
	case a.units < 0:
		return a.Neg().Append(append(buf, '-'))
	}
	one := powersOfTen[a.decimals]
	buf = strconv.AppendInt(buf, a.units/one, 10)
	if a.decimals == 0 {
		return buf
	}
	// With a 1 before them the decimals keep their leading zeros. The point then takes its place.
	point := len(buf)
	buf = strconv.AppendInt(buf, one+a.units%one, 10)
	buf[point] = '.'
	return buf
}

// MarshalText implements [encoding.TextMarshaler].
func (a Amount) MarshalText() ([]byte, error) { return a.Append(nil), nil }

// UnmarshalText reads what [Amount.MarshalText] has written.
func (a *Amount) UnmarshalText(digits []byte) error {
	*a = plainNumber(digits, '.')
	if a.valid || len(digits) == 0 {
		return nil
	}
	d, err := decimal.NewFromString(string(digits))
	if err != nil {
		return err
	}
	*a = fromDecimal(d)
	return nil
}

// GobEncode implements [encoding/gob.GobEncoder].
func (a Amount) GobEncode() ([]byte, error) { return a.MarshalText() }

// GobDecode implements [encoding/gob.GobDecoder].
func (a *Amount) GobDecode(digits []byte) error { return a.UnmarshalText(digits) }

// In returns the amount for people: "1,234.50 EUR", or "1,234.50" if the currency is empty. It has two decimals,
// or as many more as it needs. It is "" if the amount is not valid.
func (a Amount) In(currency string) string {
	if !a.valid {
		return ""
	}
	whole, decimals, _ := strings.Cut(a.Abs().String(), ".")
	for at := len(whole) - 3; at > 0; at -= 3 {
		whole = whole[:at] + "," + whole[at:]
	}
	if a.Sign() < 0 {
		whole = "-" + whole
	}
	decimals = strings.TrimRight(decimals, "0")
	for len(decimals) < 2 {
		decimals += "0"
	}
	if currency == "" {
		return whole + "." + decimals
	}
	return whole + "." + decimals + " " + Label(currency)
}

// Label returns a currency, which may be any text of the input, for use among words.
func Label(currency string) string { return text.Printable(text.Clip(currency, 24)) }
