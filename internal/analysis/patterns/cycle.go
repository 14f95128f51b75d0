package patterns

import (
	"fmt"

	"paygraph/internal/text"
)

func mayClose(s *search, _ int) bool { return s.pairs(s.v, out) > 0 && s.pairs(s.u, in) > 0 }

// cycle holds when the payment u → v ends a chain v → … → u → v through 3 to n accounts, each payment strictly later than the one before.
func cycle(s *search, n int) (string, []payment) {
	now := s.time(ref(s.tried))
	if now-s.oldest() < 2 { // there is no room for two earlier payments
		return "", nil
	}
	chain := s.shortestChain(n, true)
	if chain == nil {
		return "", nil
	}
	return fmt.Sprintf("money went from %s through %s and back, in %s", s.label(s.v),
		text.Count(len(chain)-1, "other account"), text.Seconds(now-chain[0].time)), chain
}
