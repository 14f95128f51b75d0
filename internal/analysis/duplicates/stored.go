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
	digest, queue := f.digest, f.queue
	return func() []byte {
		le := binary.LittleEndian
		buf := make([]byte, 0, storedDigest+storedSighting*len(queue))
		buf = le.AppendUint64(buf, digest)
		for _, s := range queue {
			for _, word := range [...]uint64{s.key[0], s.key[1], uint64(s.clock), uint64(s.time)} {
				buf = le.AppendUint64(buf, word)
			}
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
		f.add(sighting{
			key:   key{le.Uint64(s), le.Uint64(s[8:])},
			clock: engine.Time(le.Uint64(s[16:])),
			time:  engine.Time(le.Uint64(s[24:])),
		})
	}
	f.digest = le.Uint64(saved) // which is all that a checkpoint has
	return nil
}
