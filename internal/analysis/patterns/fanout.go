package patterns

import (
	"fmt"

	"paygraph/internal/text"
)

func mayFanOut(s *search, n int) bool { return s.pairs(s.actor, out) >= n }

// fanOut holds when the actor has at least n distinct payees.
func fanOut(s *search, _ int) (string, []payment) {
	payees := text.Count(s.pairs(s.actor, out), "user")
	summary := fmt.Sprintf("%s paid %s, in %s", s.label(s.actor), payees, s.volume(s.actor, out))
	return summary, s.fanEvidence(s.actor, out)
}
