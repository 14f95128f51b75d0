package stage

import (
	"paygraph/internal/batch"
	"paygraph/internal/decode/table"
)

// ID gives each payment its id. Duplicates are found later, when the inputs are merged and the clock is known.
type ID struct{ Field string }

// Apply implements [batch.Stage].
func (s ID) Apply(b *batch.Batch) {
	for row, written := range b.Field(s.Field) {
		id := table.WholeNumber(b.Trimmed(written))
		switch {
		case len(id) == 0 && b.Outcomes[row] == batch.Pending:
			b.Mark(row, batch.NoID)
			written = batch.Span{}
		case IsRounded(id): // many payments may share it, and none of them must be lost
			b.Mark(row, batch.RoundedID)
			written = batch.Span{}
		case len(id) != len(b.Value(written)):
			written = b.Copy(id)
		}
		b.IDs = append(b.IDs, written)
	}
}
