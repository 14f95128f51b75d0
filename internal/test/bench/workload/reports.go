package workload

import (
	"fmt"
	"io"
	"math/rand/v2"
)

var donorsArgs = []string{"report", "donors", "--percentile", "30"}

var reports = []Workload{
	{Name: "donors", Lines: million, Args: donorsArgs, line: manyDonors},
	{Name: "one-group", Lines: million, Args: donorsArgs, line: oneDonor},
	{
		Name:      "accounts",
		Lines:     3 * million,
		Args:      []string{"accounts", "--amount-field", "amount", "--find", "all"},
		Extension: ".csv",
		line:      millionAccounts,
	},
	{
		Name:      "gexf",
		Lines:     million,
		Args:      []string{"export", "--window", "all"},
		Extension: ".gexf",
		line:      millionAccounts,
	},
	{
		Name:   "purchases",
		Lines:  8 * million,
		Args:   []string{"report", "purchases"},
		line:   headed("order_id,product_id,add_to_cart_order,reordered", orderLine),
		Beside: &Workload{Lines: products, line: headed("product_id,product_name,aisle_id,department_id", product)},
	},
}

// millionAccounts has each of a million accounts pay in turn, a thousand of them a second.
func millionAccounts(w io.Writer, r *rand.Rand, i int) {
	format := fmt.Sprintf(`{"created_time": "%%s", "target": "%%s", "actor": "%%s", "amount": %d.%02d}`+"\n",
		r.IntN(500), r.IntN(100))
	actor := i % million
	pay(w, format, i/1000, actor, (actor+1+r.IntN(million-1))%million)
}

func manyDonors(w io.Writer, r *rand.Rand, i int) {
	donor := r.IntN(1 + i/3) // so a longer file has more donors, and most come back
	gift(w, r, (donor+r.IntN(3))%3000, donor, 10_000+donor%20_000, 2015+r.IntN(4))
}

// oneDonor puts every gift but the first in one group.
func oneDonor(w io.Writer, r *rand.Rand, i int) { gift(w, r, 0, 0, 10_000, 2015+min(i, 1)) }

func gift(w io.Writer, r *rand.Rand, recipient, donor, zip, year int) {
	const format = "C%08d|N|M2|P|201702039042410894|15|IND|%s|SPRINGFIELD|RI|%d6146|SOME COMPANY INC|ENGINEER|" +
		"%02d%02d%d|%d||PR2283873845050|1147350||P/R DEDUCTION|4020820171370029337\n"
	month, day := 1+r.IntN(12), 1+r.IntN(28)
	dollars := 5 + r.IntN(2700)
	put(w, format, recipient, name(donor), zip, month, day, year, dollars)
}

const products = 50_000

func orderLine(w io.Writer, r *rand.Rand, i int) {
	put(w, "%d,%d,%d,%d\n", i/10, r.IntN(products), 1+i%10, r.IntN(2))
}

func product(w io.Writer, r *rand.Rand, i int) {
	put(w, `%d,"%s, ""Large""",%d,%d`+"\n", i, name(i), r.IntN(134), 1+r.IntN(21))
}
