package patterns

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"paygraph/internal/decode/money"
	"paygraph/internal/query"
	"paygraph/internal/text"
)

// A route is two payments through one account in the middle, of which the second carries on the first.
// It has them by their side of that account: in from the source, and out to the sink.
type route [2]hop

// scatterGather holds when some source paid at least n distinct accounts, each of those carried that on to one sink,
// and the payment is a leg of this.
func scatterGather(s *search, n int) {
	if s.pairs(s.target, in) >= n && s.pairs(s.actor, in) > 0 && !s.isSilent(s.target) {
		s.tryAsSecondLeg(n)
	}
	if s.entry(s.tried).outOfOrder && s.pairs(s.actor, out) >= n {
		s.tryAsFirstLeg(n)
	}
	if len(s.matches) > 1 {
		slices.SortFunc(s.matches, func(a, b match) int { return strings.Compare(a.user, b.user) })
	}
}

// tryAsSecondLeg looks for a source from which the target gathers.
func (s *search) tryAsSecondLeg(n int) {
	second := s.hop(s.tried)
	for p, source := range s.sources(n) {
		if len(s.matches) > 0 || !s.lookAtPair() {
			return
		}
		if source == s.target || s.pairs(source, out) < n {
			continue
		}
		first, ok := s.otherLeg(second, p, in)
		if ok {
			s.completeRoutes(route{in: first, out: second}, n)
		}
	}
}

// sources yields the payers of the actor that may be a source, each with its pair, and some more than once.
// If the actor is a hub, it is quicker to ask who pays the target's other payers.
func (s *search) sources(n int) iter.Seq2[pair, accountID] {
	return func(yield func(pair, accountID) bool) {
		middles, areQuicker := s.otherMiddles(n)
		if !areQuicker {
			s.pairsOf(s.actor, in)(yield)
			return
		}
		for _, middle := range middles {
			for _, source := range s.pairsOf(middle, in) {
				p, paysTheActor := s.pair(source, s.actor)
				if !s.lookAtPair() || paysTheActor && !yield(p, source) {
					return
				}
			}
		}
	}
}

// otherMiddles returns some payers of the target, of which any source of n routes pays at least one.
// It reports whether they have fewer payers than the actor has.
func (s *search) otherMiddles(n int) (middles []accountID, areQuicker bool) {
	const worthAsking = 4
	if n == 1 || s.pairs(s.actor, in) < worthAsking*s.pairs(s.target, in) {
		return nil, false
	}
	for _, middle := range s.pairsOf(s.target, in) {
		if !s.lookAtPair() {
			return nil, false
		}
		if middle != s.actor {
			middles = append(middles, middle)
		}
	}
	// A source pays n-1 of these, so the n-2 that have the most payers can be left out.
	slices.SortStableFunc(middles, func(a, b accountID) int { return s.pairs(b, in) - s.pairs(a, in) })
	middles = middles[n-2:]
	var payers int
	for _, middle := range middles {
		payers += s.pairs(middle, in)
	}
	return middles, payers < s.pairs(s.actor, in)
}

// tryAsFirstLeg looks for the sinks that gather from the actor.
func (s *search) tryAsFirstLeg(n int) {
	first := s.hop(s.tried)
	for p, sink := range s.pairsOf(s.target, out) {
		if !s.lookAtPair() {
			return
		}
		if sink == s.actor || s.pairs(sink, in) < n || s.isSilent(sink) {
			continue
		}
		second, ok := s.otherLeg(first, p, out)
		if ok {
			s.completeRoutes(route{in: first, out: second}, n)
		}
	}
}

// otherLeg returns a payment of a pair that makes a route with a leg: an earlier one for in, and a later for out.
func (s *search) otherLeg(leg hop, p pair, d direction) (hop, bool) {
	from, to := minTime, leg.time
	if d == out {
		from, to = leg.time, maxTime
	}
	for h := range s.between(p, from, to, d) {
		if !s.amounts || s.agree(h, leg) {
			return h, true
		}
		if !s.lookAtPayment() {
			break
		}
	}
	return hop{}, false
}

// completeRoutes finds the other routes between the ends of one, and has a match if there are n in all.
func (s *search) completeRoutes(known route, n int) {
	source, sink := s.link(known[in].ref).payer(), s.link(known[out].ref).payee()
	middle := s.link(known[in].ref).payee()
	routes := append(make([]route, 0, 16), known)
	for other, pairs := range s.pairsBetween(source, sink) {
		if other == middle {
			continue
		}
		r, ok := s.routeOf(pairs)
		if ok {
			routes = append(routes, r)
		}
	}
	if len(routes) < n {
		return
	}
	accounts := text.Count(len(routes), "account")
	if s.isCut() {
		accounts = "at least " + accounts
	}
	gathered := s.sumOf(routes, out)
	summary := fmt.Sprintf("%s paid %s%s, and each then paid %s%s",
		s.label(source), accounts, query.Worth(s.sumOf(routes, in)), s.label(sink), query.Worth(gathered))
	var evidence []ref
	for _, r := range routes[:min(len(routes), maxEvidence/2)] {
		evidence = append(evidence, r[in].ref, r[out].ref)
	}
	s.found(sink, summary, s.byLine(evidence), gathered)
}

// pairsBetween yields each account that a source pays and that pays a sink, and those two pairs by their side of it.
// It goes through the payees of the source or the payers of the sink, whichever are fewer.
func (s *search) pairsBetween(source, sink accountID) iter.Seq2[accountID, [2]pair] {
	return func(yield func(accountID, [2]pair) bool) {
		start, d, end := sink, in, source
		if s.pairs(source, out) < s.pairs(sink, in) {
			start, d, end = source, out, sink
		}
		for p, middle := range s.pairsOf(start, d) {
			if !s.lookAtPair() {
				return
			}
			pairs := [2]pair{p, p}
			var goesOn bool
			pairs[d], goesOn = s.pairWith(middle, d, end)
			if goesOn && !yield(middle, pairs) {
				return
			}
		}
	}
}

// routeOf returns a route that has one payment of each of two pairs, if there is one.
func (s *search) routeOf(pairs [2]pair) (route, bool) {
	for second := range s.between(pairs[out], minTime, maxTime, in) {
		first, ok := s.otherLeg(second, pairs[in], in)
		if ok {
			return route{in: first, out: second}, true
		}
		if !s.amounts || !s.lookAtPayment() { // without amounts, the latest is as good as any
			break
		}
	}
	return route{}, false
}

// sumOf returns all the money between the accounts of one leg of some routes.
func (s *search) sumOf(routes []route, leg direction) (sums money.Sums) {
	if !s.amounts {
		return nil
	}
	for _, r := range routes {
		l := s.link(r[leg].ref)
		p, _ := s.pair(l.payer(), l.payee())
		for one := range s.paymentsOf(p) {
			w := s.worth(one.ref)
			sums.Add(w.amount, w.currency.String())
		}
	}
	return sums
}
