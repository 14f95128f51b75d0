package patterns

import (
	"fmt"
	"iter"
	"slices"

	"github.com/shopspring/decimal"

	"paygraph/internal/query"
	"paygraph/internal/text"
)

func mayGather(s *search, n int) bool { return s.pairs(s.target, in) >= n && s.pairs(s.actor, in) > 0 }

// A route is the two pairs by which money goes from a source, through one account, to the target.
type route [2]pair

// The legs of a route.
const (
	scatterLeg = iota
	gatherLeg
)

// scatterGather holds when some account other than the target paid at least n distinct accounts, the actor among
// them, and each of those paid the target strictly later.
func scatterGather(s *search, n int) (string, []payment) {
	for toActor := range s.pairsOf(s.actor, in) {
		if !s.look() {
			break
		}
		source := s.payer(toActor)
		if source == s.target || s.pairs(source, out) < n {
			continue
		}
		throughActor := route{toActor, s.tried}
		if !s.isInOrder(throughActor) {
			continue
		}
		routes := []route{throughActor}
		for r := range s.routesBetween(source, s.target) {
			if r[scatterLeg] != toActor && s.isInOrder(r) {
				routes = append(routes, r)
			}
		}
		if len(routes) >= n {
			return s.routesSummary(source, routes), s.routesEvidence(routes)
		}
	}
	return "", nil
}

func (s *search) routesSummary(source accountID, routes []route) string {
	accounts := text.Count(len(routes), "account")
	if s.looks > MaxLooks {
		accounts = "at least " + accounts
	}
	return fmt.Sprintf("%s paid %s%s, and each then paid %s%s",
		s.label(source), accounts, s.worth(routes, scatterLeg), s.label(s.target), s.worth(routes, gatherLeg))
}

// routesEvidence returns the first and the last payment of each route, in the order of the input.
func (s *search) routesEvidence(routes []route) []payment {
	var found []payment
	for _, r := range routes[:min(len(routes), maxEvidence/2)] {
		found = append(found, s.first(r[scatterLeg]), s.last(r[gatherLeg]))
	}
	slices.SortFunc(found, byLine)
	return found
}

// worth returns " (750.00)" for all the payments on one leg of some routes, or "" if they have no amounts.
func (s *search) worth(routes []route, leg int) string {
	if !s.amounts {
		return ""
	}
	sum := decimal.Zero
	for _, r := range routes {
		for one := range s.pricedBefore(r[leg], maxTime) {
			sum = sum.Add(one.amount.Decimal)
		}
	}
	return query.Worth(totalText(sum))
}

// isInOrder reports whether some payment on the first leg of a route is earlier than some on the second.
func (s *search) isInOrder(r route) bool {
	return s.first(r[scatterLeg]).time < s.last(r[gatherLeg]).time
}

// routesBetween yields a route for each account that a source pays and that pays a sink.
// It goes through the payees of the source or the payers of the sink, whichever are fewer.
func (s *search) routesBetween(source, sink accountID) iter.Seq[route] {
	return func(yield func(route) bool) {
		account, side := sink, in
		if s.pairs(source, out) < s.pairs(sink, in) {
			account, side = source, out
		}
		for p := range s.pairsOf(account, side) {
			if !s.look() {
				return
			}
			r := route{p, p}
			var hasBothLegs bool
			if side == out {
				r[gatherLeg], hasBothLegs = s.pair(s.payee(p), sink)
			} else {
				r[scatterLeg], hasBothLegs = s.pair(source, s.payer(p))
			}
			if hasBothLegs && !yield(r) {
				return
			}
		}
	}
}
