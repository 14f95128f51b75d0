package patterns

import (
	"cmp"
	"fmt"
	"slices"

	"paygraph/internal/text"
)

// cycle holds when the payment is part of a chain that comes back to its start through 3 to n accounts,
// and in which each payment carries on the one before.
func cycle(s *search, n int) {
	if !s.mayCarryOn() || !s.mayClose(n) || s.isSilent(s.target) {
		return
	}
	chain := s.chains.shortest(s, n, chainRules{inTime: true, amountsAgree: s.amounts})
	if chain == nil {
		return
	}
	earliest := slices.MinFunc(chain, func(a, b ref) int { return cmp.Compare(s.time(a), s.time(b)) })
	first := slices.Index(chain, earliest)
	chain = slices.Concat(chain[first:], chain[:first])

	start := s.link(earliest).payer()
	others := text.Count(len(chain)-1, "other account")
	took := text.Seconds(s.time(chain[len(chain)-1]) - s.time(earliest))
	summary := fmt.Sprintf("money went from %s through %s and back, in %s", s.label(start), others, took)
	s.found(start, summary, chain, nil)
}

// mayCarryOn reports false only if the amount of the payment keeps it out of any cycle. That is so for zero.
// And the latest payment in the window can only be the last of a cycle, so it must carry on one to its payer.
// It looks at few payments, and does not count them.
func (s *search) mayCarryOn() bool {
	if !s.amounts {
		return true
	}
	if s.worth(s.tried).isZero() {
		return false
	}
	if s.entry(s.tried).outOfOrder || s.payments(s.actor, in) > reachLimit {
		return true
	}
	tried := s.hop(s.tried)
	for p := range s.pairsOf(s.actor, in) {
		for earlier := range s.between(p, minTime, tried.time, in) {
			if s.agree(earlier, tried) {
				return true
			}
		}
	}
	return false
}

// mayClose reports false only if no chain through n accounts or fewer has the payment in it.
func (s *search) mayClose(n int) bool { return s.reach.mayLead(s.window, s.target, s.actor, n-1) }
