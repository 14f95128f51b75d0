package lines

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"

	"paygraph/internal/text"
)

// Encoding returns the character encoding that a name such as windows-1252 stands for.
// It returns nil for UTF-8, which needs no converting, and for the empty name.
func Encoding(name string) (encoding.Encoding, error) {
	enc, err := htmlindex.Get(cmp.Or(name, "utf-8"))
	// ISO-2022-JP is left out because a byte's meaning depends on all before it, so it could not be resumed.
	if err != nil || enc == encoding.Replacement || enc == japanese.ISO2022JP {
		return nil, fmt.Errorf("--encoding %s is not known; "+
			"give a name such as windows-1252, iso-8859-2, shift_jis or utf-16le", text.Quote(name))
	}
	if enc == unicode.UTF8 {
		return nil, nil
	}
	return enc, nil
}

// An Ending is how the lines of an input end. The first line decides.
type Ending uint8

// The endings. They are stored, so their values must stay.
const (
	Undecided Ending = iota
	LF               // or CRLF
	CR               // alone, as old Macintosh programs write
)

// A Converter turns what was read into UTF-8 whose lines end in LF or CRLF.
type Converter struct {
	Encoding  encoding.Encoding // nil for UTF-8
	Undecoded []byte            // the start of a character; never changed in place
	Ending    Ending
}

// Convert takes n bytes that were read into the room after filled, and returns the same two for [Splitter.Cut].
func (c *Converter) Convert(filled []byte, n int) ([]byte, int) {
	old := len(filled)
	buf := filled[:old+n]
	if c.Encoding != nil {
		raw := slices.Concat(c.Undecoded, buf[old:])
		buf = slices.Grow(buf[:old], 3*len(raw)) // no byte becomes more than three
		// The only error is a character that is cut short, since a wrong one becomes U+FFFD.
		written, used, _ := c.Encoding.NewDecoder().Transform(buf[old:cap(buf)], raw, false)
		buf, c.Undecoded = buf[:old+written], bytes.Clone(raw[used:])
	}
	fresh := buf[old:]
	if c.Ending == Undecided {
		c.Ending, fresh = endingOf(buf), buf
	}
	if c.Ending == CR {
		for i, b := range fresh {
			if b == '\r' {
				fresh[i] = '\n'
			}
		}
	}
	return buf[:old], len(buf) - old
}

func endingOf(start []byte) Ending {
	// A huge first line comes here again with each read, and two searches for one byte are far
	// quicker than one for either.
	line, _, hasLF := bytes.Cut(start, []byte{'\n'})
	end := bytes.IndexByte(line, '\r')
	switch {
	case end < 0 && hasLF:
		return LF
	case end < 0:
		return Undecided
	}
	switch after := bytes.TrimLeft(start[end:], "\r"); {
	case len(after) == 0:
		return Undecided
	case after[0] == '\n' || after[0] == 0: // a NUL is half of a character in UTF-16, which gets its own message
		return LF
	}
	return CR
}
