package accounts

import (
	"math"
	"slices"

	"paygraph/engine"
	"paygraph/internal/decode/money"
	"paygraph/internal/hashtable"
	"paygraph/internal/query"
)

// The sides of an account, as indexes.
const (
	received = iota
	sent
)

// A row is what one account has done in one currency.
type row struct {
	name        string
	first, last engine.Time
	payments    [2]int64        // on each side
	sums        [2]money.Amount // likewise
	findings    *findings       // nil if it has none
	currency    currencyID
	account     rowID  // the first row of this account
	maxDegree   uint32 // is kept in that row only
}

func (r *row) add(side int, t engine.Time, amount money.Amount) {
	r.first = min(r.first, t)
	r.last = max(r.last, t)
	r.payments[side]++
	r.sums[side] = r.sums[side].Add(amount)
}

// findings are those of one row.
type findings struct {
	byKind  query.KindCounts
	largest money.Amount // see [query.Finding.Money]
}

func (f *findings) count(kind query.Kind) {
	f.byKind[slices.Index(query.Kinds[:], kind)]++
}

var noFindings findings

// found returns the row's findings, which the caller must not change.
func (r *row) found() *findings {
	if r.findings == nil {
		return &noFindings
	}
	return r.findings
}

type rowID uint32

// rows is the table of all rows. It grows by pages, so that no row moves and no memory is held twice.
type rows struct {
	pages      []*[pageSize]row
	count      int
	byName     hashtable.Table[rowID] // the first row of each account
	further    map[furtherKey]rowID   // its others
	currencies currencies
	loaded     int64 // see preload.go
}

const pageSize = 1024

type furtherKey struct {
	account  rowID
	currency currencyID
}

func newRows() rows {
	return rows{further: map[furtherKey]rowID{}, currencies: currencies{ids: map[string]currencyID{}}}
}

func (all *rows) at(id rowID) *row { return &all.pages[id/pageSize][id%pageSize] }

// intern returns the row of an account in a currency, which may be new.
func (all *rows) intern(name []byte, currency currencyID) *row {
	first := all.firstRow(name, currency)
	if first.currency == currency {
		return first
	}
	key := furtherKey{first.account, currency}
	id, known := all.further[key]
	if !known {
		id = all.add(first.name, currency)
		all.at(id).account = first.account
		all.further[key] = id
	}
	return all.at(id)
}

// firstRow returns that of an account. If the account is new, it gets a row in the given currency.
func (all *rows) firstRow(name []byte, currency currencyID) *row {
	hash := hashtable.Hash(name)
	for id := range all.byName.With(hash) {
		if all.at(id).name == string(name) {
			return all.at(id)
		}
	}
	id := all.add(string(name), currency)
	all.byName.Add(hash, id)
	return all.at(id)
}

func (all *rows) add(name string, currency currencyID) rowID {
	if all.count%pageSize == 0 {
		all.pages = append(all.pages, new([pageSize]row))
	}
	id := rowID(all.count)
	all.count++
	*all.at(id) = row{name: name, currency: currency, account: id, first: math.MaxInt64, last: math.MinInt64}
	return id
}

// A currencyID numbers the currencies in the order in which they came.
type currencyID uint32

type currencies struct {
	names []string // by id; "" stands for none
	ids   map[string]currencyID
}

func (c *currencies) intern(name []byte) currencyID {
	id, known := c.ids[string(name)]
	if !known {
		id = currencyID(len(c.names))
		c.names = append(c.names, string(name))
		c.ids[c.names[id]] = id
	}
	return id
}
