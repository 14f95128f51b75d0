package stage

import (
	"strings"
	"sync/atomic"

	"paygraph/internal/batch"
)

// Reverse turns round each charge, whose actor is the one who gets paid: a record with a value in a field.
type Reverse struct {
	Field, Value string
	Matched      *atomic.Bool // is set when a record has the value
}

// Apply implements [batch.Stage].
func (s Reverse) Apply(b *batch.Batch) {
	for row, value := range b.Field(s.Field) {
		if b.Outcomes[row] == batch.Pending && strings.EqualFold(string(b.Trimmed(value)), s.Value) {
			b.Actors[row], b.Targets[row] = b.Targets[row], b.Actors[row]
			s.Matched.Store(true)
		}
	}
}
