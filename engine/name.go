package engine

import (
	"encoding/binary"
	"hash/maphash"
	"math/bits"
	"math/rand/v2"
)

// maxShort is the length of the longest name that a key holds whole.
const maxShort = 32

// A key is a name made ready for the user table. It has a fixed size and no
// pointer, so hashing and comparing it take no loop and no call.
//
// A short name lies in four words that overlap where it is under 32 bytes long.
// A longer one leaves them zero, and its text travels beside the key.
type key struct {
	w0, w1, w2, w3 uint64
	size           uint32
	hash           uint32
}

// Hashes are seeded per process, so that no input can be made to collide.
var (
	seeds    = [...]uint64{rand.Uint64(), rand.Uint64(), rand.Uint64(), rand.Uint64(), rand.Uint64(), rand.Uint64()}
	longSeed = maphash.MakeSeed()
)

func mix(a, b uint64) uint64 {
	hi, lo := bits.Mul64(a, b)
	return hi ^ lo
}

func (k *key) set(name []byte) {
	n := len(name)
	var w0, w1, w2, w3 uint64
	switch {
	case n > maxShort:
		*k = key{size: uint32(n), hash: uint32(maphash.Bytes(longSeed, name))}
		return
	case n >= 8:
		w0 = binary.LittleEndian.Uint64(name)
		w1 = binary.LittleEndian.Uint64(name[atMost(8, n-8):])
		w2 = binary.LittleEndian.Uint64(name[atMost(16, n-8):])
		w3 = binary.LittleEndian.Uint64(name[n-8:])
	default:
		for i, c := range name {
			w0 |= uint64(c) << (8 * i)
		}
	}
	h := mix(mix(w0^seeds[0], w1^seeds[1])^uint64(n), mix(w2^seeds[2], w3^seeds[3]))
	k.w0, k.w1, k.w2, k.w3, k.size, k.hash = w0, w1, w2, w3, uint32(n), uint32(h)
}

// atMost is min without a branch. The compiler keeps the branch in a min that
// feeds an address, and the length of the next name cannot be predicted.
func atMost(a, b int) int {
	d := b - a
	return a + d&(d>>(bits.UintSize-1))
}

func (k *key) long() bool { return k.size > maxShort }

// equal settles whether two short names are the same. For long ones it only narrows it down.
func (k *key) equal(o *key) bool {
	return (k.w0^o.w0)|(k.w1^o.w1)|(k.w2^o.w2)|(k.w3^o.w3)|uint64(k.size^o.size) == 0
}

// appendTo appends the text of a short name to buf.
func (k *key) appendTo(buf []byte) []byte {
	at, n := len(buf), int(k.size)
	buf = append(buf, make([]byte, maxShort)...)
	text := buf[at:]
	binary.LittleEndian.PutUint64(text, k.w0)
	if n > 8 {
		binary.LittleEndian.PutUint64(text[atMost(8, n-8):], k.w1)
		binary.LittleEndian.PutUint64(text[atMost(16, n-8):], k.w2)
		binary.LittleEndian.PutUint64(text[n-8:], k.w3)
	}
	return buf[:at+n]
}

// A name outlives its user, and is copied without allocating.
type name struct {
	key  key
	long string
}

func (n *name) String() string {
	if n.key.long() {
		return n.long
	}
	var buf [maxShort]byte
	return string(n.key.appendTo(buf[:0]))
}

// pairHash is the hash of the edge between two users, whichever of them paid.
func pairHash(a, b *key) uint32 {
	return uint32(mix(uint64(a.hash)+uint64(b.hash)^seeds[4], uint64(a.hash^b.hash)^seeds[5]))
}
