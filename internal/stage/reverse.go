package stage

import (
	"paygraph/internal/batch"
	"paygraph/internal/stage/condition"
)

// Reverse turns round each payment that meets the conditions, such as a charge, whose actor is the one who gets paid.
type Reverse struct{ condition.Set }

// Apply implements [batch.Stage].
func (s Reverse) Apply(b *batch.Batch) {
	for row, verdict := range s.Judge(b) {
		if b.Outcomes[row] != batch.Pending {
			continue
		}
		switch verdict {
		case condition.Holds:
			b.Actors[row], b.Targets[row] = b.Targets[row], b.Actors[row]
			b.Mark(row, batch.Reversed)
		case condition.NoNumber:
			b.Mark(row, batch.NoNumber)
		case condition.Fails, condition.Unknown:
		}
	}
}
