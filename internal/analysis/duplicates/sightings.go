package duplicates

import (
	"crypto/sha256"
	"encoding/binary"
	"slices"

	"paygraph/engine"
	"paygraph/internal/hashtable"
)

// A key stands for an id of any length.
type key [16]byte

func keyOf(id []byte) (k key) {
	if len(id) >= len(k) {
		sum := sha256.Sum256(id)
		return key(sum[:])
	}
	copy(k[:], id)
	k[len(k)-1] = byte(len(id))
	return k
}

// A hashedKey is a key with its hash in this process.
type hashedKey struct {
	key  key
	hash uint32
}

func (k key) hashed() hashedKey { return hashedKey{k, hashtable.Hash(k[:])} }

// A sighting is a payment with an id, which the graph took in.
type sighting struct {
	hashedKey
	time  engine.Time
	clock engine.Time // after it
}

// digest returns a hash that is the same in every process.
func (s *sighting) digest() (h uint64) {
	const oddAndIrregular = 0x9e3779b97f4a7c15
	le := binary.LittleEndian
	for _, word := range [...]uint64{le.Uint64(s.key[:]), le.Uint64(s.key[8:]), uint64(s.time), uint64(s.clock)} {
		h = (h ^ word) * oddAndIrregular
		h ^= h >> 32
	}
	return h
}

// A serial numbers the sightings in their order. It may wrap around.
type serial uint32

// sightings are all those since the clock was a window earlier.
type sightings struct {
	queue  []sighting              // oldest first. They never change.
	first  serial                  // of the oldest
	latest hashtable.Table[serial] // for each key
	digest uint64                  // the sum of theirs
	loaded serial                  // keeps the compiler from removing what preload reads
}

func (ss *sightings) at(n serial) *sighting { return &ss.queue[n-ss.first] }

func (ss *sightings) find(k *hashedKey) (serial, bool) {
	for n := range ss.latest.With(k.hash) {
		if ss.at(n).key == k.key {
			return n, true
		}
	}
	return 0, false
}

// timeOf returns the time of the last payment that had a key. It may have left the window.
func (ss *sightings) timeOf(k *hashedKey) (engine.Time, bool) {
	n, wasSeen := ss.find(k)
	if !wasSeen {
		return 0, false
	}
	return ss.at(n).time, true
}

func (ss *sightings) add(k *hashedKey, time, clock engine.Time) {
	n := ss.first + serial(len(ss.queue))
	old, wasSeen := ss.find(k)
	if wasSeen {
		ss.latest.Replace(k.hash, old, n)
	} else {
		ss.latest.Add(k.hash, n)
	}
	if len(ss.queue) == cap(ss.queue) {
		ss.queue = slices.Grow(ss.queue, len(ss.queue)) // append alone would copy each sighting four times
	}
	ss.queue = append(ss.queue, sighting{hashedKey: *k, time: time, clock: clock})
	ss.digest += ss.at(n).digest()
}

// forget drops the sightings whose clock is no later than a time.
func (ss *sightings) forget(upTo engine.Time) {
	for len(ss.queue) > 0 && ss.queue[0].clock <= upTo {
		if ss.first%preloadRun == 0 {
			ss.preloadOldest()
		}
		oldest := &ss.queue[0]
		latest, _ := ss.find(&oldest.hashedKey)
		if latest == ss.first { // or else the id came again
			ss.latest.Remove(oldest.hash, latest)
		}
		ss.digest -= oldest.digest()
		ss.queue = ss.queue[1:]
		ss.first++
	}
}

// preloadRun is how many keys are preloaded at once. See [hashtable].
const preloadRun = 32

func (ss *sightings) preload(keys []hashedKey) {
	for i := range keys {
		ss.loaded += ss.latest.Guess(keys[i].hash)
	}
}

func (ss *sightings) preloadOldest() {
	for i := range min(preloadRun, len(ss.queue)) {
		ss.loaded += ss.latest.Guess(ss.queue[i].hash)
	}
}
