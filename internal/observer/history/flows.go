package history

import (
	"context"

	"paygraph/internal/batch"
	"paygraph/internal/query"
)

// Graph implements [query.Run].
func (h *History) Graph(ctx context.Context, user string, at query.Target) (*query.Graph, error) {
	if user == "" {
		return h.flows(ctx, at, func(_, _ []byte) bool { return true })
	}
	own, err := h.flows(ctx, at, touches(query.ShortName(user)))
	if err != nil || len(own.Flows) == 0 {
		return own, err
	}
	near := map[string]bool{}
	for _, name := range own.Users {
		near[name] = true
	}
	return h.flows(ctx, at, func(actor, target []byte) bool { return near[string(actor)] && near[string(target)] })
}

// flows sums up the wanted payments in the window of a moment.
func (h *History) flows(ctx context.Context, at query.Target, wanted pairFilter) (*query.Graph, error) {
	c, w, err := readWindow(ctx, h, at, func() *counter { return newCounter(wanted) })
	if err != nil {
		return nil, err
	}
	g := c.Graph()
	g.Clock = at.Clock
	g.Partial = w.isPartial
	g.Priced = w.isPriced
	return g, nil
}

// A pairFilter says whether the payments of an actor to a target are wanted.
type pairFilter func(actor, target []byte) bool

// A counter is the collector that sums up payments by payer and payee.
type counter struct {
	wanted pairFilter
	query.GraphBuilder
}

func newCounter(wanted pairFilter) *counter { return &counter{wanted: wanted} }

func (c *counter) collect(b *batch.Batch, row int) {
	actor, target := b.Actor(row), b.Target(row)
	if c.wanted(actor, target) {
		c.Flow(actor, target).Add(b.Times[row], b.Amount(row), string(b.Currency(row)))
	}
}
