// Package hashtable has a table for data that is too large for the processor's caches.
//
// A Go map waits for memory on each lookup, one after another. Here the caller computes the hashes, so it
// can go through a run of them with [Table.Home] or [Table.Guess] first, and the waits overlap.
package hashtable

import (
	"hash/maphash"
	"iter"
)

var seed = maphash.MakeSeed()

// Hash returns that of a text. Each process has its own, so it must not be stored.
func Hash(text []byte) uint32 { return uint32(maphash.Bytes(seed, text)) }

// A Table finds values by the hash of their keys. It holds no keys: the caller compares them.
// The zero value is an empty table, which grows and shrinks as needed.
type Table[V comparable] struct {
	slots []slot[V] // a power of two of them; a value is in its home slot, or in the next that was free
	count int
}

type slot[V comparable] struct {
	tag   uint32 // the hash with its lowest bit set, or zero in a free slot
	value V
}

const minSlots = 64

// Len returns the number of values.
func (t *Table[V]) Len() int { return t.count }

func (t *Table[V]) home(tag uint32) int { return int(uint64(tag) * uint64(len(t.slots)) >> 32) }
func (t *Table[V]) after(i int) int     { return (i + 1) & (len(t.slots) - 1) }

// Guess returns one of the first two values that a lookup would read. Nearly always it is the one that was
// added with this hash, but it may be another value, or zero.
// The caller must keep the result, or the compiler drops the read.
func (t *Table[V]) Guess(hash uint32) (value V) {
	if t.count == 0 {
		return value
	}
	i := t.home(hash | 1)
	var step int // so that there is no branch to wait for
	if t.slots[i].tag != hash|1 {
		step = 1
	}
	return t.slots[(i+step)&(len(t.slots)-1)].value
}

// Home returns the memory that a lookup reads first, for a caller to prefetch. It is nil if there is none.
func (t *Table[V]) Home(hash uint32) *uint32 {
	if t.count == 0 {
		return nil
	}
	return &t.slots[t.home(hash|1)].tag
}

// With yields the values that may have been added with a hash. There is seldom more than one.
func (t *Table[V]) With(hash uint32) iter.Seq[V] {
	return func(yield func(V) bool) {
		for i := t.home(hash | 1); t.count > 0 && t.slots[i].tag != 0; i = t.after(i) {
			if t.slots[i].tag == hash|1 && !yield(t.slots[i].value) {
				return
			}
		}
	}
}

// Add adds a value.
func (t *Table[V]) Add(hash uint32, value V) {
	t.count++
	if t.count > len(t.slots)/2 {
		t.resize(max(minSlots, 2*len(t.slots)))
	}
	t.put(slot[V]{hash | 1, value})
}

func (t *Table[V]) put(s slot[V]) {
	i := t.home(s.tag)
	for t.slots[i].tag != 0 {
		i = t.after(i)
	}
	t.slots[i] = s
}

// Replace puts a value in the place of one that was added with this hash.
func (t *Table[V]) Replace(hash uint32, old, value V) { t.slots[t.slotOf(hash, old)].value = value }

func (t *Table[V]) slotOf(hash uint32, value V) int {
	i := t.home(hash | 1)
	for t.slots[i].tag != hash|1 || t.slots[i].value != value {
		i = t.after(i)
	}
	return i
}

// Remove takes out a value that was added with this hash.
func (t *Table[V]) Remove(hash uint32, value V) {
	gap := t.slotOf(hash, value)
	// A lookup stops at a free slot, so a later value moves into the gap if that lies on its way from home.
	mask := len(t.slots) - 1
	for i := t.after(gap); t.slots[i].tag != 0; i = t.after(i) {
		fromHome := (i - t.home(t.slots[i].tag)) & mask
		fromGap := (i - gap) & mask
		if fromHome >= fromGap {
			t.slots[gap] = t.slots[i]
			gap = i
		}
	}
	t.slots[gap] = slot[V]{}
	t.count--
	if len(t.slots) > minSlots && t.count < len(t.slots)/16 {
		t.resize(len(t.slots) / 2)
	}
}

func (t *Table[V]) resize(size int) {
	old := t.slots
	t.slots = make([]slot[V], size)
	for _, s := range old {
		if s.tag != 0 {
			t.put(s)
		}
	}
}
