package patterns

import (
	"cmp"
	"slices"

	"paygraph/internal/decode/money"
	"paygraph/internal/query"
)

const (
	// MaxLooks is how many payments one search may look at.
	// Without amounts, several between the same two accounts count as one.
	MaxLooks = 100_000

	// maxEvidence is how many payments a finding shows.
	maxEvidence = 100
)

// A search is one try of one rule, after a payment from actor to target. It only reads the window and the cooldowns.
type search struct {
	*window
	cooldowns           cooldowns
	hasVersion1Silences bool // among those
	amounts             bool // the payments have them

	tried         ref
	actor, target accountID
	kind          int      // of the rule, as its index in [query.Kinds]
	likeness      likeness // of the rule

	looks   int // how many payments it has looked at
	matches []match

	// These are scratch space.
	subject subject
	reach   reach
	chains  chainSearch
}

// A match is a shape that a search has found.
type match struct {
	subject  string // of its cooldown
	user     string
	summary  string
	evidence []ref
	total    money.Sums // see [query.Finding]
}

// look counts a payment that is looked at, and reports whether the search may go on.
func (s *search) look() bool {
	s.looks++
	return !s.isCut()
}

// canLookAt reports whether the search may look at so many more payments. If not, it is cut short at once.
func (s *search) canLookAt(payments int) bool {
	if s.looks+payments > MaxLooks {
		s.looks += payments
	}
	return !s.isCut()
}

func (s *search) isCut() bool { return s.looks > MaxLooks }

// found adds a match about a user. Its total may be nil if the evidence is whole.
func (s *search) found(user accountID, summary string, evidence []ref, total money.Sums) {
	s.matches = append(s.matches, match{
		subject:  string(s.subjectOf(user, s.likeness)),
		user:     string(s.name(user).text),
		summary:  summary,
		evidence: evidence,
		total:    total,
	})
}

func (s *search) label(a accountID) string { return query.Label(string(s.name(a).text)) }

// byLine sorts some payments in the order of the input, and returns them.
func (w *window) byLine(payments []ref) []ref {
	slices.SortFunc(payments, func(a, b ref) int { return cmp.Compare(w.entry(a).line, w.entry(b).line) })
	return payments
}

func (w *window) evidence(r ref) query.Evidence {
	p := w.payment(r)
	return query.Evidence{
		Line:     p.line,
		Place:    p.place.String(),
		Time:     p.time,
		Actor:    string(p.actor.text),
		Target:   string(p.target.text),
		Amount:   p.amount,
		Currency: p.currency.String(),
		ID:       string(p.id),
	}
}
