package patterns

import (
	"fmt"

	"paygraph/internal/text"
)

// fanIn holds when the target has at least n distinct payers.
func fanIn(s *search, n int) {
	payers := s.pairs(s.target, in)
	if payers < n || s.isSilent(s.target) {
		return
	}
	summary := fmt.Sprintf("%s paid %s, in %s", text.Count(payers, "user"), s.label(s.target), s.volume(s.target, in))
	s.found(s.target, summary, s.fanEvidence(s.target, in), s.pursesOf(s.target).sums(in))
}

// fanOut holds when the actor has at least n distinct payees.
func fanOut(s *search, n int) {
	payees := s.pairs(s.actor, out)
	if payees < n || s.isSilent(s.actor) {
		return
	}
	summary := fmt.Sprintf("%s paid %s, in %s", s.label(s.actor), text.Count(payees, "user"), s.volume(s.actor, out))
	s.found(s.actor, summary, s.fanEvidence(s.actor, out), s.pursesOf(s.actor).sums(out))
}

// fanEvidence returns the payment that is tried, and one payment from each of the newest other pairs on one side
// of an account. They are in the order of the input.
func (s *search) fanEvidence(a accountID, d direction) []ref {
	evidence := make([]ref, 0, min(s.pairs(a, d), maxEvidence))
	evidence = append(evidence, s.tried)
	for p := range s.pairsOf(a, d) {
		if len(evidence) == maxEvidence {
			break
		}
		if p != pair(s.tried) {
			evidence = append(evidence, s.latestOf(p))
		}
	}
	return s.byLine(evidence)
}
