package stage

import (
	"bytes"

	"paygraph/internal/batch"
	"paygraph/internal/decode"
	"paygraph/internal/text"
	"paygraph/internal/text/names"
)

// Names gives each party its one spelling, and marks the payments of one that a spreadsheet has rounded.
type Names struct{ names.Folding }

// Apply implements [batch.Stage].
func (s Names) Apply(b *batch.Batch) {
	if !b.AllText(lacksPlus) {
		markRoundedNames(b)
	}
	allPlain := !s.IgnoreCase && b.AllText(names.IsPlain)
	folder := &names.Folder{Folding: s.Folding}
	targets := b.Targets
	for row, actor := range b.Actors {
		mayBeAddress := actor.Len() == names.AddressSize || targets[row].Len() == names.AddressSize
		if allPlain && !mayBeAddress || b.Outcomes[row] != batch.Pending {
			continue
		}
		if s.IgnoreCase || mayBeAddress || !names.IsPlain(b.Actor(row)) || !names.IsPlain(b.Target(row)) {
			foldParties(b, row, folder)
		}
	}
}

func lacksPlus(text []byte) bool { return bytes.IndexByte(text, '+') < 0 }

func markRoundedNames(b *batch.Batch) {
	for row := range b.Len() {
		if IsRounded(b.Actor(row)) || IsRounded(b.Target(row)) {
			b.Mark(row, batch.RoundedName)
		}
	}
}

func foldParties(b *batch.Batch, row int, folder *names.Folder) {
	b.Actors[row] = foldName(b, b.Actors[row], folder)
	b.Targets[row] = foldName(b, b.Targets[row], folder)
	if bytes.Equal(b.Actor(row), b.Target(row)) {
		detail := text.Quote(string(b.Actor(row))) + " is both actor and target, in two spellings"
		b.Invalidate(batch.Fault{Row: row, Reason: decode.SelfPayment, Explainer: batch.Explained(detail)})
	}
}

func foldName(b *batch.Batch, name batch.Span, folder *names.Folder) batch.Span {
	folded := folder.Fold(b.Value(name))
	if bytes.Equal(folded, b.Value(name)) {
		return name
	}
	return b.Copy(folded)
}
