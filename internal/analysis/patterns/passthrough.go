package patterns

import (
	"fmt"
	"slices"

	"paygraph/engine"
	"paygraph/internal/decode/money"
	"paygraph/internal/text"
)

// passThrough holds when an account has received at least n in all, and has sent 90% to 100% of that since its
// earliest receipt. Only amounts in the payment's currency play a part. It is tried for the actor, and for a target
// that has sent something later.
func passThrough(s *search, n int) {
	currency := s.worth(s.tried).currency
	if s.mayPassThrough(s.actor, currency, n) {
		s.tryPassThrough(s.actor, currency)
	}
	isOutOfOrder := s.entry(s.tried).outOfOrder
	if isOutOfOrder && s.mayPassThrough(s.target, currency, n) && s.hasSentLater(s.target, currency) {
		s.tryPassThrough(s.target, currency)
	}
}

// mayPassThrough goes by an account's totals. It cuts the search short if the account has too many payments to read.
func (s *search) mayPassThrough(a accountID, currency currency, n int) bool {
	p := s.purses.find(a, currency)
	if p == nil {
		return false
	}
	received, sent := p.total[in], p.total[out]
	if received.Cmp(money.Whole(n)) < 0 || !isMostOf(sent, received) || s.isSilent(a) {
		return false
	}
	// They must all be sorted, so each costs as much as a pair.
	if s.payments(a, in)+s.payments(a, out) > MaxPairs {
		s.cutShort()
		return false
	}
	return true
}

// isMostOf reports whether an amount is 90% of another, or more.
func isMostOf(part, whole money.Amount) bool { return part.Times(10).Cmp(whole.Times(9)) >= 0 }

// hasSentLater reports whether an account has sent an amount in a currency after the payment that is tried.
func (s *search) hasSentLater(a accountID, currency currency) bool {
	for p := range s.pairsOf(a, out) {
		for h := range s.between(p, s.time(s.tried), maxTime, in) {
			if s.worth(h.ref).isIn(currency) {
				return true
			}
		}
	}
	return false
}

func (s *search) tryPassThrough(a accountID, currency currency) {
	totals := s.purses.find(a, currency).total
	earliest := s.earliestReceipt(a, currency)
	received := totals[in]
	sent := totals[out].Sub(s.sentBefore(a, currency, earliest))
	if sent.Cmp(received) > 0 || !isMostOf(sent, received) {
		return
	}
	receipts := s.paymentsSince(a, in, currency, earliest)
	passedOn := s.paymentsSince(a, out, currency, earliest)
	summary := fmt.Sprintf("%s received %s in %s, and sent %s of it on in %s", s.label(a),
		received.In(currency.String()), text.Count(len(receipts), "payment"),
		sent.In(currency.String()), text.Count(len(passedOn), "payment"))

	// Each list gets half of the evidence, and whatever the other does not need.
	roomForReceipts := max(maxEvidence/2, maxEvidence-len(passedOn))
	receipts = receipts[:min(len(receipts), roomForReceipts)]
	passedOn = passedOn[:min(len(passedOn), maxEvidence-len(receipts))]
	total := money.Sums{{Amount: received.Trimmed(), Currency: currency.String()}}
	s.found(a, summary, s.byLine(slices.Concat(receipts, passedOn)), total)
}

// earliestReceipt returns the time of the first amount in a currency that an account has received.
func (s *search) earliestReceipt(a accountID, currency currency) engine.Time {
	earliest := maxTime
	for p := range s.pairsOf(a, in) {
		for h := range s.between(p, minTime, earliest, out) {
			if s.worth(h.ref).isIn(currency) {
				earliest = h.time
				break
			}
		}
	}
	return earliest
}

// sentBefore returns what an account has sent in a currency before a time.
func (s *search) sentBefore(a accountID, currency currency, t engine.Time) (sent money.Amount) {
	for p := range s.pairsOf(a, out) {
		for h := range s.between(p, minTime, t, out) {
			w := s.worth(h.ref)
			if w.isIn(currency) {
				sent = sent.Add(w.amount)
			}
		}
	}
	return sent
}

// paymentsSince returns those on one side of an account that have an amount in a currency, and are not before t.
// Those of the newest pair come first.
func (s *search) paymentsSince(a accountID, d direction, currency currency, t engine.Time) (found []ref) {
	for p := range s.pairsOf(a, d) {
		for h := range s.between(p, t-1, maxTime, in) {
			if s.worth(h.ref).isIn(currency) {
				found = append(found, h.ref)
			}
		}
	}
	return found
}
