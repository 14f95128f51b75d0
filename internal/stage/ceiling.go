package stage

import (
	"paygraph/engine"
	"paygraph/internal/batch"
)

// Ceiling gives the outcome Ahead to each payment after a time. It is for reading lines again, once
// it is known that a date among them was wrong, although it was believed then.
type Ceiling struct{ Time engine.Time }

// Apply implements [batch.Stage].
func (s Ceiling) Apply(b *batch.Batch) {
	for row, t := range b.Times {
		if t > s.Time && b.Outcomes[row] == batch.Pending {
			b.Outcomes[row] = batch.Ahead
		}
	}
}
