package patterns

import (
	"fmt"

	"paygraph/internal/query"
	"paygraph/internal/text"
)

// fanIn holds when the target has at least n distinct payers.
func fanIn(s *search, n int) {
	payers := s.pairs(s.target, in)
	if payers < n || s.isSilent(s.target) {
		return
	}
	s.foundFan(s.target, in, text.Count(payers, "user"), s.label(s.target))
}

// fanOut holds when the actor has at least n distinct payees.
func fanOut(s *search, n int) {
	payees := s.pairs(s.actor, out)
	if payees < n || s.isSilent(s.actor) {
		return
	}
	s.foundFan(s.actor, out, s.label(s.actor), text.Count(payees, "user"))
}

// foundFan reports one side of an account, as in "3 users paid Bo, in 4 payments (750.00)".
func (s *search) foundFan(a accountID, d direction, who, whom string) {
	total := s.purses.sums(a, d)
	volume := text.Count(s.payments(a, d), "payment") + query.Worth(total)
	summary := fmt.Sprintf("%s paid %s, in %s", who, whom, volume)
	s.found(a, summary, s.fanEvidence(a, d), total)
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
