package decode

import (
	"encoding/binary"
	"math/bits"

	"paygraph/internal/lines"
)

// A shape is a valid line with its strings and numbers cut out. Any text that has
// the same literals, with a plain string or a plain number in each gap, is valid
// JSON too, and has its fields in the same gaps.
type shape struct {
	gaps []gap
	end  string // up to and with the newline
}

type gap struct {
	before string
	number bool
	field  field
}

// shapes are those of the last few valid lines that matched none.
type shapes struct {
	known  []shape // the one that matched last is first
	misses int     // lines learnt from since one matched
}

const (
	maxShapes    = 8
	maxShapeSize = 16 << 10
)

// learn adds the shape of a line, which ends in its newline.
func (s *shapes) learn(line []byte, scalars []scalar) {
	// A feed in which no two lines are alike is not worth learning from every time.
	if s.misses++; len(line) > maxShapeSize || s.misses > maxShapes && s.misses%64 != 0 {
		return
	}
	text, at := string(line), 0
	learnt := shape{gaps: make([]gap, len(scalars))}
	for i, c := range scalars {
		learnt.gaps[i], at = gap{text[at:c.start], c.number, c.field}, c.end
	}
	learnt.end = text[at:]
	s.known = append([]shape{learnt}, s.known[:min(len(s.known), maxShapes-1)]...)
}

// match returns the length of the first line of text if it has a known shape, and else zero.
func (s *shapes) match(text []byte, v *values) int {
	for i := range s.known {
		if n := s.known[i].match(text, v); n > 0 && n <= lines.Max {
			if s.misses = 0; i > 0 {
				s.known[0], s.known[i] = s.known[i], s.known[0]
			}
			return n
		}
	}
	return 0
}

func (s *shape) match(text []byte, v *values) int {
	rest := text
	for i := range s.gaps {
		g := &s.gaps[i]
		if len(rest) < len(g.before) || string(rest[:len(g.before)]) != g.before {
			return 0
		}
		rest = rest[len(g.before):]
		var n int
		switch {
		case g.number:
			if n = plainNumber(rest); n == 0 {
				return 0
			}
			if g.field < fields {
				v[g.field] = wholeNumber(rest[:n])
			}
		case g.field < fields:
			n = plainString(rest)
			v[g.field] = rest[:n]
		default:
			n = anyString(rest)
		}
		rest = rest[n:]
	}
	if len(rest) < len(s.end) || string(rest[:len(s.end)]) != s.end {
		return 0
	}
	return len(text) - len(rest) + len(s.end)
}

// plainString returns how many bytes come before a quote, a backslash or a control character.
// It tests 32 at a time, because a loop that ends with each name is mispredicted with each name.
func plainString(text []byte) int {
	n := 0
	for ; len(text)-n >= 32; n += 32 {
		b, le := (*[32]byte)(text[n:]), binary.LittleEndian
		found := stops(le.Uint64(b[:])) | stops(le.Uint64(b[8:]))<<8 | stops(le.Uint64(b[16:]))<<16 | stops(le.Uint64(b[24:]))<<24
		if found != 0 {
			return n + bits.TrailingZeros64(found)
		}
	}
	for n < len(text) && text[n] >= ' ' && text[n] != '"' && text[n] != '\\' {
		n++
	}
	return n
}

// stops has a bit for each of eight bytes. The lowest that is set marks the first byte to end a plain string.
func stops(w uint64) uint64 {
	const ones, gather = 0x0101010101010101, 0x0002040810204081
	// Flipping bit 1 puts the quote next to the control characters, so that one subtraction finds them all.
	hits := ((w ^ 2*ones) - 0x21*ones) | ((w ^ '\\'*ones) - ones)
	return (hits &^ w & (0x80 * ones)) * gather >> 56
}

// anyString is plainString for a string whose text is not needed: it passes over valid escapes.
func anyString(text []byte) int {
	for n := 0; ; {
		n += plainString(text[n:])
		if len(text)-n < len(`\u0000`) || text[n] != '\\' {
			return n
		}
		switch text[n+1] {
		case '"', '\\', '/', 'b', 'f', 'n', 'r', 't':
			n += 2
		case 'u':
			for _, c := range text[n+2 : n+6] {
				if c-'0' > 9 && (c|0x20)-'a' > 5 {
					return n
				}
			}
			n += 6
		default:
			return n
		}
	}
}

// plainNumber returns the length of the JSON number without exponent at the start of text, or zero.
func plainNumber(text []byte) int {
	start := 0
	if len(text) > 0 && text[0] == '-' {
		start = 1
	}
	n := start + leadingDigits(text[start:])
	if n == start || text[start] == '0' && n > start+1 {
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
