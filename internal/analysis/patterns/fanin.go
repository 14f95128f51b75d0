package patterns

import (
	"fmt"
	"slices"

	"paygraph/internal/text"
)

func mayFanIn(s *search, n int) bool { return s.pairs(s.target, in) >= n }

// fanIn holds when the target has at least n distinct payers.
func fanIn(s *search, _ int) (string, []payment) {
	payers := text.Count(s.pairs(s.target, in), "user")
	summary := fmt.Sprintf("%s paid %s, in %s", payers, s.label(s.target), s.volume(s.target, in))
	return summary, s.fanEvidence(s.target, in)
}

// fanEvidence returns the payment that is tried, and one payment from each of the newest other pairs on one side
// of an account. They are in the order of the input.
func (s *search) fanEvidence(a accountID, d direction) []payment {
	found := make([]payment, 0, min(s.pairs(a, d), maxEvidence))
	found = append(found, s.payment(ref(s.tried)))
	for p := range s.pairsOf(a, d) {
		if len(found) == maxEvidence {
			break
		}
		if p != s.tried {
			found = append(found, s.last(p))
		}
	}
	slices.SortFunc(found, byLine)
	return found
}
