package workload

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"strconv"
	"time"
)

const million = 1_000_000

var payments = []Workload{
	{Name: "quiet", Lines: 2 * million, line: feed(canonical, 10, circles(400))},
	{Name: "steady", Lines: 2 * million, line: steady},
	{Name: "hub", Lines: 2 * million, line: feed(canonical, 1000, hub)},
	{Name: "churn", Lines: 2 * million, line: feed(canonical, 1000, strangers)},
	{Name: "dense", Lines: 4 * million, line: feed(canonical, 50_000, circles(2*million))},
}

// extremes are steady in other forms, and the inputs that make a careless solution quadratic or large.
var extremes = []Workload{
	{Name: "compact", Lines: 2 * million, line: steadyAs(compact)},
	{Name: "shuffled", Lines: 2 * million, line: shuffled},
	{
		Name:  "csv",
		Lines: 2 * million,
		Args:  headless("--format", "csv"),
		line:  headed("created_time,target,actor", steadyAs("%s,%s,%s\n")),
	},
	{Name: "invalid", Lines: 2 * million, line: invalid},
	{Name: "month", Lines: 2 * million, Args: headless("--window", "30d"), line: feed(canonical, 1, circles(40_000))},
	{Name: "clique", Lines: 2 * million, line: clique},
	{Name: "pair", Lines: 10 * million, line: onePair},
	{Name: "falling", Lines: 2 * million, Args: headless("--window", "30d"), line: falling},
	{Name: "long-line", Lines: 2, line: longLine},
}

// features are what a real deployment adds to steady.
var features = []Workload{
	{Name: "addresses", Lines: 2 * million, line: steadyAs(addresses)},
	{Name: "prefix", Lines: 2 * million, Args: headless("--skip-prefix"), line: steadyAs("pay-1  | " + canonical)},
	{Name: "four-files", Lines: 2 * million, Args: headless(), Files: 4, line: steady},
	{Name: "alert", Lines: 2 * million, Args: headless("--alert", "'median > 99'"), line: steady},
	{Name: "snapshots", Lines: 2 * million, Args: headless("--snapshots", `"$DIR/snapshots"`), line: steady},
	{Name: "parquet", Lines: 2 * million, Args: headless(), table: steadyParquet},
	{Name: "fans", Lines: 2 * million, Args: finding("fan-in,fan-out"), line: steady},
	{Name: "cycles", Lines: 2 * million, Args: finding("cycle"), line: steady},
}

func headless(flags ...string) []string { return append([]string{"--headless"}, flags...) }

func finding(kinds string) []string { return headless("--find", kinds, "--findings", "/dev/null") }

var steady = steadyAs(canonical)

// steadyAs has the payments of the steady workload, in a format.
func steadyAs(format string) line { return feed(format, 1000, circles(40_000)) }

// A format takes the time, the target and the actor.
const (
	canonical = `{"created_time": "%s", "target": "%s", "actor": "%s"}` + "\n"
	compact   = `{"actor":"%[3]s","created_time":"%[1]s","target":"%[2]s"}` + "\n"
	addresses = `{"created_time": "%s", "target": "` + wallet + `%s", "actor": "` + wallet + `%s"}` + "\n"
)

// wallet makes a name about as long as an Ethereum address.
const wallet = "0x6b75d8af000000e20b7a7ddf000b"

type (
	line = func(w io.Writer, r *rand.Rand, i int)        // writes line i
	pair = func(r *rand.Rand, i int) (actor, target int) // picks the users of line i
)

// feed has so many payments in each second of event time, of which one in twenty is up to 89 seconds late.
func feed(format string, rate int, pick pair) line {
	return func(w io.Writer, r *rand.Rand, i int) {
		second := secondOf(r, i, rate)
		actor, target := pick(r, i)
		pay(w, format, second, actor, target)
	}
}

func secondOf(r *rand.Rand, i, rate int) int {
	if r.IntN(20) == 0 {
		return i/rate - r.IntN(90)
	}
	return i / rate
}

func timeOf(second int) time.Time { return time.Date(2016, 4, 7, 23, 59, second, 0, time.UTC) }

func pay(w io.Writer, format string, second, actor, target int) {
	put(w, format, timeOf(second).Format(time.RFC3339), name(target), name(actor))
}

// put leaves an error for the flush to report.
func put(w io.Writer, format string, args ...any) { _, _ = fmt.Fprintf(w, format, args...) }

// headed puts a header before the first row.
func headed(header string, rows line) line {
	return func(w io.Writer, r *rand.Rand, i int) {
		if i == 0 {
			put(w, "%s\n", header)
		}
		rows(w, r, i)
	}
}

var (
	given  = []string{"Al", "Bea", "Chidi", "Dolores", "Eun", "Francesca", "Gus", "Hiroshi"}
	family = []string{"Ng", "Okafor", "Park", "Quintanilla", "Roy", "Silva", "Tran", "Ueda"}
)

func name(id int) string { return given[id%8] + "-" + family[id/8%8] + "-" + strconv.Itoa(id/64) }

// circles has users pay one of their 16 neighbours, among an active crowd that swells, shrinks and drifts.
func circles(users int) pair {
	return func(r *rand.Rand, i int) (int, int) {
		swell := i / users % 16
		actor := i/20 + r.IntN(users/8*(1+max(swell-8, 8-swell)))
		return actor, actor + 1 + r.IntN(16)
	}
}

// hub sends half of all payments to one of three merchants.
func hub(r *rand.Rand, i int) (int, int) {
	if r.IntN(2) == 0 {
		return 3 + r.IntN(40_000), r.IntN(3)
	}
	return circles(40_000)(r, i)
}

// strangers makes every user new, so memory grows unless evicted users are forgotten.
func strangers(_ *rand.Rand, i int) (int, int) { return 2 * i, 2*i + 1 }

// clique has each of 2,000 users pay the others, all in one second.
func clique(w io.Writer, _ *rand.Rand, i int) {
	const users = 2000
	actor := i % users
	pay(w, canonical, 0, actor, (actor+1+i/users)%users)
}

// onePair repeats one payment.
func onePair(w io.Writer, _ *rand.Rand, _ int) { pay(w, canonical, 0, 0, 1) }

// falling dates each payment a second before the last.
func falling(w io.Writer, _ *rand.Rand, i int) { pay(w, canonical, -i, i%40_000, 40_000+i/100) }

// shuffled gives each line one of the six orders of its keys, as a writer that prints a hash map does.
func shuffled(w io.Writer, r *rand.Rand, i int) {
	keys := []string{`"created_time": "%[1]s"`, `"target": "%[2]s"`, `"actor": "%[3]s"`}
	r.Shuffle(len(keys), func(a, b int) { keys[a], keys[b] = keys[b], keys[a] })
	steadyAs("{"+keys[0]+", "+keys[1]+", "+keys[2]+"}\n")(w, r, i)
}

var faults = []string{
	`{"created_time": "%s", "target": "%s", "actor": "%s` + "\n",
	`{"created_time": "%s", "target": "%s" "actor": "%s"}` + "\n",
	`{"created_time": "%s PST", "target": "%s", "actor": "%s"}` + "\n",
	`{"created_time": "%s", "target": "%s", "payer": "%s"}` + "\n",
	`{"created_time": "%s", "target": "%[3]s", "actor": "%[3]s"}` + "\n",
}

// invalid has one valid payment, so that the run succeeds, and then only faults.
func invalid(w io.Writer, r *rand.Rand, i int) {
	format := canonical
	if i > 0 {
		format = faults[r.IntN(len(faults))]
	}
	steadyAs(format)(w, r, i)
}

// longLine starts with a line of 1 GiB.
func longLine(w io.Writer, _ *rand.Rand, i int) {
	if i == 0 {
		mebibyte := bytes.Repeat([]byte{'x'}, 1<<20)
		for range 1 << 10 {
			put(w, "%s", mebibyte)
		}
	}
	pay(w, canonical, i, 0, 1)
}
