package patterns

import (
	"bytes"
	"slices"

	"paygraph/engine"
	"paygraph/internal/decode/money"
	"paygraph/internal/query"
)

// A mention is what the ranking of users keeps of a finding.
type mention struct {
	user  string
	clock engine.Time
	money money.Sums
}

func mentionOf(found *query.Finding) mention {
	return mention{user: query.ShortName(found.User), clock: found.Clock, money: found.Money()}
}

// suspects ranks the users whom the newest findings name, and whom a moment's filter matches.
func (l *log) suspects(m *query.Moment) (ranked []query.Suspect) {
	matches := m.Filter.RowMatcher()
	index := map[string]int{}
	for _, named := range l.mentions {
		if !matches(named.user) {
			continue
		}
		i, known := index[named.user]
		if !known {
			i = len(ranked)
			index[named.user] = i
			ranked = append(ranked, query.Suspect{Name: named.user})
		}
		ranked[i].Findings++
		ranked[i].Last = named.clock
		if m.Money.Richer(named.money, ranked[i].Largest) < 0 {
			ranked[i].Largest = named.money
		}
	}
	slices.SortFunc(ranked, m.Money.MoreSuspect)
	return ranked[:min(len(ranked), query.ListedUsers)]
}

// A holding is an account's money on one side.
type holding struct {
	name   []byte
	amount money.Amount
}

func greaterHolding(a, b holding) int {
	if order := b.amount.Cmp(a.amount); order != 0 {
		return order
	}
	return bytes.Compare(a.name, b.name)
}

// richest returns, for each side, the accounts with most money of a currency. If match is not nil, it must accept them.
func (w *window) richest(c currency, match func(name []byte) bool) (best [2][]holding) {
	for id := range accountID(len(w.all)) {
		held := w.purses.find(id, c)
		if held == nil {
			continue
		}
		for d, amount := range held.total {
			isFull := len(best[d]) == query.ListedUsers
			if amount.Sign() == 0 || isFull && amount.Cmp(best[d][query.ListedUsers-1].amount) < 0 {
				continue
			}
			h := holding{name: w.name(id).text, amount: amount}
			rank, _ := slices.BinarySearchFunc(best[d], h, greaterHolding)
			if rank < query.ListedUsers && (match == nil || match(h.name)) {
				staying := best[d][:min(len(best[d]), query.ListedUsers-1)]
				best[d] = slices.Insert(staying, rank, h)
			}
		}
	}
	return best
}

// rankByMoney fills in a moment's lists of those who received and sent most.
func (f *Finder) rankByMoney(m *query.Moment) {
	best := f.window.richest(currencyOf(m.Money.Currency()), m.Filter.Matcher())
	for _, h := range best[in] {
		m.ByReceived = append(m.ByReceived, f.traffic(string(h.name)))
	}
	for _, h := range best[out] {
		m.BySent = append(m.BySent, f.traffic(string(h.name)))
	}
}
