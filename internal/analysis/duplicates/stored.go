package duplicates

import (
	"encoding/binary"
	"slices"

	"paygraph/engine"
	"paygraph/internal/state"
)

// Label implements [state.Section].
//
// The section is little-endian. It has the digest, and then for each sighting its key, its clock and its time.
func (*Finder) Label() state.Label { return state.Label{Name: "ids", Version: 1} }

const (
	storedDigest   = 8
	storedSighting = 16 + 8 + 8
)

// Save implements [state.Section].
func (f *Finder) Save() (state.Encode, error) {
	digest, count, all := f.seen.digest, f.seen.len(), f.seen.snapshot()
	return func() []byte {
		le := binary.LittleEndian
		buf := make([]byte, 0, storedDigest+storedSighting*count)
		buf = le.AppendUint64(buf, digest)
		for s := range all {
			buf = append(buf, s.key[:]...)
			buf = le.AppendUint64(buf, uint64(s.clock))
			buf = le.AppendUint64(buf, uint64(s.time))
		}
		return buf
	}, nil
}

// Restore implements [state.Section].
func (f *Finder) Restore(_ int, saved []byte) error {
	if len(saved)%storedSighting != storedDigest {
		return state.ErrDamaged
	}
	le := binary.LittleEndian
	*f = *New(f.lifetime)
	for s := range slices.Chunk(saved[storedDigest:], storedSighting) {
		k := key(s).hashed()
		clock := engine.Time(le.Uint64(s[16:]))
		time := engine.Time(le.Uint64(s[24:]))
		f.seen.add(&k, time, clock)
	}
	f.seen.digest = le.Uint64(saved) // which is all that a checkpoint has
	return nil
}
