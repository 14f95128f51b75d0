package amounts_test

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"paygraph/internal/cli/run"
	"paygraph/internal/decode"
	"paygraph/internal/query"
	"paygraph/internal/test/fixture"
)

func config(t *testing.T) run.Config {
	dir := t.TempDir()
	c := run.Config{Inputs: []string{dir + "/feed"}, Rules: fixture.Minute, Decode: decode.Defaults}
	c.Decode.Amount = "amount"
	return c
}

// moneyAfter appends some text to the input, and runs to its end.
func moneyAfter(t *testing.T, c run.Config, text string) query.Money {
	fixture.Append(t, c.Inputs[0], text)
	r, err := run.Open(c)
	fixture.Must(t, err)
	fixture.Must(t, r.Run(t.Context()))
	return r.Status().Money
}

// A spelling is a way to write an amount, and what it means.
type spelling struct {
	fields   string // with a verb for the number
	currency string
}

var spellings = []spelling{
	{`"amount": %s`, ""},
	{`"amount": "- $%s"`, "$"},
	{`"amount": "%s EUR DR"`, "EUR"},
	{`"amount": "(%s)", "currency": " eur"`, "EUR"},
	{`"amount": "$%s", "currency": "CAD"`, "CAD"},
	{`"amount": "kr. %s", "currency": ""`, "kr"},
}

type payment struct {
	second   int
	amount   *big.Rat // nil if it cannot be read
	currency string
}

func randomPayment(r *rand.Rand, now int) (payment, string) {
	how := spellings[r.IntN(len(spellings))]
	number := fmt.Sprint(r.IntN(1000), []string{"", ".5", ".25", "000000000000000000.000000001", "k"}[r.IntN(5)])
	if strings.HasSuffix(number, "k") {
		how = spellings[1]
	}
	p := payment{second: now - r.IntN(2)*r.IntN(80), currency: how.currency}
	p.amount, _ = new(big.Rat).SetString(number)
	fields := fmt.Sprintf(how.fields, number)
	return p, strings.Replace(fixture.Payment(p.second, "Ana", "Bo"), "}", ", "+fields+"}", 1)
}

// slowly returns the volume, the currencies and the lines of the unreadable amounts.
func slowly(feed []payment) (volume *big.Rat, currencies []string, unreadable []int64) {
	volume = new(big.Rat)
	clock := slices.MaxFunc(feed, func(a, b payment) int { return a.second - b.second }).second
	for i, p := range feed {
		if p.amount == nil {
			unreadable = append(unreadable, int64(i+1))
			continue
		}
		if !slices.Contains(currencies, p.currency) {
			currencies = append(currencies, p.currency)
		}
		if p.currency == currencies[0] && clock-p.second < 60 {
			volume.Add(volume, p.amount)
		}
	}
	return volume, currencies, unreadable
}

func TestTheFiguresAreTheModelsThroughResumes(t *testing.T) {
	for seed := range uint64(12) {
		r := rand.New(rand.NewPCG(seed, 0))
		c := config(t)
		c.State = t.TempDir() + "/state"
		var feed []payment
		now := 0
		for range 8 {
			var lines strings.Builder
			for range 30 + r.IntN(60) {
				now += []int{0, 0, 1, 3}[r.IntN(4)] + 200*(r.IntN(100)/99)
				p, line := randomPayment(r, now)
				feed = append(feed, p)
				lines.WriteString(line)
			}
			got := moneyAfter(t, c, lines.String())
			volume, currencies, unreadable := slowly(feed)
			gotVolume, _ := new(big.Rat).SetString(got.Volume.String())
			sameUnreadable := got.Unreadable == int64(len(unreadable)) && got.FirstUnreadable.Line == unreadable[0]
			if gotVolume.Cmp(volume) != 0 || !slices.Equal(got.Currencies, currencies) || !sameUnreadable {
				t.Fatalf("seed %d, after line %d: got %+v, want %s of %q, and %d unreadable",
					seed, len(feed), got, volume.FloatString(9), currencies, len(unreadable))
			}
		}
	}
}

func TestTheAccountAdvisesOnlyWhatWouldHelp(t *testing.T) {
	const (
		oneUnreadable = "1 payment had no readable amount, and so no part in any sum; "
		useComma      = "more of the amounts could be read with --decimal-comma, as in 1.234,50"
		thousands     = "every fraction among the amounts has three digits; " +
			"if 3.000 is three thousand, add --decimal-comma"
	)
	for _, c := range []struct {
		delimiter, amounts string
		comma              bool
		want               []string
	}{
		{";", "12.50 7", false, nil},
		{";", "7 12,50", false, []string{oneUnreadable + `line 3 has "12,50"`, useComma}},
		{";", "12.50 3.20 12,50", false, []string{oneUnreadable + `line 4 has "12,50"`}},
		{";", "AdTA\x1b", false, []string{oneUnreadable + `line 2 has "AdTA\x1b"`}},
		{";", "7 ", false, []string{oneUnreadable + "line 3 has none"}},
		{";", "12.50", true, []string{
			oneUnreadable + `line 2 has "12.50"`, "more of the amounts could be read without --decimal-comma",
		}},
		{";", "3.000 450", false, []string{thousands}},
		{";", "3.000 4.50", false, nil},
		{";", "3.000 4,500", true, nil},
		{",", "3.000 450", false, nil},
		{",", "5€ 5 5JPY 5€", false, []string{
			"the amounts are in several currencies, which are never added or compared: €, none, JPY",
		}},
	} {
		table := "created_time,actor,target,amount\n"
		table = strings.ReplaceAll(table, ",", c.delimiter)
		for amount := range strings.SplitSeq(c.amounts, " ") {
			table += strings.Join([]string{"2024-03-05T10:00:00Z", "Ana", "Bo", amount}, c.delimiter) + "\n"
		}
		config := config(t)
		config.Decode.Format = decode.CSV
		config.Decode.DecimalComma = c.comma
		got := moneyAfter(t, config, table)
		if diff := cmp.Diff(c.want, got.Account()); diff != "" {
			t.Errorf("%q: %s", c.amounts, diff)
		}
	}
}
