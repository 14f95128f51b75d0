package history

import (
	"context"

	"paygraph/internal/batch"
	"paygraph/internal/query"
)

// Graph implements [query.Run].
func (h *History) Graph(ctx context.Context, user string, at query.Target) (*query.Graph, error) {
	if user == "" {
		return h.flows(ctx, at, func(*batch.Batch, int) bool { return true })
	}
	short := query.ShortName(user)
	own, err := h.flows(ctx, at, func(b *batch.Batch, row int) bool { return isPartyTo(short, b, row) })
	if err != nil || len(own.Flows) == 0 {
		return own, err
	}
	near := map[string]bool{}
	for _, name := range own.Users {
		near[name] = true
	}
	return h.flows(ctx, at, func(b *batch.Batch, row int) bool {
		return near[string(b.Actor(row))] && near[string(b.Target(row))]
	})
}

// flows sums up the wanted payments in the window of a moment.
func (h *History) flows(ctx context.Context, at query.Target, wanted rowFilter) (*query.Graph, error) {
	c, w, err := readWindow(ctx, h, at, func() *filteredCounter { return &filteredCounter{wanted: wanted} })
	if err != nil {
		return nil, err
	}
	g := c.Graph()
	g.Clock = at.Clock
	g.Partial = w.isPartial
	g.Priced = w.isPriced
	return g, nil
}

// A rowFilter says whether the payment in a row is wanted.
type rowFilter func(b *batch.Batch, row int) bool

// A counter is the collector that sums up payments by payer and payee.
type counter struct{ query.GraphBuilder }

func (c *counter) collect(b *batch.Batch, row int) {
	c.Flow(b.Actor(row), b.Target(row)).Add(b.Times[row], b.Amount(row), string(b.Currency(row)))
}

// A filteredCounter sums up only the wanted payments.
type filteredCounter struct {
	counter
	wanted rowFilter
}

func (c *filteredCounter) collect(b *batch.Batch, row int) {
	if c.wanted(b, row) {
		c.counter.collect(b, row)
	}
}
