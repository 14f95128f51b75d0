// Package account is the analysis that every run has. It accounts for what the graph does not: the lines that were
// no payments, the last minute, and the places of the lines that a message may name.
package account

import (
	"cmp"
	"slices"

	"paygraph/engine"
	"paygraph/internal/analysis"
	"paygraph/internal/batch"
	"paygraph/internal/query"
)

// An Account implements [analysis.Analysis].
type Account struct {
	rules      engine.Rules
	keepsLists bool

	clock      engine.Time // batch.NoTime before the first payment
	skipped    query.Skipped
	order      query.Order
	wrongDates query.WrongDates
	minute     minute
	places     places
	lists      lists

	rejected []rejectedRow // for Observe to use again
}

// New returns the account of a run under some rules. It lists the last ignored and invalid lines only if asked to.
func New(rules engine.Rules, keepLists bool) *Account {
	return &Account{rules: rules, keepsLists: keepLists, clock: batch.NoTime, minute: newMinute()}
}

// Observe implements [analysis.Analysis].
func (a *Account) Observe(rows batch.Rows, graph *engine.Stats) {
	a.rejected = a.rejected[:0]
	for row := rows.From; row < rows.To; row++ {
		usual := a.countUsual(rows.Batch, row, rows.To)
		a.minute.open.payments += int64(usual)
		row += usual
		if row < rows.To {
			a.observeOther(rows.Batch, row, graph)
		}
	}
	a.places.last = placeOf(rows.Batch, rows.To-1)
	if a.keepsLists {
		a.lists.add(rows.Batch, a.rejected)
	}
}

// countUsual returns how many rows in a row are like nearly all: payments that were applied, and left the clock alone.
func (a *Account) countUsual(b *batch.Batch, from, to int) int {
	times, clock := b.Times[from:to], a.clock
	for i, outcome := range b.Outcomes[from:to] {
		if !outcome.Applied() || times[i] > clock {
			return i
		}
	}
	return to - from
}

func (a *Account) observeOther(b *batch.Batch, row int, graph *engine.Stats) {
	outcome, open := b.Outcomes[row], &a.minute.open
	switch outcome {
	case batch.NewEdge, batch.Repeat:
		a.places.moveClock(placeOf(b, row), b.Times[row]-a.clock >= a.rules.Lifetime())
		a.clock = b.Times[row]
		a.minute.moveClock(a.clock)
	case batch.Late:
		open.late++
		a.order.Add(b.Times[row])
		a.places.blame(graph.Jump.Line)
	case batch.Ahead:
		open.ahead++
		a.order.Add(b.Times[row])
		a.noteWrongDate(b, row)
	case batch.Invalid:
		open.invalid++
		a.countInvalid(b, row)
	case batch.Header:
		a.skipped.Header++
	case batch.Blank:
		a.skipped.Blank++
	case batch.Filtered:
		a.skipped.Filtered++
	case batch.Duplicate:
		a.skipped.Duplicate++
	case batch.Pending: // the graph has left none
	}
	if outcome.IsPayment() {
		open.payments++
	}
	if outcome.Ignored() || outcome == batch.Invalid {
		a.rejected = append(a.rejected, rejectedRow{row, a.clock})
	}
}

func (a *Account) noteWrongDate(b *batch.Batch, row int) {
	place := b.Place(row)
	w := &a.wrongDates
	w.Count++
	w.Last = query.Place{Line: b.Line(row), Input: place.Input, At: place.At}
	w.LastTime = b.Times[row]
	w.First = cmp.Or(w.First, w.Last)
}

func (a *Account) countInvalid(b *batch.Batch, row int) {
	fault := b.Fault(row)
	a.skipped.Invalid++
	a.skipped.Swapped = cmp.Or(a.skipped.Swapped, fault.Swapped)
	reason := a.skipped.Reasons.Add(string(fault.Reason), b.Line(row), func() string { return b.Detail(row) })
	if reason.Listed() {
		reason.Locate(b.Place(row).String())
	}
}

// Count implements [analysis.Analysis]. The figures share the account's reasons.
func (a *Account) Count(f *query.Figures) {
	f.Skipped = a.skipped
	f.Order = a.order
	f.WrongDates = a.wrongDates
	f.Recent = a.minute.recent()
	f.Places = a.places.named(f.Jump.Line)
}

// Describe implements [analysis.Analysis].
func (a *Account) Describe(m *query.Moment, _ *analysis.Second) {
	m.LastIgnored = a.lists.ignored.NewestFirst()
	m.LastInvalid = a.lists.invalid.NewestFirst()
}

// Clock returns the graph's, or [batch.NoTime] before the first payment.
func (a *Account) Clock() engine.Time { return a.clock }

// Follow implements [analysis.Follower].
func (a *Account) Follow(graph *engine.Stats) {
	if graph.Clock < a.clock {
		a.clock = graph.Clock
		a.order = query.Order{}
		a.minute = newMinute()
		a.minute.moveClock(a.clock)
	}
}

// Blank implements [analysis.Analysis].
func (a *Account) Blank() analysis.Analysis { return New(a.rules, a.keepsLists) }

// Checkpoint implements [analysis.Analysis].
func (a *Account) Checkpoint() analysis.Analysis {
	c := New(a.rules, a.keepsLists)
	c.Seek(a)
	return c
}

// Seek implements [analysis.Analysis]. If the checkpoint is of a run that kept no lists, the account's own stay.
func (a *Account) Seek(checkpoint analysis.Analysis) {
	c := checkpoint.(*Account)
	a.clock = c.clock
	a.skipped = c.skipped
	a.skipped.Reasons = slices.Clone(c.skipped.Reasons)
	a.order = c.order
	a.wrongDates = c.wrongDates
	a.minute = c.minute.clone()
	a.places = c.places
	if !c.lists.lost {
		a.lists = lists{ignored: c.lists.ignored.Copy(), invalid: c.lists.invalid.Copy()}
	}
}
