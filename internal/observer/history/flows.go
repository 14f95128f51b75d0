package history

import (
	"context"
	"slices"
	"strings"

	"paygraph/internal/batch"
	"paygraph/internal/query"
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
func (h *History) flows(ctx context.Context, at query.Target, wanted pairFilter) (*query.Graph, error) {
	c, w, err := readWindow(ctx, h, at, func() *counter { return newCounter(wanted) })
	if err != nil {
		return nil, err
	}
	return &query.Graph{Clock: at.Clock, Flows: c.sorted(), Partial: w.isPartial, Priced: w.isPriced}, nil
}

// A pairFilter says whether the payments of an actor to a target are wanted.
type pairFilter func(actor, target string) bool

// A counter is the collector that sums up payments by payer and payee.
type counter struct {
	wanted pairFilter
	flows  []query.Flow
	index  map[[2]string]int // in flows
}

func newCounter(wanted pairFilter) *counter {
	return &counter{wanted: wanted, index: map[[2]string]int{}}
}

func (c *counter) collect(b *batch.Batch, row int) {
	actor, target := string(b.Actor(row)), string(b.Target(row))
	if !c.wanted(actor, target) {
		return
	}
	pair := [2]string{actor, target}
	i, ok := c.index[pair]
	if !ok {
		i = len(c.flows)
		c.index[pair] = i
		c.flows = append(c.flows, query.Flow{Actor: actor, Target: target})
	}
	c.flows[i].Add(b.Times[row], b.Amount(row), string(b.Currency(row)))
}

// sorted returns the flows, and uses the counter up.
func (c *counter) sorted() []query.Flow {
	c.index = nil
	slices.SortFunc(c.flows, func(a, b query.Flow) int {
		if a.Actor != b.Actor {
			return strings.Compare(a.Actor, b.Actor)
		}
		return strings.Compare(a.Target, b.Target)
	})
	return c.flows
}
