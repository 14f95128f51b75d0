package patterns

import (
	"fmt"
	"iter"
	"slices"

	"github.com/shopspring/decimal"

	"paygraph/internal/query"
	"paygraph/internal/text"
)

func mayGather(s *search, n int) bool { return s.pairs(s.v, in) >= n && s.pairs(s.u, in) > 0 }

// scatterGather holds when some account other than v paid at least n distinct accounts, u among them, and each of those paid v strictly later.
func scatterGather(s *search, n int) (string, []payment) {
	gathering := s.tried
	for scattering := range s.pairsOf(s.u, in) {
		source := s.payer(scattering)
		if !s.look() {
			break
		} else if source == s.v || s.pairs(source, out) < n || !s.inTurn(scattering, gathering) {
			continue
		}
		routes := [][2]pair{{scattering, gathering}}
		for scatters, gathers := range s.between(source, s.v) {
			if scatters != scattering && s.inTurn(scatters, gathers) {
				routes = append(routes, [2]pair{scatters, gathers})
			}
		}
		if len(routes) < n {
			continue
		}
		var found []payment
		for _, route := range routes[:min(len(routes), maxEvidence/2)] {
			found = append(found, s.first(route[0]), s.last(route[1]))
		}
		count := text.Count(len(routes), "account")
		if s.looks > MaxLooks {
			count = "at least " + count
		}
		slices.SortFunc(found, byLine)
		return fmt.Sprintf("%s paid %s%s, and each then paid %s%s", s.label(source), count, s.worth(routes, 0), s.label(s.v), s.worth(routes, 1)), found
	}
	return "", nil
}

// worth returns " (750.00)" for all the payments on the first or the second leg of some routes, or "" if they have no amounts.
func (s *search) worth(routes [][2]pair, leg int) string {
	if !s.amounts {
		return ""
	}
	sum := decimal.Zero
	for _, route := range routes {
		for one := range s.pricedBefore(route[leg], anyTime) {
			sum = sum.Add(one.amount.Decimal)
		}
	}
	return query.Worth(totalText(sum))
}

// inTurn reports whether some payment of one pair is earlier than some of the next.
func (s *search) inTurn(one, next pair) bool { return s.first(one).time < s.last(next).time }

// between yields the two pairs of each account that a source pays and that pays a sink. It goes through the shorter list.
func (s *search) between(source, sink accountID) iter.Seq2[pair, pair] {
	return func(yield func(scatters, gathers pair) bool) {
		list, fromSource := s.pairsOf(sink, in), s.pairs(source, out) < s.pairs(sink, in)
		if fromSource {
			list = s.pairsOf(source, out)
		}
		for p := range list {
			scatters, gathers := p, p
			var both bool
			if fromSource {
				gathers, both = s.pair(s.payee(p), sink)
			} else {
				scatters, both = s.pair(source, s.payer(p))
			}
			if !s.look() || both && !yield(scatters, gathers) {
				return
			}
		}
	}
}
