package history

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"

	"paygraph/engine"
	"paygraph/internal/analysis"
	"paygraph/internal/batch"
	"paygraph/internal/query"
)

// The graph keeps neither the direction nor the number of payments, so these questions read the window again.

// User implements [query.Run].
func (h *History) User(ctx context.Context, name string, at query.Target) (*query.User, error) {
	user, err := h.oneUser(ctx, query.ShortName(name), at)
	if err != nil || len(user.Counterparties) == 0 {
		return user, err
	}
	top := user.Counterparties[0]
	if top.Sent == 0 || top.Received == 0 {
		return user, nil
	}
	at.Whole = false
	other, err := h.oneUser(ctx, top.Name, at)
	if err != nil {
		return nil, err
	}
	user.Mutual = len(other.Counterparties) > 0 && other.Counterparties[0].Payments() == top.Payments()
	return user, nil
}

// oneUser returns as much of a user's page as their own payments tell.
func (h *History) oneUser(ctx context.Context, name string, at query.Target) (*query.User, error) {
	most := query.ListedPayments
	if at.Whole {
		most = math.MaxInt
	}
	own, w, err := readWindow(ctx, h, at, func() *ownPayments {
		return &ownPayments{name: name, most: most}
	})
	if err != nil {
		return nil, err
	}
	user := &query.User{
		Name:           name,
		Clock:          at.Clock,
		Counterparties: counterparties(name, own.flows.Graph().Flows, at.Clock, w.rules),
		Payments:       own.listed.NewestFirst(),
		Partial:        w.isPartial,
	}
	for _, other := range user.Counterparties {
		user.AmountSent.AddAll(other.AmountSent)
		user.AmountReceived.AddAll(other.AmountReceived)
	}
	return user, nil
}

// ownPayments is the collector of one user's payments. It sums up all, and lists the last.
type ownPayments struct {
	name   string
	most   int // that are listed
	flows  counter
	listed analysis.Newest[query.Evidence]
}

func (o *ownPayments) collect(b *batch.Batch, row int) {
	if isPartyTo(o.name, b, row) {
		o.flows.collect(b, row)
		o.listed.Add(evidenceOf(b, row), o.most)
	}
}

// counterparties returns those in a user's flows, most frequent first.
func counterparties(name string, flows []query.Flow, clock engine.Time, rules engine.Rules) []query.Counterparty {
	found := map[string]query.Counterparty{}
	for _, f := range flows {
		var other query.Counterparty
		actor, target := query.ShortName(f.Actor), query.ShortName(f.Target)
		if actor == name {
			other = found[target]
			other.Name = target
			other.Sent = f.Count
			other.AmountSent = f.Amount
		} else {
			other = found[actor]
			other.Name = actor
			other.Received = f.Count
			other.AmountReceived = f.Amount
		}
		if rules.Window != engine.Forever {
			other.ExpiresIn = max(other.ExpiresIn, int64(f.Last+rules.Lifetime()-clock))
		}
		found[other.Name] = other
	}
	return slices.SortedFunc(maps.Values(found), func(a, b query.Counterparty) int {
		return cmp.Or(b.Payments()-a.Payments(), cmp.Compare(a.Name, b.Name))
	})
}
