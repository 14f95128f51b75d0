package documents

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"paygraph/internal/decode/lines"
)

// A Form is how the JSON of an input is laid out. Its first lines decide.
type Form uint8

// The forms. They are stored, so their values must stay.
const (
	Undecided  Form = iota
	OnePerLine      // or several back to back, which takes [Separate]
	Spread          // in any other way, which takes a [Splitter]
)

// padding is what may stand before the JSON.
const padding = " \t\r\n\x00\ufeff"

// FormOf returns the form of an input that starts with some text, and the length of the blank lines before its JSON.
// If ended is set, the text is all there is.
func FormOf(start []byte, ended bool) (form Form, blank int) {
	rest := bytes.TrimLeft(start, padding)
	blank = bytes.LastIndexByte(start[:len(start)-len(rest)], '\n') + 1
	line, later, whole := bytes.Cut(rest, []byte{'\n'})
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
	case rest[0] == '{' && nextObject(line) >= 0:
		return OnePerLine, blank
	case !whole && len(rest) <= lines.Max:
		return Undecided, blank
	case rest[0] == '{' && whole && continuesOnNextLine(line):
		return formAfterOpenLine(line, later, ended || len(later) > lines.Max), blank
	}
	return OnePerLine, blank
}

// continuesOnNextLine reports whether a line of JSON ends where a pretty-printer would break it.
func continuesOnNextLine(line []byte) bool {
	return len(line) <= lines.Max && strings.IndexByte("{[,", line[len(line)-1]) >= 0
}

// formAfterOpenLine tells by the lines after it whether an open first line goes on, or was cut off.
// It was if an object follows where none can, or if the next two lines each start one, with no comma between them.
func formAfterOpenLine(first, later []byte, ended bool) Form {
	second, third, whole := bytes.Cut(bytes.TrimLeft(later, "\r\n"), []byte{'\n'})
	goesOn := len(second) > 0 && second[0] != '{'
	second = bytes.TrimSpace(second)
	third = bytes.TrimLeft(third, "\r\n")
	mayBeInList := bytes.IndexByte(first, '[') >= 0
	switch {
	case goesOn:
		return Spread
	case whole && !mayBeInList && bytes.HasSuffix(second, []byte{'}'}):
		return OnePerLine
	case len(third) > 0 && third[0] != '{':
		return Spread
	case len(third) == 0 && !ended:
		return Undecided
	case len(second) == 0, bytes.HasSuffix(second, []byte{','}):
		return Spread
	}
	return OnePerLine
}

// HasLine reports whether the start of an input has a whole line that is not blank.
func HasLine(start []byte) bool { return bytes.IndexByte(bytes.TrimLeft(start, padding), '\n') >= 0 }
