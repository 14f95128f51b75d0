package duplicates

import (
	"crypto/sha256"
	"encoding/binary"

	"paygraph/engine"
	"paygraph/internal/hashtable"
	"paygraph/internal/prefetch"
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

// sightings are all those since the clock was a window earlier.
type sightings struct {
	queue
	latest hashtable.Table[serial] // for each key
	digest uint64                  // the sum of theirs
}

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
	old, wasSeen := ss.find(k)
	if wasSeen {
		ss.latest.Replace(k.hash, old, ss.next)
	} else {
		ss.latest.Add(k.hash, ss.next)
	}
	s := sighting{hashedKey: *k, time: time, clock: clock}
	ss.digest += s.digest()
	ss.push(s)
}

// forget drops the sightings whose clock is no later than a time.
func (ss *sightings) forget(upTo engine.Time) {
	const lead = 16
	for ss.len() > 0 && ss.at(ss.first).clock <= upTo {
		if ss.len() > lead {
			prefetch.One(ss.latest.Home(ss.at(ss.first + lead).hash))
		}
		oldest := ss.at(ss.first)
		latest, _ := ss.find(&oldest.hashedKey)
		if latest == ss.first { // or else the id came again
			ss.latest.Remove(oldest.hash, latest)
		}
		ss.digest -= oldest.digest()
		ss.pop()
	}
}
