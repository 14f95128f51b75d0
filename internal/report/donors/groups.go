package donors

import (
	"hash/maphash"

	"paygraph/internal/hashtable"
)

// A groupKey packs a recipient's id, a zip and a year.
type groupKey uint64

func keyOf(recipient, zip uint32, year uint16) groupKey {
	return (groupKey(recipient)*100_000+groupKey(zip))*10_000 + groupKey(year)
}

var seed = maphash.MakeSeed()

func (k groupKey) hash() uint32 { return uint32(maphash.Comparable(seed, k)) }

// A group is the repeat gifts to one recipient, from one zip, in one year.
type group struct {
	key   groupKey
	total cents
	gifts ranking
}

type groups struct {
	index hashtable.Table[uint32]
	all   slab[group]
}

// find returns the group with a key, which may be a new one.
func (gs *groups) find(key groupKey, hash uint32) *group {
	for id := range gs.index.With(hash) {
		if g := gs.all.at(id); g.key == key {
			return g
		}
	}
	id, g := gs.all.add()
	g.key = key
	gs.index.Add(hash, id)
	return g
}
