package patterns

import (
	"paygraph/engine"
	"paygraph/internal/decode/money"
	"paygraph/internal/state"
)

// A likeness says what makes a finding a repeat of another of its kind.
type likeness uint8

const (
	sameUser likeness = iota
	sameUserAndCurrency
	samePairAndCurrency // of the payment that is tried
)

// A subject is what a finding and its repeats have in common: the kind, one or two names, and perhaps a currency.
type subject = state.Record

// A silence is the cooldown after a finding.
type silence struct {
	subject string
	since   engine.Time
	amount  money.Amount // of the payment that was reported

	isVersion1 bool // it is from a state of that version, in which every kind went by [sameUser]
}

// cooldowns has the newest silence of each subject that has any.
type cooldowns map[string]silence

// end ends a silence, unless a newer one has taken its place.
func (c cooldowns) end(s silence) {
	if c[s.subject].since == s.since {
		delete(c, s.subject)
	}
}

// subjectOf returns the subject of a finding about a user, after the payment that is tried.
// It lasts until the next call.
func (s *search) subjectOf(user accountID, l likeness) subject {
	s.subject = s.subject[:0]
	s.subject.PutNumber(int64(s.kind))
	if l == samePairAndCurrency {
		s.subject.PutText(s.name(s.actor).text)
		s.subject.PutText(s.name(s.target).text)
	} else {
		s.subject.PutText(s.name(user).text)
	}
	if l != sameUser {
		s.subject.PutText([]byte(s.worth(s.tried).currency.String()))
	}
	return s.subject
}

// isSilent reports whether a finding about a user would only be a repeat. Except in a fan, a payment that is twice
// the last one is reported all the same, so that a small finding does not hide a large one.
func (s *search) isSilent(user accountID) bool {
	if s.likeness == sameUser || s.hasVersion1Silences {
		_, isRepeat := s.cooldowns[string(s.subjectOf(user, sameUser))]
		if isRepeat || s.likeness == sameUser {
			return isRepeat
		}
	}
	last, isRepeat := s.cooldowns[string(s.subjectOf(user, s.likeness))]
	if !isRepeat {
		return false
	}
	amount := s.worth(s.tried).amount
	hasDoubled := amount.Sign() > 0 && amount.Cmp(last.amount.Times(2)) >= 0
	return !hasDoubled
}
