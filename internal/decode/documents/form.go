package documents

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"paygraph/internal/decode/lines"
)

// A Form is how the JSON of an input is laid out. Its first line that is not blank decides.
type Form uint8

// The forms. They are stored, so their values must stay.
const (
	Undecided Form = iota
	OnePerLine
	Spread // in any other way, which takes a [Splitter]
)

// FormOf returns the form of an input that starts with some text, and the length of the blank lines before its JSON.
func FormOf(start []byte) (form Form, blank int) {
	rest := bytes.TrimLeft(start, " \t\r\n\x00\ufeff")
	blank = bytes.LastIndexByte(start[:len(start)-len(rest)], '\n') + 1
	line, _, whole := bytes.Cut(rest, []byte{'\n'})
	line = bytes.TrimSpace(line)
	switch {
	case !utf8.FullRune(rest): // nothing yet, or a piece of a byte order mark
		return Undecided, blank
	case rest[0] == recordSeparator:
		return Spread, blank
	case rest[0] == '[' && (whole || len(line) > 1):
		// A bracket before a word is a log's prefix, such as [INFO], and no array.
		after := bytes.TrimSpace(line[1:])
		if len(after) == 0 || strings.IndexByte("{[]", after[0]) >= 0 {
			return Spread, blank
		}
	case !whole && len(rest) <= lines.Max:
		return Undecided, blank
	case rest[0] == '{' && whole && continuesOnNextLine(line):
		return Spread, blank
	}
	return OnePerLine, blank
}

// continuesOnNextLine reports whether a line of JSON ends where a pretty-printer would break it.
func continuesOnNextLine(line []byte) bool {
	return len(line) <= lines.Max && strings.IndexByte("{[,", line[len(line)-1]) >= 0
}
