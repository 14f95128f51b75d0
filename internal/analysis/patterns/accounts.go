package patterns

import (
	"hash/maphash"

	"github.com/shopspring/decimal"

	"paygraph/internal/hashtable"
)

// An accountID stands for a user while they have a payment in the window. After that, another may get it.
type accountID uint32

// A direction says which side of an account is meant.
type direction int

const (
	in  direction = iota // it is paid
	out                  // it pays
)

// An account is a user in the window. It fills one cache line.
type account struct {
	short    [51]byte // its name, unless that is longer
	size     uint8    // of the name in short; zero if it is longer
	hash     uint32
	payments [2]int32 // on each side
}

// An adjacency is the part of an account that a search reads. It is kept apart,
// so that more of them fit the cache.
type adjacency struct {
	pairs  [2]int32 // on each side
	newest [2]ref   // the payment that came last, on each side that has a pair
	hop    int32    // its index in search.hops; stale unless the hop there is of this account
}

// accounts is the table of the users in the window.
type accounts struct {
	index    hashtable.Table[accountID]
	all      []account            // by id
	adjacent []adjacency          // by id
	long     []string             // by id, up to the last account with a long name
	totals   [][2]decimal.Decimal // by id and side, up to the last account with an amount
	free     []accountID
}

// A name is that of an account, with its hash.
type name struct {
	text []byte
	hash uint32
}

var seed = maphash.MakeSeed()

func nameOf(text []byte) name { return name{text, uint32(maphash.Bytes(seed, text))} }

// parties are the names in a payment.
type parties struct{ actor, target name }

func partiesOf(actor, target string) *parties {
	return &parties{nameOf([]byte(actor)), nameOf([]byte(target))}
}

func (as *accounts) find(n name) (accountID, bool) {
	for id := range as.index.With(n.hash) {
		a := &as.all[id]
		if string(a.short[:a.size]) == string(n.text) {
			return id, true
		}
		if a.size == 0 && as.long[id] == string(n.text) {
			return id, true
		}
	}
	return 0, false
}

// intern returns the id of a name, which is new if the name is.
func (as *accounts) intern(n name) accountID {
	id, known := as.find(n)
	if known {
		return id
	}
	id = as.unusedID()
	a := &as.all[id]
	a.hash = n.hash
	if len(n.text) <= len(a.short) {
		a.size = uint8(copy(a.short[:], n.text))
	} else {
		a.size = 0
		extendTo(&as.long, int(id))
		as.long[id] = string(n.text)
	}
	as.index.Add(n.hash, id)
	return id
}

// unusedID returns an id that was freed, or else a new one.
func (as *accounts) unusedID() accountID {
	if last := len(as.free) - 1; last >= 0 {
		id := as.free[last]
		as.free = as.free[:last]
		return id
	}
	as.all = append(as.all, account{})
	as.adjacent = append(as.adjacent, adjacency{})
	return accountID(len(as.all) - 1)
}

// forget frees the id of an account that has no payment left.
func (as *accounts) forget(id accountID) {
	a := &as.all[id]
	as.index.Remove(a.hash, id)
	if a.size == 0 {
		as.long[id] = ""
	}
	as.free = append(as.free, id)
}

func (as *accounts) name(id accountID) string {
	if a := &as.all[id]; a.size > 0 {
		return string(a.short[:a.size])
	}
	return as.long[id]
}

// pairs returns the number of an account's distinct payers or payees.
func (as *accounts) pairs(id accountID, d direction) int { return int(as.adjacent[id].pairs[d]) }

func (as *accounts) payments(id accountID, d direction) int { return int(as.all[id].payments[d]) }

// total returns the sum of the amounts that an account has received or sent.
func (as *accounts) total(id accountID, d direction) decimal.Decimal {
	if int(id) >= len(as.totals) {
		return decimal.Zero
	}
	return as.totals[id][d]
}

// transfer adds an amount to the totals of two accounts.
func (as *accounts) transfer(from, to accountID, amount decimal.Decimal) {
	extendTo(&as.totals, int(max(from, to)))
	as.totals[from][out] = as.totals[from][out].Add(amount)
	as.totals[to][in] = as.totals[to][in].Add(amount)
}

// extendTo appends zero values to a slice until it has an element i.
func extendTo[T any](s *[]T, i int) {
	if i >= len(*s) {
		*s = append(*s, make([]T, i+1-len(*s))...)
	}
}
