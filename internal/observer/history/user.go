package history

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"paygraph/internal/query"
)

// The graph keeps neither the direction nor the number of payments, so these questions read the window again.

// User implements [query.Run].
func (h *History) User(ctx context.Context, name string, at query.Target) (*query.User, error) {
	user := &query.User{Name: query.ShortName(name), Clock: at.Clock}
	var err error
	user.Counterparties, user.Partial, err = h.counterparties(ctx, user.Name, at)
	if err != nil || len(user.Counterparties) == 0 {
		return user, err
	}
	for _, other := range user.Counterparties {
		user.AmountSent.AddAll(other.AmountSent)
		user.AmountReceived.AddAll(other.AmountReceived)
	}
	top := user.Counterparties[0]
	if top.Sent == 0 || top.Received == 0 {
		return user, nil
	}
	theirs, _, err := h.counterparties(ctx, top.Name, at)
	user.Mutual = len(theirs) > 0 && theirs[0].Payments() == top.Payments()
	return user, err
}

// counterparties returns those of a user, most frequent first.
func (h *History) counterparties(
	ctx context.Context, name string, at query.Target,
) (_ []query.Counterparty, partial bool, _ error) {
	graph, err := h.flows(ctx, at, touches(name))
	if err != nil {
		return nil, false, err
	}
	all := h.soFar().upTo(at)
	lifetime := h.blankMonitor(all[len(all)-1].era).Rules().Lifetime()
	found := map[string]query.Counterparty{}
	for _, f := range graph.Flows {
		var other query.Counterparty
		if actor, target := query.ShortName(f.Actor), query.ShortName(f.Target); actor == name {
			other = found[target]
			other.Name, other.Sent, other.AmountSent = target, f.Count, f.Amount
		} else {
			other = found[actor]
			other.Name, other.Received, other.AmountReceived = actor, f.Count, f.Amount
		}
		other.ExpiresIn = max(other.ExpiresIn, int64(f.Last+lifetime-at.Clock))
		found[other.Name] = other
	}
	return slices.SortedFunc(maps.Values(found), func(a, b query.Counterparty) int {
		return cmp.Or(b.Payments()-a.Payments(), cmp.Compare(a.Name, b.Name))
	}), graph.Partial, nil
}

func touches(name string) pairFilter {
	return func(actor, target string) bool {
		return query.ShortName(actor) == name || query.ShortName(target) == name
	}
}
