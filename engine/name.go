package engine

import (
	"encoding/binary"
	"hash/maphash"
	"math/bits"
	"math/rand/v2"
)

// maxShort is the length of the longest name that a key holds whole.
const maxShort = 32

// A key is a name made ready for the user table. It is half a cache line with no
// pointer, so hashing and comparing it take no loop and no call.
//
// A short name is padded with zeros. One that is longer, or that has a zero byte at either
// end, is long: its key has w0 zero and its length in w1, and its text travels beside the key.
type key struct{ w0, w1, w2, w3 uint64 }

// Hashes are seeded per process, so that no input can be made to collide.
var (
	seeds    = [...]uint64{rand.Uint64(), rand.Uint64(), rand.Uint64(), rand.Uint64(), rand.Uint64(), rand.Uint64()}
	longSeed = maphash.MakeSeed()
)

func mix(a, b uint64) uint64 {
	hi, lo := bits.Mul64(a, b)
	return hi ^ lo
}

// masks[n] keeps the first n bytes of a key.
var masks = func() (masks [maxShort + 1]key) {
	for n := range masks {
		word := func(i int) uint64 { return 1<<(8*max(0, n-8*i)) - 1 }
		masks[n] = key{w0: word(0), w1: word(1), w2: word(2), w3: word(3)}
	}
	return masks
}()

// fitsKey reports whether a name that is not empty is a short one.
func fitsKey(name []byte) bool {
	return len(name) <= maxShort && name[0] != 0 && name[len(name)-1] != 0
}

// set makes the key of a name that is not empty, and returns its hash.
// It may read the name's spare capacity, so a caller clips a slice that is not its own.
func (k *key) set(name []byte) uint32 {
	n := len(name)
	if !fitsKey(name) || cap(name) < maxShort {
		return k.setSlowly(name)
	}
	// Reading past the end and masking that off has no branch on the length, which cannot be predicted.
	text := (*[maxShort]byte)(name[:maxShort])
	mask := &masks[n]
	w0 := binary.LittleEndian.Uint64(text[:]) & mask.w0
	w1 := binary.LittleEndian.Uint64(text[8:]) & mask.w1
	w2 := binary.LittleEndian.Uint64(text[16:]) & mask.w2
	w3 := binary.LittleEndian.Uint64(text[24:]) & mask.w3
	k.w0, k.w1, k.w2, k.w3 = w0, w1, w2, w3
	return uint32(mix(mix(w0^seeds[0], w1^seeds[1]), mix(w2^seeds[2], w3^seeds[3])))
}

// setSlowly is set for a long name, and for a short one with too little capacity to read past its end.
func (k *key) setSlowly(name []byte) uint32 {
	if !fitsKey(name) {
		*k = key{w1: uint64(len(name))}
		return uint32(maphash.Bytes(longSeed, name))
	}
	var padded [maxShort]byte
	return k.set(padded[:copy(padded[:], name)])
}

func (k *key) long() bool    { return k.w0 == 0 }
func (k *key) longSize() int { return int(k.w1) }

// equal reports whether two short names are the same. Of two long names it compares only the lengths.
func (k *key) equal(o *key) bool { return (k.w0^o.w0)|(k.w1^o.w1)|(k.w2^o.w2)|(k.w3^o.w3) == 0 }

// shortSize returns the length of a short name.
// It compiles to conditional moves, which matters since lengths cannot be predicted.
func (k *key) shortSize() int {
	last, before := k.w0, 0
	if k.w1 != 0 {
		last, before = k.w1, 8
	}
	if k.w2 != 0 {
		last, before = k.w2, 16
	}
	if k.w3 != 0 {
		last, before = k.w3, 24
	}
	return before + (bits.Len64(last)+7)>>3
}

// put writes a short name with its padding.
func (k *key) put(text *[maxShort]byte) {
	le := binary.LittleEndian
	le.PutUint64(text[:], k.w0)
	le.PutUint64(text[8:], k.w1)
	le.PutUint64(text[16:], k.w2)
	le.PutUint64(text[24:], k.w3)
}

// A name is a user's name apart from the table, so it stays valid after the user has left.
// Copying one does not allocate.
type name struct {
	key  key
	long string
}

func (n *name) String() string {
	if n.key.long() {
		return n.long
	}
	var text [maxShort]byte
	n.key.put(&text)
	return string(text[:n.key.shortSize()])
}

// pairHash is the hash of the edge between two users, whichever of them paid.
func pairHash(a, b uint32) uint32 {
	return uint32(mix(uint64(a)+uint64(b)^seeds[4], uint64(a^b)^seeds[5]))
}
