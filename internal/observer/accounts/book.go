// Package accounts sums up a whole input by account, for the command of that name. Unlike an analysis it forgets
// nothing, so its memory follows the number of accounts and not the window.
package accounts

import (
	"paygraph/internal/analysis/patterns"
	"paygraph/internal/batch"
	"paygraph/internal/decode/money"
	"paygraph/internal/monitor"
	"paygraph/internal/pipeline"
	"paygraph/internal/query"
)

// A Book is the observer that keeps a row for each account and currency.
type Book struct {
	pipeline.Base
	monitor *monitor.Monitor
	options patterns.Options
	rows    rows
}

// New returns an empty book. The options are those of the monitor's finder, which it has if they seek anything.
func New(m *monitor.Monitor, o patterns.Options) *Book {
	b := &Book{monitor: m, options: o, rows: newRows()}
	if o.Sought() {
		monitor.Find[*patterns.Finder](m).Listen(b.addFinding)
	}
	return b
}

// Limit ends a step before the clock moves. Only such a move lowers a degree, so each is at its highest after the step.
func (b *Book) Limit(left batch.Rows) int { return b.monitor.UntilTheClockMoves(left).Len() }

// Applied counts each valid payment, also one that the graph has ignored.
func (b *Book) Applied(step batch.Rows) error {
	for step.Len() > 0 {
		run := step.Head(preloadRun)
		b.rows.preload(run)
		for i, outcome := range run.Each {
			if outcome.IsPayment() {
				b.addPayment(run.Batch, i)
			}
		}
		step = step.After(run)
	}
	return nil
}

func (b *Book) addPayment(lines *batch.Batch, i int) {
	currency := b.rows.currencies.intern(lines.Currency(i))
	for side, name := range partiesOf(lines, i) {
		r := b.rows.intern(name, currency)
		r.add(side, lines.Times[i], lines.Amount(i))
		if lines.Outcomes[i] == batch.NewEdge {
			account := b.rows.at(r.account)
			account.maxDegree = max(account.maxDegree, uint32(b.monitor.Degree(name)))
		}
	}
}

// partiesOf returns the names in a payment, by their side.
func partiesOf(lines *batch.Batch, i int) [2][]byte {
	return [2][]byte{received: lines.Target(i), sent: lines.Actor(i)}
}

// addFinding counts a finding for its user, in the currency of that user's last payment in the evidence.
// Its money goes to the row of each currency that it has.
func (b *Book) addFinding(f *query.Finding) {
	var last query.Evidence
	for _, e := range f.Payments {
		if e.Involves(f.User) && e.Line > last.Line {
			last = e
		}
	}
	b.findingsOf(f.User, last.Currency).count(f.Kind)
	for _, sum := range f.Money() {
		found := b.findingsOf(f.User, sum.Currency)
		found.largest = greater(found.largest, sum.Amount)
	}
}

func (b *Book) findingsOf(user, currency string) *findings {
	r := b.rows.intern([]byte(user), b.rows.currencies.intern([]byte(currency)))
	if r.findings == nil {
		r.findings = new(findings)
	}
	return r.findings
}

// greater returns the greater of two amounts that are not negative. Any valid one is greater than one that is not.
func greater(a, b money.Amount) money.Amount {
	if !a.Valid() || b.Cmp(a) > 0 {
		return b
	}
	return a
}
