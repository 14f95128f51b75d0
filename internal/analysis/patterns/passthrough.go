package patterns

import (
	"fmt"
	"iter"
	"slices"

	"github.com/shopspring/decimal"

	"paygraph/engine"
	"paygraph/internal/query"
	"paygraph/internal/text"
)

var ninetyPercent = decimal.New(9, -1)

func mayPassThrough(s *search, n int) bool {
	if s.pairs(s.actor, in) == 0 {
		return false
	}
	received := s.total(s.actor, in)
	if received.LessThan(decimal.NewFromInt(int64(n))) {
		return false
	}
	return s.total(s.actor, out).GreaterThanOrEqual(received.Mul(ninetyPercent))
}

// passThrough holds when the actor has received at least n in all, and has sent 90% to 100% of that since its
// earliest receipt. A payment without a readable amount plays no part.
func passThrough(s *search, _ int) (string, []payment) {
	s.looks += s.payments(s.actor, in) + s.payments(s.actor, out)
	if s.looks > MaxLooks {
		return "", nil
	}
	earliest := s.earliestReceipt()
	received := s.total(s.actor, in)
	sent := s.sentSince(earliest)
	if sent.GreaterThan(received) || sent.LessThan(received.Mul(ninetyPercent)) {
		return "", nil
	}
	receipts := s.pricedSince(in, earliest)
	passedOn := s.pricedSince(out, earliest)
	summary := fmt.Sprintf("%s received %s in %s, and sent %s of it on in %s", s.label(s.actor),
		query.Money(totalText(received)), text.Count(len(receipts), "payment"),
		query.Money(totalText(sent)), text.Count(len(passedOn), "payment"))
	return summary, passThroughEvidence(receipts, passedOn)
}

// earliestReceipt returns the time of the first payment to the actor that has an amount.
func (s *search) earliestReceipt() engine.Time {
	earliest := maxTime
	for p := range s.pairsOf(s.actor, in) {
		for one := range s.pricedBefore(p, earliest) {
			earliest = one.time
			break
		}
	}
	return earliest
}

// sentSince returns the sum that the actor has sent at t or later. It subtracts the earlier payments from the total,
// because they are seldom many, and arithmetic on decimals is slow.
func (s *search) sentSince(t engine.Time) decimal.Decimal {
	sent := s.total(s.actor, out)
	for p := range s.pairsOf(s.actor, out) {
		for one := range s.pricedBefore(p, t) {
			sent = sent.Sub(one.amount.Decimal)
		}
	}
	return sent
}

// passThroughEvidence returns the first payments of two lists, in the order of the input.
// Each list gets half of maxEvidence, and whatever the other does not need.
func passThroughEvidence(receipts, passedOn []payment) []payment {
	roomForReceipts := max(maxEvidence/2, maxEvidence-len(passedOn))
	receipts = receipts[:min(len(receipts), roomForReceipts)]
	passedOn = passedOn[:min(len(passedOn), maxEvidence-len(receipts))]
	found := slices.Concat(receipts, passedOn)
	slices.SortFunc(found, byLine)
	return found
}

// pricedBefore yields the payments of a pair that have an amount and are earlier than a time, the earliest first.
func (s *search) pricedBefore(p pair, t engine.Time) iter.Seq[payment] {
	return func(yield func(payment) bool) {
		for _, r := range s.byTime(p, new([1]ref)) {
			if s.time(r) >= t {
				return
			}
			if one := s.payment(r); one.priced() && !yield(one) {
				return
			}
		}
	}
}

// pricedSince returns the payments on one side of the actor that have an amount and are not before t.
// Those of the newest pair come first.
func (s *search) pricedSince(d direction, t engine.Time) (found []payment) {
	for p := range s.pairsOf(s.actor, d) {
		for _, r := range slices.Backward(s.byTime(p, new([1]ref))) {
			if one := s.payment(r); one.priced() && one.time >= t {
				found = append(found, one)
			}
		}
	}
	return found
}
