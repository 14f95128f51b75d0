// Package guard finds the wrong dates of one input. The clock is the greatest time so far, so a single payment dated
// 2066 would make all later ones late for ever.
//
// A payment that is far past the newest believed one is doubted, and the payments after it are its witnesses. If they
// go back to where the input was, it is ahead. If they stay with it, the input had a real gap.
package guard

import (
	"time"

	"paygraph/engine"
	"paygraph/internal/batch"
)

// Options say how an input is guarded. The zero value guards nothing.
type Options struct {
	Skew   engine.Time // how far past the newest believed payment another may be, and not be doubted
	Window engine.Time

	// Live is for an input whose witnesses may be yet to come. Its guard asks the wall clock too.
	Live    bool
	MaxWait time.Duration // for those witnesses
}

// allowance is the skew of a run that sets none, less its window.
const allowance = 30 * time.Minute

// Defaults returns the options of a run that sets no skew, and reads a file to its end.
func Defaults(rules engine.Rules) Options {
	seconds := rules.Window/time.Second + allowance/time.Second // the sum of the durations may overflow
	return Options{Skew: engine.Time(seconds), Window: rules.Lifetime()}
}

// A doubted payment is ahead if so many witnesses go back before so many stay.
const (
	GoingBack = 10
	Staying   = 30
)

// A Guard judges the payments of one input, in their order.
type Guard struct {
	Options
	Newest engine.Time // of the payments that are believed; [batch.NoTime] before the first
	Record *Record     // of those that are ahead
}

// Evidence is what a guard may know besides the rows that it judges.
type Evidence struct {
	Later []*batch.Batch // all that has come after the batch of those rows
	Now   time.Time

	Final  bool // no more lines will come, or no more can be held
	Behind bool // more lines are there already, and are being read
	Waited bool // the rows have waited as long as they may

	Anchored bool // some input of the feed has believed a date that is not in the future
}

// Judge gives the outcome Ahead to each payment with a wrong date among the rows, which must reach the end of their
// batch. It stops at a payment that needs more evidence, and returns the rows from there on.
func (g *Guard) Judge(rows batch.Rows, e Evidence) (undecided batch.Rows) {
	for {
		rows.From = g.believeUndoubted(rows)
		if rows.Len() == 0 {
			return rows
		}
		switch g.verdictOnFirst(rows, &e) {
		case believed:
			g.Newest = rows.Times[rows.From]
		case ahead:
			rows.Outcomes[rows.From] = batch.Ahead
			g.Record.add(rows.Line(rows.From), rows.Times[rows.From], g.Newest)
		case unknown:
			return rows
		}
		rows.From++
	}
}

// believeUndoubted believes the payments up to the first that is doubted, and returns its row, or the end of the rows.
func (g *Guard) believeUndoubted(rows batch.Rows) int {
	outcomes := rows.Outcomes[rows.From:rows.To]
	for i, t := range rows.Times[rows.From:rows.To] {
		if t <= g.Newest || outcomes[i] != batch.Pending {
			continue
		}
		isDoubted := g.Newest == batch.NoTime || t-g.Newest > g.Skew
		if isDoubted && g.Skew > 0 {
			return rows.From + i
		}
		g.Newest = t
	}
	return rows.To
}

type verdict uint8

const (
	unknown verdict = iota
	believed
	ahead
)

// verdictOnFirst judges the first of the rows, which is a doubted payment.
func (g *Guard) verdictOnFirst(rows batch.Rows, e *Evidence) verdict {
	doubted := rows.Times[rows.From]
	now := engine.Time(e.Now.Unix())
	isFirst := g.Newest == batch.NoTime
	knowsThePresent := g.HasPlausibleDate(e.Now) || isFirst && e.Anchored
	if g.Live && knowsThePresent && IsFuture(doubted, e.Now) {
		return ahead
	}
	if v := g.hearWitnesses(rows, e.Later); v != unknown {
		return v
	}

	isAboutNow := now-g.Skew <= doubted && doubted <= now+g.Skew
	isPlausible := isAboutNow || isFirst && doubted < now
	if e.Final || g.Live && (e.Waited || isPlausible && !e.Behind) {
		return believed
	}
	return unknown
}

// HasPlausibleDate reports whether the guard has believed a payment, and none that is in the future.
func (g *Guard) HasPlausibleDate(now time.Time) bool {
	return g.Newest != batch.NoTime && !IsFuture(g.Newest, now)
}

// IsFuture reports whether a time is further after the wall clock than any time zone could explain.
func IsFuture(t engine.Time, now time.Time) bool {
	return t > engine.Time(now.Add(24*time.Hour).Unix())
}

// hearWitnesses judges the first of the rows by the payments after it.
func (g *Guard) hearWitnesses(rows batch.Rows, later []*batch.Batch) verdict {
	doubted := rows.Times[rows.From]
	rows.From++
	var wentBack, stayed int
	for {
		for row, outcome := range rows.Each {
			switch {
			case outcome != batch.Pending:
			case g.goesBack(rows.Times[row], doubted):
				wentBack++
			default:
				stayed++
			}
			if wentBack == GoingBack {
				return ahead
			}
			if stayed == Staying {
				return believed
			}
		}
		if len(later) == 0 {
			return unknown
		}
		rows, later = later[0].All(), later[1:]
	}
}

// goesBack reports whether a witness is far before the doubted payment, and would not be late without it.
func (g *Guard) goesBack(witness, doubted engine.Time) bool {
	wouldCount := g.Newest == batch.NoTime || g.Newest-witness < g.Window
	return doubted-witness > g.Skew && wouldCount
}
