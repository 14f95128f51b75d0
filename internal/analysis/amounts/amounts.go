// Package amounts keeps the account of a feed's money: the volume of the window, the currencies, and the amounts that
// could not be read.
package amounts

import (
	"slices"

	"paygraph/engine"
	"paygraph/internal/analysis"
	"paygraph/internal/batch"
	"paygraph/internal/decode/money"
	"paygraph/internal/query"
	"paygraph/internal/text"
)

// listedCurrencies is how many are known by name.
const listedCurrencies = 20

// A Tracker is the analysis of the amounts.
type Tracker struct {
	lifetime     engine.Time
	decimalComma bool

	notes  notes
	volume volume
}

// notes are all that a tracker knows besides the window.
type notes struct {
	currencies []string // only ever appended to
	hasMore    bool
	unreadable int64
	first      query.UnreadableAmount
	marks      decimalMarks
}

// New returns a tracker that has seen no payment. A payment lasts for lifetime.
func New(lifetime engine.Time, decimalComma bool) *Tracker {
	return &Tracker{lifetime: lifetime, decimalComma: decimalComma}
}

// Observe implements [analysis.Analysis].
func (t *Tracker) Observe(rows batch.Rows, graph *engine.Stats) {
	for row, outcome := range rows.Each {
		if !outcome.IsPayment() {
			continue
		}
		amount := rows.Amount(row)
		if !amount.Valid() {
			t.noteUnreadable(rows.Batch, row)
			continue
		}
		t.notes.marks.countReadable(amount, rows.Marks(row))
		isFirstCurrency := t.notes.noteCurrency(rows.Currency(row)) == 0
		if isFirstCurrency && outcome.Applied() {
			t.volume.add(rows.Times[row], amount)
		}
	}
	t.volume.expire(graph.Clock - t.lifetime)
}

func (t *Tracker) noteUnreadable(b *batch.Batch, row int) {
	n := &t.notes
	written := b.UnreadableAmount(row)
	n.unreadable++
	if n.first.Line == 0 {
		n.first = query.UnreadableAmount{
			Line:  b.Line(row),
			Place: b.Place(row).String(),
			Text:  text.Clip(string(written), 60),
		}
	}
	withOtherMark, _ := money.Parse(written, !t.decimalComma)
	if withOtherMark.Valid() {
		n.marks.needOther++
	}
}

// noteCurrency lists a currency if it is new, and returns its index in the list, or -1 if that is full.
func (n *notes) noteCurrency(currency []byte) int {
	for i, known := range n.currencies {
		if known == string(currency) {
			return i
		}
	}
	if len(n.currencies) == listedCurrencies {
		n.hasMore = true
		return -1
	}
	n.currencies = append(slices.Clip(n.currencies), string(currency))
	return len(n.currencies) - 1
}

// Count implements [analysis.Analysis].
func (t *Tracker) Count(f *query.Figures) {
	volume := money.Whole(0).Add(t.volume.total).Trimmed() // so that no expired amount shows in its decimals
	f.Money = query.Money{
		Priced:          true,
		Volume:          volume,
		Currencies:      t.notes.currencies,
		HasMore:         t.notes.hasMore,
		Unreadable:      t.notes.unreadable,
		FirstUnreadable: t.notes.first,
		Advice:          t.notes.marks.advice(t.decimalComma),
	}
}

// Describe implements [analysis.Analysis]. The figures say it all.
func (*Tracker) Describe(*query.Moment, *analysis.Second) {}

// Blank implements [analysis.Analysis].
func (t *Tracker) Blank() analysis.Analysis { return New(t.lifetime, t.decimalComma) }

// Checkpoint implements [analysis.Analysis]. It has the notes, and an empty window.
func (t *Tracker) Checkpoint() analysis.Analysis { return &Tracker{notes: t.notes} }

// Seek implements [analysis.Analysis].
func (t *Tracker) Seek(checkpoint analysis.Analysis) { t.notes = checkpoint.(*Tracker).notes }
