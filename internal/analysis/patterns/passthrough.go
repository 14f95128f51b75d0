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
	received := s.total(s.u, in)
	return s.pairs(s.u, in) > 0 && received.GreaterThanOrEqual(decimal.NewFromInt(int64(n))) && s.total(s.u, out).GreaterThanOrEqual(received.Mul(ninetyPercent))
}

// passThrough holds when the payer has received at least n in all, and what it has sent since its earliest receipt is 90% to 100% of that.
// A payment without a readable amount plays no part.
func passThrough(s *search, _ int) (string, []payment) {
	received := s.total(s.u, in)
	if s.looks += s.payments(s.u, in) + s.payments(s.u, out); s.looks > MaxLooks {
		return "", nil
	}
	// What was sent too early is taken from the total, since that is seldom much, and arithmetic on decimals is slow.
	earliest, sent := anyTime, s.total(s.u, out)
	for p := range s.pairsOf(s.u, in) {
		for one := range s.pricedBefore(p, earliest) {
			earliest = one.time
			break
		}
	}
	for p := range s.pairsOf(s.u, out) {
		for one := range s.pricedBefore(p, earliest) {
			sent = sent.Sub(one.amount.Decimal)
		}
	}
	if sent.GreaterThan(received) || sent.LessThan(received.Mul(ninetyPercent)) {
		return "", nil
	}
	receipts, passed := s.pricedSince(in, earliest), s.pricedSince(out, earliest)
	summary := fmt.Sprintf("%s received %s in %s, and sent %s of it on in %s", s.label(s.u),
		query.Money(totalText(received)), text.Count(len(receipts), "payment"), query.Money(totalText(sent)), text.Count(len(passed), "payment"))
	// The newest of each side, of which one may have more than half if the other has less.
	receipts = receipts[:min(len(receipts), max(maxEvidence/2, maxEvidence-len(passed)))]
	found := slices.Concat(receipts, passed[:min(len(passed), maxEvidence-len(receipts))])
	slices.SortFunc(found, byLine)
	return summary, found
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

// pricedSince returns the payments on one side of u that have an amount and are not before a time. Those of the newest pair come first.
func (s *search) pricedSince(d direction, t engine.Time) (found []payment) {
	for p := range s.pairsOf(s.u, d) {
		for _, r := range slices.Backward(s.byTime(p, new([1]ref))) {
			if one := s.payment(r); one.priced() && one.time >= t {
				found = append(found, one)
			}
		}
	}
	return found
}
