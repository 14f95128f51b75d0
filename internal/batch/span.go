package batch

import "paygraph/engine"

// A Span says where a value is: in the batch's text, or among its copies. It has no pointer, so that a column is small
// and the collector need not read it. The zero value is empty.
type Span struct{ start, end uint32 }

// copyBit is set in the start of a span that lies among the copies.
const copyBit = 1 << 31

// InText returns the span of a value that stands in the batch's text as it is.
func InText(start, end int) Span { return Span{uint32(start), uint32(end)} }

// Copy keeps a value that does not, such as a name with its escapes undone, and returns its span.
func (b *Batch) Copy(value []byte) Span {
	start := len(b.copies)
	b.copies = append(b.copies, value...)
	return Span{uint32(start) | copyBit, uint32(len(b.copies))}
}

// Value returns the text of a span. It shares the batch's memory.
func (b *Batch) Value(s Span) []byte { return b.textOf(s)[s.start&^copyBit : s.end] }

// Len returns the length of the value.
func (s Span) Len() int { return int(s.end - s.start&^copyBit) }

// AllText reports whether a test holds for all the text that values lie in. That is far quicker than a test of each.
func (b *Batch) AllText(holds func(text []byte) bool) bool { return holds(b.Text) && holds(b.copies) }

func (s Span) isCopy() bool { return s.start&copyBit != 0 }

func (s Span) bounds() engine.Span {
	return engine.Span{Start: int(s.start &^ copyBit), End: int(s.end)}
}

func (b *Batch) textOf(s Span) []byte {
	if s.isCopy() {
		return b.copies
	}
	return b.Text
}
