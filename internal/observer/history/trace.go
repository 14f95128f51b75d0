package history

import (
	"context"
	"fmt"

	"paygraph/internal/batch"
	"paygraph/internal/observer/history/trace"
	"paygraph/internal/query"
)

// Trace implements [query.Run]. It reads the window twice, so that it never holds the amounts, ids and places of
// all its payments: first for who paid whom and when, and then for the rest of those that the trace has.
func (h *History) Trace(ctx context.Context, name string, hops int, at query.Target) (*query.Trace, error) {
	if hops < 1 || hops > query.MaxHops {
		return nil, fmt.Errorf("a trace has 1 to %d hops", query.MaxHops)
	}
	name = query.ShortName(name)
	all, w, err := readWindow(ctx, h, at, func() linker { return linker{trace.NewWindow(name)} })
	if err != nil {
		return nil, err
	}
	t := &query.Trace{User: name, Hops: hops, Clock: at.Clock, Partial: w.isPartial, Priced: w.isPriced}
	t.Backward, t.Forward = all.Follow(trace.Limits{Hops: hops, OfOne: query.TracedOfOne, InAll: query.TracedInAll})

	lacking := paymentsOf(t)
	if len(lacking) == 0 {
		return t, nil
	}
	_, w, err = readWindow(ctx, h, at, func() completer { return lacking })
	if err != nil {
		return nil, err
	}
	t.Partial = t.Partial || w.isPartial
	trace.SortByMoney(&t.Backward)
	trace.SortByMoney(&t.Forward)
	return t, nil
}

// A linker is the collector that fills the window of a trace.
type linker struct{ *trace.Window }

func (l linker) collect(b *batch.Batch, row int) {
	l.Add(b.Actor(row), b.Target(row), b.Times[row], b.Line(row))
}

// A completer is the collector that fills in the payments of a trace, by their lines. One may be in both trees.
type completer map[int64][]*query.Evidence

func paymentsOf(t *query.Trace) completer {
	byLine := completer{}
	for _, side := range t.Sides() {
		for branch := range side.All() {
			for i, p := range branch.Payments {
				byLine[p.Line] = append(byLine[p.Line], &branch.Payments[i])
			}
		}
	}
	return byLine
}

func (c completer) collect(b *batch.Batch, row int) {
	for _, p := range c[b.Line(row)] {
		*p = evidenceOf(b, row)
	}
}
