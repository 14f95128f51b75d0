package accounts_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"paygraph/engine"
	"paygraph/internal/cli/run"
	"paygraph/internal/decode"
	"paygraph/internal/observer/accounts"
	"paygraph/internal/query"
	"paygraph/internal/test/fixture"
	"paygraph/internal/test/seeded"
)

type payment struct {
	second        int
	actor, target string
	amount        int
	currency      string
}

func (p payment) time() engine.Time { return fixture.Start + engine.Time(p.second) }

// A row is one of the JSON file.
type row struct {
	User        string
	Currency    string
	First, Last engine.Time
	In          int `json:"payments_in"`
	Out         int `json:"payments_out"`
	Received    int `json:"received,string"`
	Sent        int `json:"sent,string"`
	MaxDegree   int `json:"max_degree"`
	Findings    int
	Cycles      int `json:"cycle"`
	Largest     int `json:"largest_finding,string"`
}

// read runs over some payments with every rule, and returns the book and the findings.
func read(t *testing.T, feed []payment, window time.Duration) (*accounts.Book, []query.Finding) {
	dir := t.TempDir()
	c := run.Config{
		Inputs:    []string{dir + "/feed.csv"},
		Findings:  dir + "/findings",
		Rules:     engine.Rules{Window: window},
		Unguarded: true,
		Decode:    decode.Defaults,
		Accounts:  true,
	}
	c.Decode.Format = decode.CSV
	c.Decode.Amount = "amount"
	c.Patterns.Amounts = true
	c.Patterns.Cooldown = window
	fixture.Must(t, c.Patterns.Choose("all,fan-in=4,fan-out=4,pass-through=100"))
	lines := []string{"created_time,actor,target,amount,currency"}
	for _, p := range feed {
		lines = append(lines, fmt.Sprintf("%s,%s,%s,%d,%s", p.time(), p.actor, p.target, p.amount, p.currency))
	}
	fixture.Write(t, c.Inputs[0], strings.Join(lines, "\n"))

	r, err := run.Open(c)
	fixture.Must(t, err)
	fixture.Must(t, r.Run(t.Context()))
	var findings []query.Finding
	for line := range strings.Lines(fixture.Read(t, c.Findings)) {
		var f query.Finding
		fixture.Must(t, json.Unmarshal([]byte(line), &f))
		findings = append(findings, f)
	}
	return r.Accounts(), findings
}

func rank(t *testing.T, book *accounts.Book, by string) *accounts.Ranking {
	var c run.Config
	c.Patterns.Amounts = true
	fixture.Must(t, c.Patterns.Choose("all"))
	order, err := accounts.ChooseOrder(by, c.Patterns)
	fixture.Must(t, err)
	return book.Rank(order)
}

func rowsOf(t *testing.T, ranking *accounts.Ranking) (rows []row) {
	var file bytes.Buffer
	fixture.Must(t, accounts.FormatOf("all.json")(ranking, &file))
	fixture.Must(t, json.Unmarshal(file.Bytes(), &rows))
	return rows
}

func randomFeed(r *rand.Rand) (feed []payment) {
	name := func(i int) string { return strconv.Itoa(i) + strings.Repeat("x", 5*i) }
	users, now := 3+r.IntN(15), 0
	for range 300 {
		now += r.IntN(4) / 3 * (1 + r.IntN(4))
		actor := r.IntN(users)
		p := payment{
			second:   now,
			actor:    name(actor),
			target:   name((actor + 1 + r.IntN(users-1)) % users),
			amount:   50 + r.IntN(40),
			currency: []string{"EUR", "EUR", "JPY", ""}[r.IntN(4)],
		}
		if r.IntN(5) == 0 {
			p.second -= r.IntN(30)
		}
		feed = append(feed, p)
	}
	return feed
}

// A model has the rows by user and currency.
type model map[[2]string]*row

func newModel(feed []payment, findings []query.Finding, window int) model {
	m := model{}
	highest := highestDegrees(feed, window)
	rowOf := func(user string, p payment) *row {
		key := [2]string{user, p.currency}
		if m[key] == nil {
			m[key] = &row{User: user, Currency: p.currency, First: p.time(), MaxDegree: highest[user]}
		}
		m[key].First = min(m[key].First, p.time())
		m[key].Last = max(m[key].Last, p.time())
		return m[key]
	}
	for _, p := range feed {
		payer, payee := rowOf(p.actor, p), rowOf(p.target, p)
		payer.Out++
		payer.Sent += p.amount
		payee.In++
		payee.Received += p.amount
	}
	for _, f := range findings {
		isOut := func(p payment) bool { return int(f.Clock-p.time()) >= window }
		m.addFinding(f, slices.DeleteFunc(slices.Clone(feed[:f.Line-1]), isOut)) // the first line is the header
	}
	return m
}

func (m model) addFinding(f query.Finding, window []payment) {
	isOthers := func(e query.Evidence) bool { return e.Actor != f.User && e.Target != f.User }
	f.Payments = slices.DeleteFunc(f.Payments, isOthers)
	for currency, amount := range moneyIn(f, window) {
		r := m[[2]string{f.User, currency}]
		r.Largest = max(r.Largest, amount)
	}
	last := slices.MaxFunc(f.Payments, func(a, b query.Evidence) int { return int(a.Line - b.Line) })
	r := m[[2]string{f.User, last.Currency}]
	r.Findings++
	if f.Kind == query.Cycle {
		r.Cycles++
	}
}

// moneyIn returns that of a finding by currency. Its evidence has only the payments of its user.
func moneyIn(f query.Finding, window []payment) map[string]int {
	sums := map[string]int{}
	if f.Kind == query.Cycle {
		for _, e := range f.Payments {
			sums[e.Currency] = max(sums[e.Currency], int(e.Amount.Float64()))
		}
		return sums
	}
	for _, p := range window {
		isLeg := slices.ContainsFunc(f.Payments, func(e query.Evidence) bool { return e.Actor == p.actor })
		counts := map[query.Kind]bool{
			query.FanIn:         p.target == f.User,
			query.FanOut:        p.actor == f.User,
			query.ScatterGather: p.target == f.User && isLeg,
			query.PassThrough:   p.target == f.User && p.currency == f.Payments[0].Currency,
		}
		if counts[f.Kind] {
			sums[p.currency] += p.amount
		}
	}
	return sums
}

// highestDegrees builds the graph anew after each payment.
func highestDegrees(feed []payment, window int) map[string]int {
	highest := map[string]int{}
	clock := feed[0].second
	for i := range feed {
		clock = max(clock, feed[i].second)
		edges := map[[2]string]bool{}
		degrees := map[string]int{}
		for _, p := range feed[:i+1] {
			edge := [2]string{min(p.actor, p.target), max(p.actor, p.target)}
			if clock-p.second < window && !edges[edge] {
				edges[edge] = true
				degrees[p.actor]++
				degrees[p.target]++
			}
		}
		for user, degree := range degrees {
			highest[user] = max(highest[user], degree)
		}
	}
	return highest
}

func TestRowsAgreeWithModel(t *testing.T) {
	seeded.Each(t, 20, func(t *testing.T, r *rand.Rand) {
		feed, window := randomFeed(r), 3+r.IntN(20)
		book, findings := read(t, feed, time.Duration(window)*time.Second)
		got := model{}
		rows := rowsOf(t, rank(t, book, "findings"))
		for _, row := range rows {
			got[[2]string{row.User, row.Currency}] = &row
		}
		want := newModel(feed, findings, window)
		if diff := cmp.Diff(want, got); diff != "" || len(rows) != len(want) {
			t.Errorf("%d rows, want %d (-want +got):\n%s", len(rows), len(want), diff)
		}
	})
}

func TestEachOrderRanksByItsMeasure(t *testing.T) {
	book, _ := read(t, randomFeed(rand.New(rand.NewPCG(1, 0))), time.Minute)
	for by, measure := range map[string]func(row) int{
		"findings": func(r row) int { return r.Largest },
		"received": func(r row) int { return r.Received },
		"sent":     func(r row) int { return r.Sent },
		"payments": func(r row) int { return r.In + r.Out },
		"degree":   func(r row) int { return r.MaxDegree },
	} {
		isMoney := by != "payments" && by != "degree"
		rows := rowsOf(t, rank(t, book, by))
		groups := 1
		for i, r := range rows[1:] {
			switch before := rows[i]; {
			case isMoney && measure(r) > 0 && measure(before) > 0 && r.Currency != before.Currency:
				groups++
			case measure(r) > measure(before):
				t.Errorf("by %s, %v comes after %v", by, r, before)
			}
		}
		if isMoney && groups != 3 {
			t.Errorf("by %s, three currencies are in %d groups", by, groups)
		}
	}
}

func TestAMuleStandsAboveABakeryHoweverLongThatIsOpen(t *testing.T) {
	feed := []payment{{0, "Victim", "Mule", 900, "EUR"}, {5, "Mule", "Boss", 880, "EUR"}}
	for i := range 5000 {
		feed = append(feed, payment{10 + 5*i, fmt.Sprint("Customer-", i), "Bakery", 4, "EUR"})
	}
	book, _ := read(t, feed, time.Minute)
	rows := rowsOf(t, rank(t, book, "findings"))
	mule, bakery := rows[0], rows[1]
	if mule.User != "Mule" || bakery.User != "Bakery" || bakery.Findings < 100 || bakery.In != 5000 {
		t.Errorf("the top rows are %v and %v", mule, bakery)
	}
}

func TestNoCurrencyHidesAnotherFromTheTable(t *testing.T) {
	var feed []payment
	for i := range 30 {
		feed = append(feed, payment{i, "Ana", fmt.Sprint("Yen-", i), 100_000 + i, "JPY"})
	}
	feed = append(feed, payment{30, "Ana", "Euro-0", 5, "EUR"})
	book, _ := read(t, feed, time.Minute)
	lines := strings.Split(strings.TrimSpace(rank(t, book, "received").Table()), "\n")
	if len(lines) != 22 {
		t.Fatalf("%d lines, want a title, a header and 20 rows", len(lines))
	}
	fixture.Contains(t, lines[0], "32 accounts, by received within each currency: the top 20")
	fixture.Contains(t, lines[2], "Yen-29")
	fixture.Contains(t, lines[20], "Yen-11")
	fixture.Contains(t, lines[21], "Euro-0")
}
