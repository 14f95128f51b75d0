package patterns

import (
	"hash/maphash"

	"github.com/shopspring/decimal"

	"paygraph/internal/hashtable"
)

// An accountID stands for a user while they have a payment in the window. Then it is used again.
type accountID uint32

// A direction says which side of an account is meant.
type direction int

const (
	in  direction = iota // it is paid
	out                  // it pays
)

// An account fills one cache line.
type account struct {
	short    [51]byte // its name, unless that is longer
	size     uint8    // of the name in short; zero if it is longer
	hash     uint32
	payments [2]int32 // on each side
}

// An adjacency is the little that a search needs of an account. It is kept apart, so that more of them fit the cache.
type adjacency struct {
	pairs  [2]int32 // on each side
	newest [2]ref   // on each side that has a pair
	hop    int32    // where the search that last came by kept it
}

// accounts is the table of the users in the window.
type accounts struct {
	index    hashtable.Table[accountID]
	all      []account            // by id
	adjacent []adjacency          // by id
	long     []string             // by id, as far as the last with a long name
	totals   [][2]decimal.Decimal // by id and side, as far as the last with an amount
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
		if a := &as.all[id]; string(a.short[:a.size]) == string(n.text) || a.size == 0 && as.long[id] == string(n.text) {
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
	if last := len(as.free) - 1; last >= 0 {
		id, as.free = as.free[last], as.free[:last]
	} else {
		id, as.all, as.adjacent = accountID(len(as.all)), append(as.all, account{}), append(as.adjacent, adjacency{})
	}
	a := &as.all[id]
	if a.hash, a.size = n.hash, 0; len(n.text) <= len(a.short) {
		a.size = uint8(copy(a.short[:], n.text))
	} else {
		*reach(&as.long, int(id)) = string(n.text)
	}
	as.index.Add(n.hash, id)
	return id
}

// forget frees the id of an account that has no payment left.
func (as *accounts) forget(id accountID) {
	a := &as.all[id]
	if as.index.Remove(a.hash, id); a.size == 0 {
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
	reach(&as.totals, int(max(from, to)))
	as.totals[from][out], as.totals[to][in] = as.totals[from][out].Add(amount), as.totals[to][in].Add(amount)
}

// reach returns an element of a slice, which it first extends if that is too short.
func reach[T string | [2]decimal.Decimal](s *[]T, i int) *T {
	if i >= len(*s) {
		*s = append(*s, make([]T, i+1-len(*s))...)
	}
	return &(*s)[i]
}
