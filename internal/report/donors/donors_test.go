package donors

import (
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"paygraph/internal/report"
	"paygraph/internal/test/seeded"
)

func line(recipient, name, zip, date, amount, other string) string {
	return strings.Join([]string{
		recipient, "N", "M2", "P", "1", "15", "IND", name, "TOWN", "RI", zip, "E", "O",
		date, amount, other, "T", "1", "", "", "1",
	}, "|")
}

func run(r *Report, records ...string) string {
	var out []byte
	for i, record := range records {
		out = r.Add(out, &report.Line{Number: int64(i + 1), Text: []byte(record)})
	}
	return string(r.Flush(out))
}

// gifts returns a donor's first record in 2015, and then one in 2018 for each amount.
func gifts(amounts ...string) []string {
	records := []string{line("C0", "ANA", "02895", "01012015", "1", "")}
	for _, amount := range amounts {
		records = append(records, line("C1", "ANA", "028951234", "01312018", amount, ""))
	}
	return records
}

func TestFigures(t *testing.T) {
	var upTo25 []string
	for i := range 25 {
		upTo25 = append(upTo25, fmt.Sprint(25-i))
	}
	for _, c := range []struct {
		percentile Percentile
		amounts    []string
		last       string
	}{
		{30, []string{"333", "384"}, "333|717|2"},
		{28, upTo25, "7|325|25"},
		{100, []string{"2.50"}, "3|2.50|1"},
		{100, []string{"2.49", ".51"}, "2|3|2"},
		{1, []string{"-2.50", "0"}, "-2|-2.50|2"},
		{1, []string{"-2.51", "+2.460"}, "-3|-0.05|2"},
		{50, slices.Repeat([]string{"0.1"}, 30), "0|3|30"},
	} {
		got := run(New(c.percentile*Percent, false), gifts(c.amounts...)...)
		if !strings.HasSuffix(got, "C1|02895|2018|"+c.last+"\n") {
			t.Errorf("P=%d of %v: got\n%swant %s last", c.percentile, c.amounts, got, c.last)
		}
	}
}

func TestOnlyAnEarlierLineWithAnEarlierYearMakesARepeat(t *testing.T) {
	var records []string
	for _, year := range []string{"2016", "2015", "2015", "2017"} {
		records = append(records, line("C1", "ANA", "02895", "0101"+year, "5", ""))
	}
	if got := run(New(50*Percent, false), records...); got != "C1|02895|2017|5|5|1\n" {
		t.Errorf("got %q", got)
	}
}

func TestASkippedRecordIsCountedAndMakesNoDonor(t *testing.T) {
	for record, reason := range map[string]string{
		line("C1", "ANA", "02895", "01012015", "5", "H6"):      "other id is set",
		line("", "ANA", "02895", "01012015", "5", ""):          "no recipient",
		line("C1", " ", "02895", "01012015", "5", ""):          "no name",
		line("C1", "ANA", "02895", "01012015", "", ""):         "no amount",
		line("C1", "ANA", "02895", "01012015", "1e3", ""):      badAmount,
		line("C1", "ANA", "02895", "01012015", "1.005", ""):    badAmount,
		line("C1", "ANA", "02895", "01012015", "-", ""):        badAmount,
		line("C1", "ANA", "02895", "02292015", "5", ""):        badDate,
		line("C1", "ANA", "02895", "1012015", "5", ""):         badDate,
		line("C1", "ANA", "2895", "01012015", "5", ""):         badZip,
		line("C1", "ANA", "0289X", "01012015", "5", ""):        badZip,
		line("C1", "ANA|X", "02895", "01012015", "5", ""):      wrongFields,
		line("C1", "ANA", "02895", "01012015", "5", "")[:30]:   wrongFields,
		line("C1", "ANA", "02895", "01012015", "-5", "") + "|": "not positive",
	} {
		r := New(50*Percent, true)
		got := run(r, record, gifts("5")[1])
		if got != "" || len(r.Skipped) != 1 || r.Skipped[0].Name != reason {
			t.Errorf("%s: got %q and %+v, want %s", record, got, r.Skipped, reason)
		}
	}
}

func TestRecordsOfManyBatchesComeOutInOrder(t *testing.T) {
	var amounts []string
	var want strings.Builder
	for n := 1; n <= 20_000; n++ {
		amounts = append(amounts, fmt.Sprint(n))
		fmt.Fprintf(&want, "C1|02895|2018|%d|%d|%d\n", (n+1)/2, n*(n+1)/2, n)
	}
	if got := run(New(50*Percent, false), gifts(amounts...)...); got != want.String() {
		t.Errorf("got %d lines, which end in %s", strings.Count(got, "\n"), got[max(0, len(got)-100):])
	}
}

func TestARecipientStaysText(t *testing.T) {
	got := run(New(50*Percent, false), gifts()[0], line("=1+1\x1b", "ANA", "02895", "01012018", "5", ""))
	if !strings.HasPrefix(got, `'=1+1\x1b|`) {
		t.Errorf("got %q", got)
	}
}

type modelGift struct {
	recipient, name, zip string
	year                 int
	cents                int64
}

// drawGift returns a gift and its record. The long names lie on both sides of what a shortDonor holds.
func drawGift(t *rapid.T) (g modelGift, record string) {
	pick := func(from ...string) string { return rapid.SampledFrom(from).Draw(t, "field") }
	const long = "OKAFOR-QUINTANILLA, BEAT"
	g = modelGift{
		recipient: pick("C1", "C2"),
		name:      pick("ANA", "ANA\x00", long, long+"A", long+"E"),
		zip:       pick("02895", "10001"),
		year:      rapid.IntRange(2015, 2017).Draw(t, "year"),
		cents:     rapid.Int64Range(-900, 9000).Draw(t, "cents"),
	}
	amount := big.NewRat(g.cents, 100).FloatString(2)
	return g, line(g.recipient, g.name, g.zip+pick("", "1234"), fmt.Sprint("0101", g.year), amount, "")
}

// modelLine returns the line of output for the last of the repeat gifts so far.
func modelLine(repeats []modelGift, percentile int) string {
	g := repeats[len(repeats)-1]
	var amounts []int64
	var total int64
	for _, e := range repeats {
		if e.recipient == g.recipient && e.zip == g.zip && e.year == g.year {
			amounts = append(amounts, e.cents)
			total += e.cents
		}
	}
	slices.Sort(amounts)
	rank := 1
	for 100*rank < percentile*len(amounts) {
		rank++
	}
	dollars := new(big.Int).Div(big.NewInt(amounts[rank-1]+50), big.NewInt(100)) // rounds down
	totalText := strings.TrimSuffix(big.NewRat(total, 100).FloatString(2), ".00")
	return fmt.Sprintf("%s|%s|%d|%s|%s|%d\n", g.recipient, g.zip, g.year, dollars, totalText, len(amounts))
}

func TestTheReportAgreesWithTheRulesDoneSlowly(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		percentile := rapid.IntRange(1, 100).Draw(t, "percentile")
		var all, repeats []modelGift
		var records []string
		var want strings.Builder
		for range rapid.IntRange(1, 120).Draw(t, "records") {
			g, record := drawGift(t)
			records = append(records, record)
			all = append(all, g)
			gaveEarlier := func(e modelGift) bool { return e.name == g.name && e.zip == g.zip && e.year < g.year }
			if slices.ContainsFunc(all, gaveEarlier) {
				repeats = append(repeats, g)
				want.WriteString(modelLine(repeats, percentile))
			}
		}
		if got := run(New(Percentile(percentile)*Percent, false), records...); got != want.String() {
			t.Fatalf("got\n%swant\n%s", got, &want)
		}
	})
}

func TestAPercentileWithDecimalsIsExact(t *testing.T) {
	// In floating point, 1.1 × 3000 / 100 is a little over 33.
	for _, c := range []struct {
		percentile string
		n, rank    int
	}{
		{"1.1", 3000, 33},
		{"1.1", 3001, 34},
		{"99.9", 1000, 999},
		{"99.90", 1001, 1000},
		{".5", 1, 1},
		{"100.0", 1 << 30, 1 << 30},
		{"33.333333333333333", 3, 1},
	} {
		if p, err := ParsePercentile(c.percentile); err != nil || p.rank(c.n) != c.rank {
			t.Errorf("%s of %d: got rank %d, %v", c.percentile, c.n, p.rank(c.n), err)
		}
	}
	for _, text := range []string{"", ".", "0", "0.0", "-1", "100.1", "99,9", "1e1", "1000", "0.0000000000000001"} {
		if p, err := ParsePercentile(text); err == nil {
			t.Errorf("%q: got %d", text, p)
		}
	}
}
