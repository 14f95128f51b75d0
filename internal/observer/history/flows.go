package history

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"paygraph/engine"
	"paygraph/internal/batch"
	"paygraph/internal/pipeline"
	"paygraph/internal/query"
	"paygraph/internal/source"
)

// Graph implements [query.Run].
func (h *History) Graph(ctx context.Context, user string, at query.Target) (*query.Graph, error) {
	if user == "" {
		return h.flows(ctx, at, func(_, _ string) bool { return true })
	}
	own, err := h.flows(ctx, at, touches(query.ShortName(user)))
	if err != nil || len(own.Flows) == 0 {
		return own, err
	}
	near := map[string]bool{}
	for _, f := range own.Flows {
		near[f.Actor], near[f.Target] = true, true
	}
	return h.flows(ctx, at, func(actor, target string) bool { return near[actor] && near[target] })
}

// flows sums up the wanted payments in the window of a moment.
// If the start of the window is gone, it takes as much as is left.
func (h *History) flows(ctx context.Context, at query.Target, wanted pairFilter) (*query.Graph, error) {
	all := h.soFar().upTo(query.Target{Line: at.Line, Clock: at.Clock})
	era := all[len(all)-1].era
	m := h.blankMonitor(era)
	expired := at.Clock - m.Rules().Lifetime()
	target := query.Target{Line: at.Line, Clock: query.LastSecond}
	if next := h.soFar()[len(all)-1:].nextEra(); next != nil {
		target.Line = min(target.Line, next[0].Figures.Lines())
	}

	var c *counter
	count := func(r *replay) {
		c = &counter{expired: expired, wanted: wanted, found: map[[2]string]*query.Flow{}}
		r.observers = append(r.observers, c)
	}
	result := func(isPartial bool) *query.Graph {
		return &query.Graph{Clock: at.Clock, Flows: c.sorted(), Partial: isPartial, Priced: m.Figures().Money.Priced}
	}
	isGone := func(err error) bool {
		return errors.Is(err, source.ErrGone) || errors.Is(err, source.ErrPipe) || errors.Is(err, ErrNotKept)
	}

	// Which payments were screened out depends on the lines before the window, so that takes a whole rewind.
	if m.Screens() {
		_, err := h.rewind(ctx, all, question{target: target, setUp: count, needsLines: true})
		if err == nil {
			return result(false), nil
		}
		if !isGone(err) {
			return nil, err
		}
	}

	whole := all.before(at.Line, expired) // the last checkpoint that has all of the window after it
	err := ErrNotKept
	for i := max(whole, 0); i < len(all) && all[i].Figures.Lines() <= at.Line && isGone(err); i++ {
		if i > max(whole, 0) && all[i].Figures.Lines() == at.Line {
			break // nothing of the window is left
		}
		r := h.newReplay(era, target)
		count(r)
		h.beginAt(r, &all[i], at.Clock)
		err = h.readAgain(ctx, r, all[i:])
		if err == nil {
			return result(i != whole), nil
		}
	}
	return nil, err
}

// A pairFilter says whether the payments of an actor to a target are wanted.
type pairFilter func(actor, target string) bool

// A counter is the observer that sums up payments by payer and payee.
type counter struct {
	pipeline.Base
	expired engine.Time // the newest time that is out of the window
	wanted  pairFilter
	found   map[[2]string]*query.Flow
}

func (c *counter) Applied(step batch.Rows) error {
	for row, outcome := range step.Each {
		t := step.Times[row]
		if !outcome.Applied() || t <= c.expired {
			continue
		}
		actor, target := string(step.Actor(row)), string(step.Target(row))
		if !c.wanted(actor, target) {
			continue
		}
		f := c.found[[2]string{actor, target}]
		if f == nil {
			f = &query.Flow{Actor: actor, Target: target, First: t, Last: t}
			c.found[[2]string{actor, target}] = f
		}
		f.Count++
		f.First, f.Last = min(f.First, t), max(f.Last, t)
		f.Amount.Add(step.Amount(row), string(step.Currency(row)))
	}
	return nil
}

func (c *counter) sorted() []query.Flow {
	flows := make([]query.Flow, 0, len(c.found))
	for _, f := range c.found {
		flows = append(flows, *f)
	}
	slices.SortFunc(flows, func(a, b query.Flow) int {
		return cmp.Or(cmp.Compare(a.Actor, b.Actor), cmp.Compare(a.Target, b.Target))
	})
	return flows
}
