package condition

import (
	"hash/maphash"
)

// A textSet is a set of texts that may be very many, and of which few are found.
//
// A filter of one bit for each hash answers most questions. At two bytes a text it stays in the processor's cache,
// where a map of a million names does not.
type textSet struct {
	seed   maphash.Seed
	filter []uint64
	texts  map[string]struct{}
}

func newTextSet(size int) *textSet {
	const textsPerWord = 4
	return &textSet{
		seed:   maphash.MakeSeed(),
		filter: make([]uint64, size/textsPerWord+1),
		texts:  make(map[string]struct{}, size),
	}
}

func (s *textSet) add(text []byte) {
	word, bit := s.locate(text)
	*word |= bit
	s.texts[string(text)] = struct{}{}
}

func (s *textSet) has(text []byte) bool {
	word, bit := s.locate(text)
	if *word&bit == 0 {
		return false
	}
	_, found := s.texts[string(text)]
	return found
}

func (s *textSet) locate(text []byte) (word *uint64, bit uint64) {
	hash := maphash.Bytes(s.seed, text)
	return &s.filter[(hash>>32)*uint64(len(s.filter))>>32], 1 << (hash % 64)
}
