package monitor

import (
	"math"

	"paygraph/engine"
	"paygraph/internal/decode"
)

// A Target is a moment to replay to: after a line, or at the end of a second, whichever comes first.
type Target struct {
	Line   int64
	Clock  engine.Time
	Filter Filter
}

// Whatever is the Line or Clock of a target that does not depend on it.
const Whatever = math.MaxInt64

// A Replay feeds a monitor up to a target.
type Replay struct {
	*Monitor
	OnPayment func(engine.Payment) // if not nil, is told of those that enter the graph

	target Target
	line   int64
	moment *Moment
}

// NewReplay returns a replay that starts at from, or before the first line if that is nil.
func NewReplay(rules engine.Rules, options decode.Options, from *Checkpoint, target Target) (*Replay, error) {
	m, err := New(rules, options)
	if err != nil {
		return nil, err
	}
	r := &Replay{Monitor: m, target: target}
	m.Watch(func(s engine.Second) {
		if r.moment == nil && s.Next > target.Clock {
			r.moment = m.Moment(target.Filter)
		}
	})
	if from != nil {
		m.Seek(from)
		r.line = from.Figures.Lines()
	}
	return r, nil
}

// Feed applies the lines of b up to the one numbered stop, or to the target if that comes first.
func (r *Replay) Feed(b *decode.Block, stop int64) {
	for stop = min(stop, r.target.Line); !b.Empty() && r.line < stop && r.moment == nil; {
		payments, skip := b.Take(int(min(stop-r.line, math.MaxInt32)))
		if skip != nil {
			r.Skip(skip)
			r.line++
			continue
		}
		r.line += int64(payments.Len())
		for i, result := range r.Add(payments) {
			if r.OnPayment != nil && !result.Outcome.Ignored() {
				r.OnPayment(payments.At(i))
			}
		}
	}
}

// Line returns the number of the last line applied.
func (r *Replay) Line() int64 { return r.line }

// Reached reports whether the replay has come to its target.
func (r *Replay) Reached() bool { return r.moment != nil || r.line >= r.target.Line }

// Result returns the target's moment, or the last one if the target was not reached.
func (r *Replay) Result() *Moment {
	if r.moment == nil {
		return r.Moment(r.target.Filter)
	}
	return r.moment
}
