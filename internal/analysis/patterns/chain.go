package patterns

import (
	"math"

	"paygraph/engine"
)

// A hop is an account from which money can get to the actor.
type hop struct {
	account accountID
	by      ref         // the payment by which the money leaves the account
	before  engine.Time // the money must have reached the account before this time
	next    int32       // the index of the hop after it, towards the actor; -1 at the actor
}

// shortestChain returns the payments of a shortest chain from the target back to the target, or nil if there is none
// through at most maxAccounts. If inOrder is set, each payment must be later than the one before.
//
// It goes backwards from the actor, one payment further in each round. It lists no chains: for each account it keeps
// only the latest time at which money could leave it. A shortest chain visits no account twice, since the loop could
// be cut out of it.
func (s *search) shortestChain(maxAccounts int, inOrder bool) []payment {
	starts := s.chainStarts()
	last := hop{account: s.actor, by: ref(s.tried), before: maxTime, next: -1}
	if inOrder {
		last.before = s.time(ref(s.tried))
	}
	s.hops = append(s.hops[:0], last)

	// Each round goes on from s.hops[from:to], which the round before has found.
	from := 0
	for accounts := 3; accounts <= maxAccounts && from < len(s.hops); accounts++ {
		to := len(s.hops)
		s.preloadHops(s.hops[from:])
		for i := from; i < to; i++ {
			for p := range s.pairsOf(s.hops[i].account, in) {
				if !s.look() {
					return nil
				}
				mayStart := starts.mayReach(s.payer(p))
				if accounts == maxAccounts && !mayStart {
					continue
				}
				earlier, ok := s.hopBack(p, i, inOrder)
				if !ok || earlier.before <= starts.earliest {
					continue
				}
				isBest := s.keep(earlier, to)
				if !isBest || !mayStart {
					continue
				}
				if first, ok := s.paymentFromTarget(earlier); ok {
					return s.chainFrom(first, earlier)
				}
			}
		}
		from = to
	}
	return nil
}

// hopBack returns the hop of a pair's payer, if the pair has a payment in time for s.hops[next].
func (s *search) hopBack(p pair, next int, inOrder bool) (hop, bool) {
	l := s.link(ref(p))
	deadline := s.hops[next].before
	earlier := hop{account: l.from, by: ref(p), before: l.last, next: int32(next)}
	inTime := l.last < deadline
	if l.repeats != 0 {
		earlier.by, inTime = s.lastBefore(p, deadline)
		earlier.before = s.time(earlier.by)
	}
	if !inOrder {
		earlier.before = maxTime
	}
	return earlier, inTime && l.from != s.actor && l.from != s.target
}

// keep adds a hop to s.hops, and reports true, unless its account already has one that is as late.
// The hops from index thisRound on are those of the current round, and may be replaced.
func (s *search) keep(found hop, thisRound int) bool {
	at := &s.adjacent[found.account].hop
	if int(*at) < len(s.hops) && s.hops[*at].account == found.account {
		if s.hops[*at].before >= found.before {
			return false
		}
		if int(*at) >= thisRound {
			s.hops[*at] = found
			return true
		}
	}
	*at = int32(len(s.hops))
	s.hops = append(s.hops, found)
	return true
}

// paymentFromTarget returns the latest payment by which the target's money reaches a hop in time.
func (s *search) paymentFromTarget(h hop) (ref, bool) {
	p, ok := s.pair(s.target, h.account)
	if !ok {
		return 0, false
	}
	return s.lastBefore(p, h.before)
}

// chainFrom returns a first payment, and those of all the hops from its payee to the actor.
func (s *search) chainFrom(first ref, at hop) []payment {
	chain := []payment{s.payment(first), s.payment(at.by)}
	for at.next >= 0 {
		at = s.hops[at.next]
		chain = append(chain, s.payment(at.by))
	}
	return chain
}

// chainStarts sum up the payments that the target has made, since a chain must start with one of them.
// They spare a search most lookups, and the hops that are too early.
type chainStarts struct {
	earliest engine.Time // no such payment is before it
	payees   [8]uint64   // a bit for each payee, chosen by the low bits of its id
}

// mayReach is false only if the target has not paid an account.
func (c *chainStarts) mayReach(a accountID) bool { return c.payees[a/64%8]>>(a%64)&1 != 0 }

func (s *search) chainStarts() (c chainStarts) {
	// With more payees than this, reading them all costs more than it spares, so nothing is ruled out.
	const manyPayees = 256
	if s.pairs(s.target, out) > manyPayees {
		c.earliest = s.oldest()
		for i := range c.payees {
			c.payees[i] = math.MaxUint64
		}
		return c
	}
	c.earliest = maxTime - 1
	for p := range s.pairsOf(s.target, out) {
		l := s.link(ref(p))
		c.payees[l.to/64%8] |= 1 << (l.to % 64)
		c.earliest = min(c.earliest, l.last)
		if l.repeats != 0 {
			c.earliest = min(c.earliest, s.first(p).time)
		}
	}
	return c
}
