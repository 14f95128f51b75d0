package patterns

import (
	"fmt"

	"paygraph/internal/text"
)

func mayClose(s *search, _ int) bool { return s.pairs(s.target, out) > 0 && s.pairs(s.actor, in) > 0 }

// cycle holds when the payment ends a chain target → … → actor → target through 3 to n accounts,
// each payment strictly later than the one before.
func cycle(s *search, n int) (string, []payment) {
	now := s.time(ref(s.tried))
	if now-s.oldest() < 2 { // there is no room for two earlier payments
		return "", nil
	}
	chain := s.shortestChain(n, true)
	if chain == nil {
		return "", nil
	}
	others := text.Count(len(chain)-1, "other account")
	took := text.Seconds(now - chain[0].time)
	return fmt.Sprintf("money went from %s through %s and back, in %s", s.label(s.target), others, took), chain
}
