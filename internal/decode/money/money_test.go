package money_test

import (
	"math/big"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"paygraph/internal/decode/money"
)

func parse(text string) money.Amount {
	amount, _ := money.Parse([]byte(text), false)
	return amount
}

func TestAmountsAreReadWithTheirSignAndUnit(t *testing.T) {
	for comma, cases := range map[bool]map[string]string{
		false: {
			// Signs.
			"- $1,234.50": "-1234.50 $", "+ $5.00": "5.00 $", "$-5": "-5 $", "(1,000)": "-1000", "250.00-": "-250.00",
			"−3": "-3", "12.00 DR": "-12.00", "12.00Cr": "12.00", "(€5)": "-5 €", "5 USD Dr.": "-5 USD",
			"-5 CR": "", "(5": "", "5 (USD)": "",

			// Units.
			"USD 12.00": "12.00 USD", "12.00 EUR": "12.00 EUR", "R$ 9": "9 R$", "0.5 USDT": "0.5 USDT", "5zł": "5 zł",
			"Rs.100": "100 Rs", "$.50": "0.50 $", "$5 CAD": "5 CAD", "K5": "5 K", "S/ 5": "5 S/", "500円": "500 円",
			"Fr. 100.-": "100 Fr", "\u200f5 ₪": "5 ₪", " 7 ": "7", "USD 5 EUR": "",

			// Points and groups.
			"12.5": "12.5", ".5": "0.5", "7.": "7", "1.234": "1.234",
			"₹12,34,567.10": "1234567.10 ₹", "1'234.5": "1234.5", "1\u202f234": "1234",

			// Large and small.
			"123456789012345678901234567890": "123456789012345678901234567890",
			"0.000000000000000000010":        "0.000000000000000000010",
			"1e+21":                          "1000000000000000000000", "-1.5E-3": "-0.0015",

			// Not amounts.
			"": "", "$": "", ".": "", "1.2.3": "", "12-34": "", "1e999": "", "1e99": "", "NaN": "", "0x10": "",
			"1,23": "", "0,123": "", "1.234,50": "", "1,2345": "", "1,,234": "", ",1,234": "", "B9A=": "", "5%": "",
			"5k": "", "50¢": "", "5 MIL": "", "$5M": "", "5k€": "", "5 million USD": "", "5万円": "", "50p": "",
		},
		true: {
			"1.234,50": "1234.50", "12,5 €": "12.5 €", "1 234,5": "1234.5", "1.234": "1234", "100,- kr.": "100 kr",
			"12.5": "", "1,234.50": "", "3 Mio. €": "",
		},
	} {
		for text, want := range cases {
			amount, unit := money.Parse([]byte(text), comma)
			got := strings.TrimSpace(amount.String() + " " + string(unit))
			if got != want {
				t.Errorf("%q, with comma %t: got %q, want %q", text, comma, got, want)
			}
		}
	}
}

func TestAnOrdinaryAmountCostsNoAllocation(t *testing.T) {
	for _, text := range []string{"12.50", "- $1,234.50", "(1 200 kr)", "5 USD DR", "AdTA"} {
		written := []byte(text)
		allocations := testing.AllocsPerRun(10, func() {
			amount, _ := money.Parse(written, false)
			amount.Abs().Add(money.Whole(3)).Sub(amount).Times(5).Cmp(amount)
		})
		if allocations > 0 {
			t.Errorf("%q: %v allocations", text, allocations)
		}
	}
}

func exactly(t *testing.T, a money.Amount) *big.Rat {
	r, ok := new(big.Rat).SetString(a.String())
	if !ok {
		t.Fatalf("%q is no number", a)
	}
	return r
}

// The sizes lie around that of an int64, where the arithmetic changes its ways.
func TestArithmeticIsThatOfFractions(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 0))
	random := func() money.Amount {
		digits := big.NewInt(r.Int64() >> (r.IntN(4) * r.IntN(21))).String()
		if r.IntN(20) == 0 {
			digits = []string{"0", "1", "9223372036854775807", "9223372036854775808"}[r.IntN(4)]
		}
		point := len(digits) - r.IntN(2)*r.IntN(len(digits)+1)
		return parse([]string{"", "-"}[r.IntN(2)] + digits[:point] + "." + digits[point:])
	}
	for range 5000 {
		a, b := random(), random()
		x, y := exactly(t, a), exactly(t, b)
		nearest, _ := x.Float64()
		for name, holds := range map[string]bool{
			"Add":     exactly(t, a.Add(b)).Cmp(new(big.Rat).Add(x, y)) == 0,
			"Sub":     exactly(t, a.Sub(b)).Cmp(new(big.Rat).Sub(x, y)) == 0,
			"Times":   exactly(t, a.Times(5)).Cmp(new(big.Rat).Mul(x, big.NewRat(5, 1))) == 0,
			"Abs":     exactly(t, a.Abs()).Cmp(new(big.Rat).Abs(x)) == 0,
			"Cmp":     a.Cmp(b) == x.Cmp(y),
			"Float64": a.Float64() == nearest,
		} {
			if !holds {
				t.Fatalf("%s is wrong for %s and %s", name, a, b)
			}
		}
	}
}

func FuzzAmount(f *testing.F) {
	f.Add("- $1,234.50 DR", false)
	f.Add("1.234,5e2", true)
	f.Add("(Rs.12345678901234567890.5)", false)
	canonical := regexp.MustCompile(`^(-?\d{1,96}(\.\d+)?)?$`)
	significant := func(text string) string {
		return strings.TrimLeft(regexp.MustCompile(`\D`).ReplaceAllString(text, ""), "0")
	}
	f.Fuzz(func(t *testing.T, text string, comma bool) {
		amount, unit := money.Parse([]byte(text), comma)
		got := amount.String()
		if !canonical.MatchString(got) || !strings.Contains(text, string(unit)) {
			t.Fatalf("%q gave %q and %q", text, got, unit)
		}
		mayHaveExponent := strings.ContainsAny(text, "eE")
		if amount.Valid() && !mayHaveExponent && significant(got) != significant(text) {
			t.Errorf("%q gave other digits: %q", text, got)
		}
	})
}

func TestMoneyIsShownInOneFormatByCurrency(t *testing.T) {
	var sums money.Sums
	for _, c := range []struct{ amount, currency, want string }{
		{"?", "GBP", ""},
		{"2000", "USD", "2,000.00 USD"},
		{"560.5", "USD", "2,560.50 USD"},
		{"0.00012300", "BTC", "0.000123 BTC, 2,560.50 USD"},
		{"1", "", "1.00, 0.000123 BTC, 2,560.50 USD"},
		{"1", "\x1b", `1.00, 1.00 \x1b, 0.000123 BTC, 2,560.50 USD`},
		{"1", "kr", `1.00, 1.00 \x1b, 0.000123 BTC and 2 other currencies`},
	} {
		sums.Add(parse(c.amount), c.currency)
		if sums.String() != c.want {
			t.Errorf("after %s %q: got %q, want %q", c.amount, c.currency, sums, c.want)
		}
	}
}
