package engine

import "math/bits"

// An index finds ids by hash. It holds no keys: its owner compares them.
//
// Slots come six to a group of 32 bytes, with a tag of one byte each. One load
// and a few word operations test a whole group, and a removal only clears a tag.
// Each group counts its overflows: the ids that went on to a later group because
// it was full. A search stops at the first group that has none.
type index struct {
	groups []group // a power of two of them
	count  int
}

type group struct {
	// Bytes 0 to 5 are the tags, zero for a free slot. Bytes 6 and 7 count the overflows.
	control uint64
	ids     [slots]uint32
}

const (
	slots       = 6
	minGroups   = 64
	tagOnes     = 0x01_01_01_01_01_01
	tagHighs    = 0x80_80_80_80_80_80
	oneOverflow = 1 << (8 * slots)
)

func newIndex() index { return index{groups: make([]group, minGroups)} }

// home is the first group in which hash is looked for.
func (x *index) home(hash uint32) int { return int(uint64(hash) * uint64(len(x.groups)) >> 32) }

func (x *index) first(hash uint32) *group { return &x.groups[x.home(hash)] }

// after is the group to try when group i was full.
func (x *index) after(i int) int { return (i + 1) & (len(x.groups) - 1) }

func tag(hash uint32) uint64 { return uint64(hash&0x7f | 0x80) }

// A slotSet has the high bit of each member's byte set.
type slotSet uint64

func (s slotSet) first() int    { return bits.TrailingZeros64(uint64(s)) >> 3 }
func (s slotSet) rest() slotSet { return s & (s - 1) }

// candidates returns the slots that may hold hash, and never a free one.
func (g *group) candidates(hash uint32) slotSet {
	v := g.control ^ tag(hash)*tagOnes
	return slotSet((v - tagOnes) &^ v & tagHighs)
}

func (g *group) free() slotSet { return slotSet(^g.control & tagHighs) }

// overflowed reports whether a search that finds nothing in this group must go on to the next.
func (g *group) overflowed() bool { return g.control >= oneOverflow }

// guess returns the id that a search for hash would try first, or else zero.
func (x *index) guess(hash uint32) uint32 {
	g := x.first(hash)
	var id uint32
	s := g.candidates(hash)
	// The id is read whether or not it is wanted, so that the choice compiles to a conditional move.
	first := g.ids[min(s.first(), slots-1)]
	if s != 0 {
		id = first
	}
	return id
}

// crowded reports whether the index must grow before the next insert.
func (x *index) crowded() bool { return x.count >= len(x.groups)*slots/2 }

// grow doubles the index. It must hold exactly the ids from zero to count-1.
func (x *index) grow(hashOf func(id int) uint32) {
	count, groups := x.count, 2*len(x.groups)
	discard(x.groups)
	*x = index{groups: makeHuge[group](groups, groups)}
	clear(x.groups) // a page that is first read and then written would fault twice
	for id := range count {
		later := x.first(hashOf(min(id+2*lead, count-1)))
		prefetch(later, later, later, later)
		x.insert(hashOf(id), uint32(id))
	}
}

func (x *index) insert(hash, id uint32) {
	x.count++
	for i := x.home(hash); ; i = x.after(i) {
		g := &x.groups[i]
		if free := g.free(); free != 0 {
			slot := free.first()
			g.control |= tag(hash) << (8 * slot)
			g.ids[slot] = id
			return
		}
		g.control += oneOverflow
	}
}

// remove takes out an id that is in the index.
func (x *index) remove(hash, id uint32) {
	x.count--
	for i := x.home(hash); ; i = x.after(i) {
		g := &x.groups[i]
		for s := g.candidates(hash); s != 0; s = s.rest() {
			if slot := s.first(); g.ids[slot] == id {
				g.control &^= 0xff << (8 * slot)
				return
			}
		}
		g.control -= oneOverflow
	}
}

// extended is append(s, zero), but doubles at every size and leaves the new
// half untouched, so that the operating system need not supply it yet. T must hold no pointer.
// When s is full its array is discarded, so no slice of that array, nor a pointer into it, may be used again.
func extended[T any](s []T) []T {
	if len(s) == cap(s) {
		defer discard(s)
		s = append(makeHuge[T](0, max(2*len(s), 64)), s...)
	}
	return s[:len(s)+1]
}
