package guard

import (
	"cmp"
	"slices"
	"sync"

	"paygraph/engine"
	"paygraph/internal/batch"
)

// A Record says which payments of an input were ahead. A verdict may depend on the wall clock, and on where an earlier
// run ended, so a rewind does not judge again: it has the record as a stage. Any goroutine may use it.
type Record struct {
	mu        sync.Mutex // guards the rest
	spans     []Span     // in the order of their lines
	knownFrom int64      // the first line from which on no span was forgotten
}

// A Span is some lines of an input, among which the payments from a time on were ahead and all others believed.
// A host that says 2066 needs one span, however long it goes on. One that is an hour fast needs one an hour.
type Span struct {
	First, Last int64
	Earliest    engine.Time
}

// keptSpans is how many are remembered, at least. Lines before those cannot be read again as they were.
const keptSpans = 1024

// add notes that the payment on a line is ahead, when the newest believed one has some time.
func (r *Record) add(line int64, t, newest engine.Time) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if n := len(r.spans); n > 0 && newest < r.spans[n-1].Earliest {
		last := &r.spans[n-1]
		last.Last = line
		last.Earliest = min(last.Earliest, t)
		return
	}
	r.spans = append(r.spans, Span{First: line, Last: line, Earliest: t})
	if len(r.spans) == 2*keptSpans {
		r.knownFrom = r.spans[keptSpans-1].Last + 1
		r.spans = slices.Clone(r.spans[keptSpans:])
	}
}

// Apply implements [batch.Stage]. It gives the outcome Ahead to the payments that had it before.
func (r *Record) Apply(b *batch.Batch) {
	r.mu.Lock()
	defer r.mu.Unlock()
	endsBefore := func(s Span, line int64) int { return cmp.Compare(s.Last, line) }
	first, _ := slices.BinarySearchFunc(r.spans, b.First, endsBefore)
	for _, span := range r.spans[first:] {
		from := max(span.First-b.First, 0)
		to := min(span.Last+1-b.First, int64(b.Len()))
		if from >= to {
			return
		}
		for row := from; row < to; row++ {
			if b.Outcomes[row] == batch.Pending && b.Times[row] >= span.Earliest {
				b.Outcomes[row] = batch.Ahead
			}
		}
	}
}

// Knows reports whether the record is whole after so many lines.
func (r *Record) Knows(lines int64) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return lines+1 >= r.knownFrom
}

// AsOf returns what the record says of so many lines, for [Record.Restore].
func (r *Record) AsOf(lines int64) (spans []Span, knownFrom int64) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, span := range r.spans {
		if span.First <= lines {
			span.Last = min(span.Last, lines)
			spans = append(spans, span)
		}
	}
	return spans, r.knownFrom
}

// Restore makes the record that of an earlier run.
func (r *Record) Restore(spans []Span, knownFrom int64) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.spans, r.knownFrom = spans, knownFrom
}
