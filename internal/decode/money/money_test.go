package money_test

import (
	"regexp"
	"testing"

	"paygraph/internal/decode/money"
)

func TestAmounts(t *testing.T) {
	for comma, cases := range map[bool]map[string]string{
		false: {
			// Signs and currencies.
			"- $1,234.50": "1234.50", "+ $5.00": "5.00", "(1,000)": "1000", "250.00-": "250.00", "−3": "3",
			"USD 12.00": "12.00", "12.00 EUR": "12.00", "R$ 9": "9", "0.5 BTC": "0.5",

			// Points and groups.
			"12.5": "12.5", ".5": "0.5", "7.": "7", "1.234": "1.234",
			"₹12,34,567.10": "1234567.10", "1'234.5": "1234.5", "1\u202f234": "1234",

			// Large and small.
			"123456789012345678901234567890": "123456789012345678901234567890",
			"1e+21":                          "1000000000000000000000", "1.5E-3": "0.0015",

			// Not amounts.
			"": "", "$": "", ".": "", "1.2.3": "", "12-34": "", "1e999": "", "NaN": "", "0x10": "",
			"1,23": "", "0,123": "", "1.234,50": "", "1,2345": "", "1,,234": "", ",1,234": "",
			"5k": "", "50¢": "", "5 MIL": "",
		},
		true: {
			"1.234,50": "1234.50", "12,5 €": "12.5", "1 234,5": "1234.5", "1.234": "1234",
			"12.5": "", "1,234.50": "",
		},
	} {
		for text, want := range cases {
			if got := string(money.Append([]byte("x"), []byte(text), comma)); got != "x"+want {
				t.Errorf("%q, with comma %t: got %q, want %q", text, comma, got[1:], want)
			}
		}
	}
}

func FuzzAmount(f *testing.F) {
	f.Add("- $1,234.50", false)
	f.Add("1.234,5e2", true)
	canonical := regexp.MustCompile(`^(\d{1,97}(\.\d+)?)?$`)
	f.Fuzz(func(t *testing.T, text string, comma bool) {
		digits := money.Append(nil, []byte(text), comma)
		if !canonical.Match(digits) || money.Value(digits).Valid != (len(digits) > 0) {
			t.Errorf("%q gave %q", text, digits)
		}
	})
}
