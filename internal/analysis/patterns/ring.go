package patterns

import (
	"fmt"

	"paygraph/internal/text"
)

// ring is [cycle] whatever the times and the amounts.
func ring(s *search, n int) {
	if !s.mayClose(n) || s.isSilent(s.target) {
		return
	}
	chain := s.chains.shortest(s, n, chainRules{})
	if chain == nil {
		return
	}
	others := text.Count(len(chain)-1, "other account")
	s.found(s.target, fmt.Sprintf("%s and %s paid each other in a ring", s.label(s.target), others), chain, nil)
}
