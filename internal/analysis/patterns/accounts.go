package patterns

import (
	"bytes"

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
	payments, pairs [2]int32 // on each side
	newest, oldest  [2]pair  // the ends of its list, on each side that has a pair

	short [27]byte // its name, unless that is longer
	size  uint8    // of the name in short; zero if it is longer
	hash  uint32
}

// accounts is the table of the users in the window.
type accounts struct {
	index hashtable.Table[accountID]
	all   []account // by id
	long  [][]byte  // by id, up to the last account with a long name
	free  []accountID
}

// A name is that of an account, with its hash.
type name struct {
	text []byte
	hash uint32
}

func nameOf(text []byte) name { return name{text, hashtable.Hash(text)} }

func (as *accounts) find(n name) (accountID, bool) {
	for id := range as.index.With(n.hash) {
		if bytes.Equal(as.name(id).text, n.text) {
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
		as.long[id] = append(as.long[id][:0], n.text...)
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
	return accountID(len(as.all) - 1)
}

// forget frees the id of an account that has no payment left.
func (as *accounts) forget(id accountID) {
	a := &as.all[id]
	as.index.Remove(a.hash, id)
	const worthKeeping = 128
	if a.size == 0 && cap(as.long[id]) > worthKeeping {
		as.long[id] = nil
	}
	as.free = append(as.free, id)
}

// name returns that of an account. It shares the table's memory.
func (as *accounts) name(id accountID) name {
	a := &as.all[id]
	if a.size == 0 {
		return name{as.long[id], a.hash}
	}
	return name{a.short[:a.size], a.hash}
}

// pairs returns the number of an account's distinct payers or payees.
func (as *accounts) pairs(id accountID, d direction) int { return int(as.all[id].pairs[d]) }

func (as *accounts) payments(id accountID, d direction) int { return int(as.all[id].payments[d]) }

// uncount takes a payment from one side of an account, and forgets an account that has none left.
func (as *accounts) uncount(id accountID, d direction) {
	payments := &as.all[id].payments
	payments[d]--
	if payments[in]+payments[out] == 0 {
		as.forget(id)
	}
}

// extendTo appends zero values to a slice until it has an element i.
func extendTo[T any](s *[]T, i int) {
	if i >= len(*s) {
		*s = append(*s, make([]T, i+1-len(*s))...)
	}
}
