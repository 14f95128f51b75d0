package documents

import (
	"bytes"
	"encoding/binary"
	"strings"
)

// Separate puts a newline between the objects in text[from:] that stand back to back, as Firehose writes them. It
// returns the text, and for each newline after from whether it was added. If none was, that is nil.
func Separate(text []byte, from int) (separated []byte, added []bool) {
	rest := text[from:]
	next := nextObject(rest)
	if next < 0 {
		return text, nil
	}
	rest = bytes.Clone(rest)
	separated = text[:from]
	for next >= 0 {
		added = appendNewlines(added, rest[:next])
		added = append(added, true)
		separated = append(separated, rest[:next]...)
		separated = append(separated, '\n')
		rest = rest[next:]
		next = nextObject(rest)
	}
	return append(separated, rest...), appendNewlines(added, rest)
}

// appendNewlines adds false for each newline of a text.
func appendNewlines(added []bool, text []byte) []bool {
	return append(added, make([]bool, bytes.Count(text, []byte{'\n'}))...)
}

// nextObject returns where the first object starts that follows another on its line, or -1.
//
// It looks for }{" and the start of a key. No valid JSON has that: if the braces were in a string, the quote would end
// it, and punctuation would follow. So it need not know where the strings are, and a broken object misleads it nowhere.
func nextObject(text []byte) int {
	for at := 1 + plainLength(text); at < len(text); at++ {
		n := bytes.IndexByte(text[at:], '{')
		if n < 0 {
			break
		}
		at += n
		if text[at-1] != '\n' && endsInBrace(text[:at]) && startsWithKey(text[at+1:]) {
			return at
		}
	}
	return -1
}

// plainLength passes over a start of the text in which no { follows a }, a space or a tab. In most JSON Lines that is
// nearly all of it, and this is twice as quick as stopping at the brace of each line.
func plainLength(text []byte) int {
	const stretch = 64
	at := 0
	for ; at+stretch < len(text); at += stretch {
		s := (*[stretch + 1]byte)(text[at:])
		found := suspects(s[0:]) | suspects(s[8:]) | suspects(s[16:]) | suspects(s[24:]) |
			suspects(s[32:]) | suspects(s[40:]) | suspects(s[48:]) | suspects(s[56:])
		if found&(0x80*ones) != 0 {
			break
		}
	}
	return at
}

const ones = 0x0101010101010101

// suspects sets the high bit of some byte if one of the first eight is a }, a space or a tab, and has a { after it.
// It goes by bit 1 alone, which those three lack and a newline has. Text that is not ASCII may be a suspect too.
func suspects(text []byte) uint64 {
	these, next := binary.LittleEndian.Uint64(text), binary.LittleEndian.Uint64(text[1:])
	zeroIfSuspect := these&(2*ones) | (next ^ '{'*ones)
	return zeroIfSuspect - ones
}

func endsInBrace(text []byte) bool {
	end := len(text) - 1
	for end > 0 && isBlank(text[end]) {
		end--
	}
	return text[end] == '}'
}

func startsWithKey(text []byte) bool {
	for len(text) > 0 && isBlank(text[0]) {
		text = text[1:]
	}
	return len(text) > 1 && text[0] == '"' && strings.IndexByte(",:}] \t\r\n", text[1]) < 0
}

func isBlank(c byte) bool { return c == ' ' || c == '\t' }
