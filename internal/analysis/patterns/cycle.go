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
	if !s.mayClose() || s.worth(s.tried).isZero() || s.isSilent(s.target) {
		return
	}
	chain := s.chains.shortest(s, n, chainRules{inTime: true, amountsAgree: s.amounts})
	if chain == nil {
		return
	}
	earliest := slices.MinFunc(chain, func(a, b ref) int { return cmp.Compare(s.time(a), s.time(b)) })
	first := slices.Index(chain, earliest)
	chain = slices.Concat(chain[first:], chain[:first])

	start := s.link(earliest).from
	others := text.Count(len(chain)-1, "other account")
	took := text.Seconds(s.time(chain[len(chain)-1]) - s.time(earliest))
	summary := fmt.Sprintf("money went from %s through %s and back, in %s", s.label(start), others, took)
	s.found(start, summary, chain, nil)
}

func (s *search) mayClose() bool { return s.pairs(s.target, out) > 0 && s.pairs(s.actor, in) > 0 }
