package batch

import (
	"iter"
	"slices"
	"sort"
)

// A Reason says in a few words why a line is invalid. Users see these words, and scripts match them.
type Reason string

// A Fault is why a row is invalid.
type Fault struct {
	Row       int
	Reason    Reason
	Explainer Explainer // nil if the reason says it all

	// Swapped is the --time-format with day and month swapped, if that would read the line's time.
	Swapped string
}

// An Explainer says what is wrong with an invalid line, and the way out if there is one. That may take decoding the
// line again, so it is left until a person will read it.
type Explainer interface {
	Explain(reason Reason, line []byte) string
}

// Explained is an [Explainer] whose words are known already.
type Explained string

// Explain implements [Explainer].
func (e Explained) Explain(Reason, []byte) string { return string(e) }

// Invalidate gives a row the outcome [Invalid], with its fault.
func (b *Batch) Invalidate(f Fault) {
	b.Outcomes[f.Row] = Invalid
	b.Faults = slices.Insert(b.Faults, b.faultsBefore(f.Row), f)
}

// Filter gives some rows the outcome [Filtered], whatever they had.
func (b *Batch) Filter(rows iter.Seq[int]) {
	for row := range rows {
		b.Outcomes[row] = Filtered
	}
	b.Faults = slices.DeleteFunc(b.Faults, func(f Fault) bool { return b.Outcomes[f.Row] == Filtered })
}

// Fault returns that of an invalid row.
func (b *Batch) Fault(row int) *Fault { return &b.Faults[b.faultsBefore(row)] }

// Detail says what is wrong with an invalid row.
func (b *Batch) Detail(row int) string {
	f := b.Fault(row)
	if f.Explainer == nil {
		return ""
	}
	return f.Explainer.Explain(f.Reason, b.Written(row))
}

func (b *Batch) faultsBefore(row int) int {
	return sort.Search(len(b.Faults), func(i int) bool { return b.Faults[i].Row >= row })
}
