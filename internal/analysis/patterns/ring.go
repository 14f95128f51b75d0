package patterns

import (
	"fmt"

	"paygraph/internal/text"
)

// ring is [cycle] with the payments in any order of time.
func ring(s *search, n int) (string, []payment) {
	chain := s.shortestChain(n, false)
	if chain == nil {
		return "", nil
	}
	others := text.Count(len(chain)-1, "other account")
	return fmt.Sprintf("%s and %s paid each other in a ring", s.label(s.target), others), chain
}
