package workload

import (
	"fmt"
	"io"
	"math"
	"math/rand/v2"
)

var (
	amountField = []string{"--amount-field", "amount"}
	allPatterns = append(finding("all"), amountField...)
	forAMonth   = append(headless("--window", "30d"), amountField...)
	filter      = headless("--where", "'status = settled'", "--where", "'user not in Al-Ng-1,Al-Ng-2'")

	pricedSteady = pricedFeed(circles(40_000))
)

// priced have an id, a status and an amount on each payment.
var priced = []Workload{
	{Name: "amounts", Lines: 2 * million, Args: headless(amountField...), line: pricedSteady},
	{Name: "filter", Lines: 2 * million, Args: filter, line: pricedSteady},
	{Name: "ids", Lines: 2 * million, Args: headless("--id-field", "id"), line: pricedSteady},
	{Name: "patterns", Lines: 2 * million, Args: allPatterns, line: pricedSteady},
	{Name: "skewed", Lines: 200_000, Args: allPatterns, line: pricedFeed(skewed)},
	{Name: "bank", Lines: 2 * million, Args: allPatterns, line: pricedFeed(bank)},
	{Name: "falling-pair", Lines: 2 * million, Args: forAMonth, line: fallingPair},
}

func pricedFeed(pick pair) line {
	return func(w io.Writer, r *rand.Rand, i int) { feed(pricedFormat(r, i), 1000, pick)(w, r, i) }
}

// pricedFormat returns the format of line i. Its amount is 41.00 on average.
func pricedFormat(r *rand.Rand, i int) string {
	const payment = `"created_time": "%s", "target": "%s", "actor": "%s"`
	amount := 1 + 40*r.ExpFloat64()
	return fmt.Sprintf(`{%s, "id": "t%d", "status": "settled", "amount": "%.2f"}`+"\n", payment, i, amount)
}

// skewed gives the user of rank n about 1/n of the first user's payments, on both sides.
func skewed(r *rand.Rand, _ int) (int, int) {
	user := func() int { return int(math.Pow(40_000, r.Float64())) }
	actor, target := user(), user()
	for target == actor {
		target = user()
	}
	return actor, target
}

// bank makes one user the payer or the payee of every payment.
func bank(r *rand.Rand, _ int) (int, int) {
	client := 1 + r.IntN(40_000)
	if r.IntN(2) == 0 {
		return client, 0
	}
	return 0, client
}

// fallingPair repeats one pair, newest first.
func fallingPair(w io.Writer, r *rand.Rand, i int) { pay(w, pricedFormat(r, i), -i, 0, 1) }
