package patterns

import (
	"fmt"
	"slices"

	"paygraph/internal/text"
)

func mayFanIn(s *search, n int) bool { return s.pairs(s.v, in) >= n }

// fanIn holds when the payee has at least n distinct payers.
func fanIn(s *search, _ int) (string, []payment) {
	return fmt.Sprintf("%s paid %s, in %s", text.Count(s.pairs(s.v, in), "user"), s.label(s.v), s.volume(s.v, in)), s.oneOfEach(s.v, in)
}

// oneOfEach returns a payment of each of an account's newest pairs, the one that is tried among them, in the order of the input.
func (s *search) oneOfEach(a accountID, d direction) []payment {
	found := append(make([]payment, 0, min(s.pairs(a, d), maxEvidence)), s.payment(ref(s.tried)))
	for p := range s.pairsOf(a, d) {
		if len(found) == maxEvidence {
			break
		} else if p != s.tried {
			found = append(found, s.last(p))
		}
	}
	slices.SortFunc(found, byLine)
	return found
}
