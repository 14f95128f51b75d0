package account

import (
	"slices"

	"paygraph/engine"
	"paygraph/internal/batch"
	"paygraph/internal/query"
)

// minuteSpan is the event time over which shares and the rate are taken.
const minuteSpan = 60

// A minute counts the lines that were read while the clock was in its last [minuteSpan] seconds.
type minute struct {
	open   second      // the one that the clock is in
	closed []second    // the others that had a payment, oldest first
	room   []second    // where closed slides along, so that a second allocates nothing
	sum    counts      // of closed
	before engine.Time // the last second before those that had a payment, or the one before the first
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
		m.close(m.open)
	}
	m.open = second{clock: clock}
	for len(m.closed) > 0 && clock-m.closed[0].clock >= minuteSpan {
		m.sum.add(m.closed[0].counts, -1)
		m.before = m.closed[0].clock
		m.closed = m.closed[1:]
	}
}

func (m *minute) close(s second) {
	if len(m.closed) == cap(m.closed) {
		m.room = append(slices.Grow(m.room[:0], 4*minuteSpan), m.closed...)
		m.closed = m.room
	}
	m.closed = append(m.closed, s)
	m.sum.add(s.counts, 1)
}

// clone returns a minute that shares nothing with this one.
func (m *minute) clone() minute {
	return minute{open: m.open, closed: slices.Clone(m.closed), sum: m.sum, before: m.before}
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
