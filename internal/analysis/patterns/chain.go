package patterns

import (
	"math"

	"paygraph/engine"
)

// A hop is an account from which money can get to u.
type hop struct {
	account accountID
	by      ref         // the payment by which it leaves
	before  engine.Time // it must have come before this time
	next    int32       // the hop after it, towards u
}

// shortestChain returns the payments of a shortest chain from v back to v, or nil. If inOrder is not set, their times do not matter.
//
// It goes backwards from u, one payment further in each round, and keeps for each account only the latest time at which money could leave
// it. So no chain is listed. A shortest chain visits no account twice, since the loop could be cut out of it.
func (s *search) shortestChain(most int, inOrder bool) []payment {
	openings := s.openings()
	s.hops = append(s.hops[:0], hop{s.u, ref(s.tried), anyTime, -1})
	if inOrder {
		s.hops[0].before = s.time(ref(s.tried))
	}
	for accounts, from := 3, 0; accounts <= most && from < len(s.hops); accounts++ {
		round := len(s.hops)
		s.preloadHops(s.hops[from:])
		for i := from; i < round; i++ {
			for p := range s.pairsOf(s.hops[i].account, in) {
				if !s.look() {
					return nil
				}
				mayOpen := openings.mayReach(s.payer(p))
				if accounts == most && !mayOpen {
					continue
				}
				earlier, ok := s.hopBack(p, i, inOrder)
				if !ok || earlier.before <= openings.earliest || !s.keep(earlier, round) || !mayOpen {
					continue
				}
				if opening, ok := s.pair(s.v, earlier.account); ok {
					if first, ok := s.lastBefore(opening, earlier.before); ok {
						return s.chainFrom(first, earlier)
					}
				}
			}
		}
		from = round
	}
	return nil
}

// hopBack returns the hop of a pair's payer, if the pair has a payment in time for the hop with an index.
func (s *search) hopBack(p pair, next int, inOrder bool) (hop, bool) {
	l, before := s.link(ref(p)), s.hops[next].before
	earlier, ok := hop{l.from, ref(p), l.last, int32(next)}, l.last < before
	if l.repeats != 0 {
		earlier.by, ok = s.lastBefore(p, before)
		earlier.before = s.time(earlier.by)
	}
	if !inOrder {
		earlier.before = anyTime
	}
	return earlier, ok && l.from != s.u && l.from != s.v
}

// keep notes a hop, unless its account has one that is as good. The hops from an index on are those of this round.
func (s *search) keep(found hop, round int) bool {
	at := &s.adjacent[found.account].hop
	known := int(*at) < len(s.hops) && s.hops[*at].account == found.account
	switch {
	case known && s.hops[*at].before >= found.before:
		return false
	case known && int(*at) >= round:
		s.hops[*at] = found
	default:
		*at, s.hops = int32(len(s.hops)), append(s.hops, found)
	}
	return true
}

func (s *search) chainFrom(first ref, at hop) []payment {
	chain := []payment{s.payment(first), s.payment(at.by)}
	for at.next >= 0 {
		at = s.hops[at.next]
		chain = append(chain, s.payment(at.by))
	}
	return chain
}

// openings sum up the payments of v, with one of which a chain must begin. They spare a search most lookups, and the hops that are too early.
type openings struct {
	earliest engine.Time // none is before it
	payees   [8]uint64   // a bit for each, by the low bits of its id
}

func (o *openings) mayReach(a accountID) bool { return o.payees[a/64%8]>>(a%64)&1 != 0 }

func (s *search) openings() (o openings) {
	const worthReading = 256
	if o.earliest = anyTime - 1; s.pairs(s.v, out) > worthReading {
		o.earliest = s.oldest()
		for i := range o.payees {
			o.payees[i] = math.MaxUint64
		}
		return o
	}
	for p := range s.pairsOf(s.v, out) {
		l := s.link(ref(p))
		o.payees[l.to/64%8] |= 1 << (l.to % 64)
		if o.earliest = min(o.earliest, l.last); l.repeats != 0 {
			o.earliest = min(o.earliest, s.first(p).time)
		}
	}
	return o
}
