package account

import (
	"paygraph/engine"
	"paygraph/internal/analysis"
	"paygraph/internal/batch"
	"paygraph/internal/query"
)

// minuteSpan is the event time over which shares and the rate are taken.
const minuteSpan = 60

// A minute counts the lines that were read while the clock was in its last [minuteSpan] seconds.
type minute struct {
	open   second                  // the one that the clock is in
	closed analysis.Newest[second] // the others that had a payment
	sum    counts                  // of closed
	before engine.Time             // the last second before those that had a payment, or the one before the first
}

type second struct {
	clock engine.Time
	counts
}

type counts struct{ payments, late, ahead, invalid int64 }

// add adds other counts, or takes them away if sign is -1.
func (c *counts) add(other counts, sign int64) {
	c.payments += sign * other.payments
	c.late += sign * other.late
	c.ahead += sign * other.ahead
	c.invalid += sign * other.invalid
}

func newMinute() minute { return minute{open: second{clock: batch.NoTime}, before: batch.NoTime} }

// moveClock opens a second. Lines from before the first payment lie in none, and are dropped.
func (m *minute) moveClock(clock engine.Time) {
	if m.open.clock == batch.NoTime {
		m.before = clock - 1
	} else {
		m.closed = append(m.closed, m.open)
		m.sum.add(m.open.counts, 1)
	}
	m.open = second{clock: clock}
	for len(m.closed) > 0 && clock-m.closed[0].clock >= minuteSpan {
		m.sum.add(m.closed[0].counts, -1)
		m.before = m.closed[0].clock
		m.closed = m.closed[1:]
	}
}

func (m *minute) recent() query.Recent {
	all := m.sum
	all.add(m.open.counts, 1)
	return query.Recent{
		Payments: all.payments,
		Late:     all.late,
		Ahead:    all.ahead,
		Invalid:  all.invalid,
		Seconds:  m.open.clock - m.before,
	}
}
