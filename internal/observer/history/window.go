package history

import (
	"context"
	"errors"

	"paygraph/engine"
	"paygraph/internal/batch"
	"paygraph/internal/pipeline"
	"paygraph/internal/query"
	"paygraph/internal/source"
)

// A collector is shown each payment of a window, in the order of the lines.
type collector interface {
	collect(b *batch.Batch, row int)
}

// A window describes one that was read again.
type window struct {
	rules     engine.Rules
	isPriced  bool
	isPartial bool // its start is gone
}

// readWindow shows a collector the payments in the window of a moment. If the start of the window is gone, it takes
// as much as is left. That may take several attempts, and each has a new collector.
func readWindow[C collector](
	ctx context.Context, h *History, at query.Target, newCollector func() C,
) (c C, w window, err error) {
	all := h.soFar().upTo(query.Target{Line: at.Line, Clock: at.Clock})
	era := all[len(all)-1].era
	m := h.blankMonitor(era)
	w = window{rules: m.Rules(), isPriced: m.Figures().Money.Priced}
	expired := at.Clock - w.rules.Lifetime()
	target := query.Target{Line: at.Line, Clock: query.LastSecond}
	if next := h.soFar()[len(all)-1:].nextEra(); next != nil {
		target.Line = min(target.Line, next[0].Figures.Lines())
	}
	setUp := func(r *replay) {
		c = newCollector()
		r.observers = append(r.observers, &windowReader{expired: expired, collector: c})
	}

	// Which payments were screened out depends on the lines before the window, so that takes a whole rewind.
	if m.Screens() {
		_, err = h.rewind(ctx, all, question{target: target, setUp: setUp, needsLines: true})
		if !isGone(err) {
			return c, w, err
		}
	}

	whole := all.before(at.Line, expired) // the last checkpoint that has all of the window after it
	first := max(whole, 0)
	err = errNotKept
	for i := first; i < len(all) && isGone(err); i++ {
		lines := all[i].Figures.Lines()
		if lines > at.Line || i > first && lines == at.Line {
			break // nothing of the window is left
		}
		r := h.newReplay(era, target)
		setUp(r)
		h.beginAt(r, &all[i], at.Clock)
		err = h.readAgain(ctx, r, all[i:])
		w.isPartial = i != whole
	}
	return c, w, err
}

// isGone reports whether an error says that some lines cannot be read again. Later ones perhaps can.
func isGone(err error) bool {
	return errors.Is(err, source.ErrGone) || errors.Is(err, source.ErrPipe) || errors.Is(err, errNotKept)
}

// A windowReader is the observer that passes the payments of a window to a collector.
type windowReader struct {
	pipeline.Base
	expired engine.Time // the newest time that is out of the window
	collector
}

func (w *windowReader) Applied(step batch.Rows) error {
	for row, outcome := range step.Each {
		if outcome.Applied() && step.Times[row] > w.expired {
			w.collect(step.Batch, row)
		}
	}
	return nil
}

// evidenceOf returns the payment in a row.
func evidenceOf(b *batch.Batch, row int) query.Evidence {
	short := func(value []byte) string { return query.ShortName(string(value)) }
	return query.Evidence{
		Line:     b.Line(row),
		Place:    b.Place(row).String(),
		Time:     b.Times[row],
		Actor:    short(b.Actor(row)),
		Target:   short(b.Target(row)),
		Amount:   b.Amount(row),
		Currency: short(b.Currency(row)),
		ID:       short(b.ID(row)),
	}
}

// isPartyTo reports whether the user of a short name is the actor or the target in a row.
func isPartyTo(name string, b *batch.Batch, row int) bool {
	return query.IsNamed(b.Actor(row), name) || query.IsNamed(b.Target(row), name)
}
