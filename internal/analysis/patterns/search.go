package patterns

import (
	"cmp"
	"slices"

	"paygraph/internal/decode/money"
	"paygraph/internal/query"
)

const (
	// MaxPairs and maxPayments are how many a search may look at before it is cut short.
	// The payments of one pair lie side by side, and cost less.
	MaxPairs    = 25_000
	maxPayments = 100_000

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

	looked  looks
	matches []match

	// These are scratch space.
	subject subject
	reach   reach
	chains  chainSearch
}

// looks count what a search has looked at.
type looks struct{ pairs, payments int }

// A match is a shape that a search has found.
type match struct {
	subject  string // of its cooldown
	user     string
	summary  string
	evidence []ref
	total    money.Sums // see [query.Finding]
}

// lookAtPair counts a pair that is looked at, and reports whether the search may go on.
func (s *search) lookAtPair() bool {
	s.looked.pairs++
	return !s.isCut()
}

// lookAtPayment is the same for a payment, or for a path that the search has kept.
func (s *search) lookAtPayment() bool {
	s.looked.payments++
	return !s.isCut()
}

// hasRoomFor reports whether the search may look at so many more pairs.
func (s *search) hasRoomFor(pairs int) bool { return s.looked.pairs+pairs <= MaxPairs }

func (s *search) cutShort() { s.looked.pairs = MaxPairs + 1 }

func (s *search) isCut() bool { return s.looked.pairs > MaxPairs || s.looked.payments > maxPayments }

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
