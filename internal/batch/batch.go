// Package batch is the one record of a payment, from the decoder to the sinks: a row in a [Batch] of columns.
//
// A batch goes one way. A decoder fills it, stages change its rows, the graph gives each payment its outcome and its
// median, and analyses and sinks read it. It has no cursor, and asks nothing of a part that comes later.
package batch

import (
	"bytes"
	"slices"

	"paygraph/engine"
	"paygraph/internal/decode/lines"
	"paygraph/internal/decode/money"
)

// A Batch is some lines in a row. Row i of each column belongs to the line with the number First+i.
// A line is one record, even if the input spreads it over several lines of text.
type Batch struct {
	First int64
	Text  []byte  // the lines as they were written, each with its line ending
	Ends  []int32 // where each line ends in Text

	Outcomes []Outcome

	// These are zero in a row that the decoder did not take for a payment.
	Times   []engine.Time
	Actors  []Span
	Targets []Span

	// Stages fill these in. Each has every row, or none.
	Amounts           []money.Amount // without their signs
	UnreadableAmounts []Span         // the text in the place of an amount that is not valid
	Currencies        []Span
	IDs               []Span

	Medians []engine.Median // after each payment; the graph fills it in

	Faults    []Fault     // of the invalid rows, in their order
	Ambiguous []Ambiguous // the rows whose time has a second reading, in their order
	Places    Places

	// Only the stages of an input have these.
	Before    InputTimes
	Fields    []Field
	Delimiter byte // of a table

	// Hashed has the rows as the engine takes them, once [Batch.Hash] was called.
	Hashed engine.Batch

	marks  []Marks
	copies []byte // the values that do not stand in Text as they are
}

// A Stage changes the rows of a batch before the graph sees them. Apply may run on several batches of an input at once,
// so a stage keeps no state. What it does depends only on the batch, so that a resume and a rewind give the same rows.
type Stage interface {
	Apply(*Batch)
}

// Reset empties the batch, and keeps its memory. The lines that will be added are those of text, from a number on.
func (b *Batch) Reset(text []byte, first int64) {
	b.Hashed.Reset()
	*b = Batch{
		First:             first,
		Text:              text,
		Ends:              b.Ends[:0],
		Outcomes:          b.Outcomes[:0],
		Times:             b.Times[:0],
		Actors:            b.Actors[:0],
		Targets:           b.Targets[:0],
		Amounts:           b.Amounts[:0],
		UnreadableAmounts: b.UnreadableAmounts[:0],
		Currencies:        b.Currencies[:0],
		IDs:               b.IDs[:0],
		Medians:           b.Medians[:0],
		Faults:            b.Faults[:0],
		Ambiguous:         b.Ambiguous[:0],
		Places:            Places{Each: b.Places.Each[:0]},
		Hashed:            b.Hashed,
		Fields:            b.Fields[:0],
		marks:             b.marks[:0],
		copies:            b.copies[:0],
	}
}

// Len returns the number of rows.
func (b *Batch) Len() int { return len(b.Outcomes) }

// Line returns the number of a row's line.
func (b *Batch) Line(row int) int64 { return b.First + int64(row) }

// Written returns a row's line as it was written, without its line ending.
func (b *Batch) Written(row int) []byte {
	var start int32
	if row > 0 {
		start = b.Ends[row-1]
	}
	line := b.Text[start : b.Ends[row]-1]
	return lines.Clean(bytes.TrimSuffix(line, []byte{'\r'}))
}

// Actor returns the name of who paid.
func (b *Batch) Actor(row int) []byte { return b.Value(b.Actors[row]) }

// Target returns the name of who was paid.
func (b *Batch) Target(row int) []byte { return b.Value(b.Targets[row]) }

// Amount returns that of a payment, which is not valid if it has none that can be read.
func (b *Batch) Amount(row int) money.Amount {
	if len(b.Amounts) == 0 {
		return money.Amount{}
	}
	return b.Amounts[row]
}

// UnreadableAmount returns what a payment has in the place of a valid amount.
func (b *Batch) UnreadableAmount(row int) []byte { return b.detail(b.UnreadableAmounts, row) }

// Currency returns that of a payment's amount, or nothing if it has none.
func (b *Batch) Currency(row int) []byte { return b.detail(b.Currencies, row) }

// ID returns that of a payment, or nothing if it has none.
func (b *Batch) ID(row int) []byte { return b.detail(b.IDs, row) }

func (b *Batch) detail(column []Span, row int) []byte {
	if len(column) == 0 {
		return nil
	}
	return b.Value(column[row])
}

// details returns the columns of text that only some batches have.
func (b *Batch) details() [detailColumns]*[]Span {
	return [...]*[]Span{&b.UnreadableAmounts, &b.Currencies, &b.IDs}
}

const detailColumns = 3

// Add appends a row to the columns that every batch has. The caller appends to Ends.
func (b *Batch) Add(outcome Outcome, t engine.Time, actor, target Span) {
	b.Outcomes = append(b.Outcomes, outcome)
	b.Times = append(b.Times, t)
	b.Actors = append(b.Actors, actor)
	b.Targets = append(b.Targets, target)
}

// filler has the names of the rows that are no payment. The engine is quickest if it may read past a name.
var filler = make([]byte, 64)

// Hash readies the batch for the graph, once the stages are done with it. It hashes the names, which is the part of
// the engine's work that any goroutine can do.
func (b *Batch) Hash() {
	b.Medians = slices.Grow(b.Medians[:0], b.Len())[:b.Len()]
	for row, outcome := range b.Outcomes {
		actor, target := b.Actors[row], b.Targets[row]
		// The errors are for names that are empty or the same, and such a row is no payment.
		switch {
		case !outcome.IsPayment(): // the graph will not see it, but the later rows must keep their indexes
			_ = b.Hashed.AppendSpans(0, 0, filler, engine.Span{End: 1}, engine.Span{End: 2})
		case actor.isCopy() == target.isCopy():
			_ = b.Hashed.AppendSpans(b.Line(row), b.Times[row], b.textOf(actor), actor.bounds(), target.bounds())
		default:
			_ = b.Hashed.Append(b.Line(row), b.Times[row], b.Value(actor), b.Value(target))
		}
	}
}

// Rows are those of a batch from From up to, and without, To.
type Rows struct {
	*Batch
	From, To int
}

// All returns every row.
func (b *Batch) All() Rows { return Rows{Batch: b, To: b.Len()} }

// Len returns the number of rows.
func (r Rows) Len() int { return r.To - r.From }

// Head returns the first n of the rows, or all if there are fewer.
func (r Rows) Head(n int) Rows {
	r.To = r.From + min(n, r.Len())
	return r
}

// After returns the rows that follow a head of them.
func (r Rows) After(head Rows) Rows {
	r.From = head.To
	return r
}

// Each yields the index and the outcome of each row.
func (r Rows) Each(yield func(row int, outcome Outcome) bool) {
	for i, outcome := range r.Outcomes[r.From:r.To] {
		if !yield(r.From+i, outcome) {
			return
		}
	}
}
