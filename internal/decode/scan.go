package decode

import (
	"encoding/binary"
	"math/bits"
)

// stretchSize is how many bytes are examined at once. A loop that stopped at the end of each name would cost
// a mispredicted branch for each name.
const stretchSize = 32

// A stretch is the bytes that are examined at once.
type stretch = [stretchSize]byte

// A literal is a text that is shorter than a stretch, in a form that is quick to compare with one.
type literal struct {
	words [4]uint64 // the text, and whatever followed it
	masks [4]uint64 // the bits of words that belong to the text
	size  int
}

// set makes the literal the first size bytes of a stretch.
func (l *literal) set(s *stretch, size int) {
	for i := range l.words {
		l.masks[i] = 1<<(8*max(0, size-8*i)) - 1
		l.words[i] = binary.LittleEndian.Uint64(s[8*i:])
	}
	l.size = size
}

// isPrefixOf reports whether a stretch starts with the literal.
func (l *literal) isPrefixOf(s *stretch) bool {
	return (binary.LittleEndian.Uint64(s[:])^l.words[0])&l.masks[0]|
		(binary.LittleEndian.Uint64(s[8:])^l.words[1])&l.masks[1]|
		(binary.LittleEndian.Uint64(s[16:])^l.words[2])&l.masks[2]|
		(binary.LittleEndian.Uint64(s[24:])^l.words[3])&l.masks[3] == 0
}

// plainStringLength returns how many bytes come before a quote, a backslash or a control character.
func plainStringLength(text []byte) int {
	n := 0
	for ; len(text)-n >= 8; n += 8 {
		if found := stringEnds(text[n:]); found != 0 {
			return n + bits.TrailingZeros64(found)
		}
	}
	for n < len(text) && text[n] >= ' ' && text[n] != '"' && text[n] != '\\' {
		n++
	}
	return n
}

// stringEnds returns a bit for each of the first eight bytes. The lowest bit that is set marks the first quote,
// backslash or control character. Higher bits may be set wrongly.
func stringEnds(text []byte) uint64 {
	const (
		ones   = 0x0101010101010101
		gather = 0x0002040810204081 // a product with it has the top bit of each byte in its top byte
	)
	w := binary.LittleEndian.Uint64(text)
	// Flipping bit 1 puts the quote next to the control characters, so that one subtraction finds them all.
	hits := ((w ^ 2*ones) - 0x21*ones) | ((w ^ '\\'*ones) - ones)
	return (hits &^ w & (0x80 * ones)) * gather >> 56
}

// escapedStringLength is plainStringLength, but passes over valid escapes.
// It serves strings whose text is not needed.
func escapedStringLength(text []byte) int {
	for n := 0; ; {
		n += plainStringLength(text[n:])
		if len(text)-n < len(`\u0000`) || text[n] != '\\' {
			return n
		}
		switch text[n+1] {
		case '"', '\\', '/', 'b', 'f', 'n', 'r', 't':
			n += 2
		case 'u':
			for _, c := range text[n+2 : n+6] {
				if !isHexDigit(c) {
					return n
				}
			}
			n += 6
		default:
			return n
		}
	}
}

func isHexDigit(c byte) bool { return c-'0' <= 9 || (c|0x20)-'a' <= 5 }

// plainNumberLength returns the length of the JSON number without exponent at the start of text, or zero.
func plainNumberLength(text []byte) int {
	start := 0
	if len(text) > 0 && text[0] == '-' {
		start = 1
	}
	n := start + leadingDigits(text[start:])
	if n == start {
		return 0
	}
	if text[start] == '0' && n > start+1 { // JSON allows no leading zero
		return 0
	}
	if n < len(text) && text[n] == '.' {
		if fraction := leadingDigits(text[n+1:]); fraction > 0 {
			return n + 1 + fraction
		}
	}
	return n
}

func leadingDigits(text []byte) int {
	n := 0
	for n < len(text) && text[n]-'0' <= 9 {
		n++
	}
	return n
}
