package condition

import (
	"bytes"

	"paygraph/internal/hashtable"
)

// A textSet may hold millions of texts. Unlike a map of strings it has no pointers for the collector to follow,
// and a text that it lacks costs one read of memory.
type textSet struct {
	texts []byte // one after another
	table hashtable.Table[extent]
}

type extent struct{ start, end uint32 }

func (s *textSet) add(text []byte) {
	if s.has(text) {
		return
	}
	start := len(s.texts)
	s.texts = append(s.texts, text...)
	s.table.Add(hashtable.Hash(text), extent{uint32(start), uint32(len(s.texts))})
}

func (s *textSet) has(text []byte) bool {
	for e := range s.table.With(hashtable.Hash(text)) {
		if bytes.Equal(s.texts[e.start:e.end], text) {
			return true
		}
	}
	return false
}
