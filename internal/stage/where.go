package stage

import (
	"paygraph/internal/batch"
	"paygraph/internal/stage/condition"
)

// Where filters each line that fails a condition. An invalid line stays invalid unless it has the field that fails.
type Where struct{ condition.Set }

// Apply implements [batch.Stage].
func (s Where) Apply(b *batch.Batch) {
	b.Filter(func(yield func(row int) bool) {
		for row, verdict := range s.Judge(b) {
			if verdict == condition.NoNumber {
				b.Mark(row, batch.NoNumber)
			}
			if verdict >= condition.NoNumber && !yield(row) {
				return
			}
		}
	})
}
