package names

import (
	"bytes"
	"encoding/binary"
)

const (
	ones     = 0x0101010101010101
	highBits = 0x80 * ones
	wordSize = 8
)

// IsPlain reports whether a text is ASCII, and has no @. A name in such a text needs no folding, unless it has
// the [AddressSize] or case is ignored. The test is quick both for one name and for a text of many.
func IsPlain(text []byte) bool {
	last := len(text) - wordSize
	if last < 0 || last > 2*wordSize {
		return bytes.IndexByte(text, '@') < 0 && isASCII(text)
	}
	// Three words that overlap cover a name of the usual length. A loop would cost a mispredicted branch for each name.
	found := unusualBytes(text) | unusualBytes(text[last/2:]) | unusualBytes(text[last:])
	return found&highBits == 0
}

// unusualBytes returns a word with some high bit set if one of the first eight bytes is @, or is not ASCII.
func unusualBytes(text []byte) uint64 {
	w := word(text)
	return w | (w ^ '@'*ones - ones)
}

func isASCII(text []byte) bool {
	var all uint64
	for ; len(text) >= 8*wordSize && all&highBits == 0; text = text[8*wordSize:] {
		all |= word(text) | word(text[8:]) | word(text[16:]) | word(text[24:])
		all |= word(text[32:]) | word(text[40:]) | word(text[48:]) | word(text[56:])
	}
	for ; len(text) >= wordSize && all&highBits == 0; text = text[wordSize:] {
		all |= word(text)
	}
	for _, c := range text[:min(len(text), wordSize)] {
		all |= uint64(c)
	}
	return all&highBits == 0
}

func word(text []byte) uint64 { return binary.LittleEndian.Uint64(text) }
