package stage

import (
	"paygraph/internal/batch"
	"paygraph/internal/decode/times"
)

// RepeatedHour chooses between the two readings of a time in the hour that repeats when clocks go back.
// It takes the one that is nearer to the latest time of the input so far.
type RepeatedHour struct {
	// Unordered goes by the payment before instead, for an input that may have its newest first.
	Unordered bool
}

// Apply implements [batch.Stage].
func (s RepeatedHour) Apply(b *batch.Batch) {
	soFar, next := b.Before, 0
	for _, ambiguous := range b.Ambiguous {
		row := ambiguous.Row
		soFar = soFar.After(batch.Rows{Batch: b, From: next, To: row})
		next = row

		reading := times.Reading{Earlier: b.Times[row], Later: ambiguous.Later}
		near := soFar.Latest
		// A latest time that is far past both readings may be a wrong date, and tells nothing.
		if s.Unordered || soFar.Latest-reading.Later > reading.Later-reading.Earlier {
			near = soFar.Previous
		}
		b.Times[row] = reading.Nearest(near)
	}
}
