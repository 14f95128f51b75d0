// Package documents finds the records in JSON that is not one to a line: arrays, pretty-printed objects,
// RFC 7464 sequences, and the pages of an API. It puts each record on a line of its own, for the decoder.
//
// It follows only strings and brackets, and holds one record at a time, so a document may have any size.
// Whether a record is valid is the decoder's business. A broken one ends where the next one clearly begins.
package documents

import (
	"bytes"
	"strings"

	"paygraph/internal/decode/lines"
)

// A Carry is all that a [Splitter] remembers between two reads.
type Carry struct {
	Newlines int64  // so far
	Open     []byte // the brackets that are open, outermost first
	Last     byte   // the last byte that was no space
	Indented bool   // the next byte is not the first of its line
	InString bool
	Escaped  bool // the last byte was a backslash in a string

	Record      []byte // the text so far; empty between records
	RecordLine  int64  // where it began
	RecordDepth int    // how many brackets were open before it

	// With a path, an outer object is a page, and the records are further in.
	PageDepth int    // how many brackets are open right inside the page; zero outside one
	Steps     int    // how many of the brackets that are open inside the page follow the path
	Key       []byte // the key or array index that was last seen at the next step's depth; a long key is cut short
	AtStep    bool   // the value that comes next is the next step
}

// Clone returns a carry that shares no memory with c.
func (c Carry) Clone() Carry {
	c.Open, c.Record, c.Key = bytes.Clone(c.Open), bytes.Clone(c.Record), bytes.Clone(c.Key)
	return c
}

// A Splitter is given the bytes of an input in order, and collects its records.
type Splitter struct {
	Carry
	Path []string // of the records in each page; empty if there are no pages
	step int      // the one of Path that is looked for next

	Text  []byte  // the records since [Splitter.Reset], each with a newline
	Lines []int64 // where each began
}

const (
	recordSeparator = 0x1e
	maxDepth        = 10_000 // as in the decoder, which refuses a record that is deeper
	maxKey          = 1024
)

// Reset starts a new batch of records, in buf.
func (s *Splitter) Reset(buf []byte) { s.Text, s.Lines = buf[:0], nil }

// Write takes the next bytes.
func (s *Splitter) Write(p []byte) {
	s.retrace()
	for len(p) > 0 {
		if s.InString {
			p = s.stringBytes(p)
			continue
		}
		switch c := p[0]; {
		case c == '\n':
			s.newline()
		case c == recordSeparator:
			s.restart()
		case c == ' ' || c == '\t' || c == '\r':
			s.space()
		case len(s.Record) == 0 && strings.IndexByte("\x00\ufeff", c) >= 0:
			// Padding and byte order marks between records are passed over.
		default:
			s.token(c)
			s.Last = c
			s.Indented = true
		}
		p = p[1:]
	}
}

// BlankLine adds an empty record. The blank lines before the JSON are counted in this way.
func (s *Splitter) BlankLine() {
	s.Newlines++
	s.Text = append(s.Text, '\n')
	s.Lines = append(s.Lines, s.Newlines)
}

// Close ends the record that the input ended in, if there is one.
func (s *Splitter) Close() { s.restart() }

// CutMark ends the last record of an array or a page that was never closed. After a whole record it is one of its own,
// so that the loss is counted.
const CutMark = "…"

// stringBytes takes the bytes of a string up to its end, and returns the rest.
func (s *Splitter) stringBytes(p []byte) []byte {
	n := 0
	for n < len(p) && s.InString {
		c := p[n]
		if c == '\n' || c == recordSeparator { // no string has these, so this one was cut off
			s.InString, s.Escaped = false, false
			break
		}
		switch {
		case s.Escaped:
			s.Escaped = false
		case c == '\\':
			s.Escaped = true
		case c == '"':
			s.InString = false
		}
		n++
	}
	if len(s.Record) > 0 {
		s.keep(p[:n]...)
	}
	if s.nextStepIn('{') {
		s.Key = append(s.Key, p[:min(n, maxKey-len(s.Key))]...)
	}
	return p[n:]
}

func (s *Splitter) newline() {
	if s.inJunk() {
		s.endRecord()
	}
	s.space()
	s.Newlines++
	s.Indented = false
}

// space keeps one space of a run, so that the limit on a record does not count its indentation.
func (s *Splitter) space() {
	if n := len(s.Record); n > 0 && s.Record[n-1] != ' ' {
		s.keep(' ')
	}
	s.Indented = true
}

// token takes a byte that is outside strings and is not a space.
func (s *Splitter) token(c byte) {
	switch c {
	case '{', '[':
		s.open(c)
	case '}', ']':
		s.close(c)
	case ',':
		if s.inJunk() {
			s.endRecord()
		}
		s.comma()
		s.add(c, false)
	case ':':
		s.colon()
		s.add(c, true)
	case '"':
		s.InString = true
		if s.nextStepIn('{') {
			s.Key = s.Key[:0]
		}
		s.add(c, true)
	default:
		s.add(c, true)
	}
}

// add puts a byte in the record. Between records, the byte begins one if mayBegin is set.
// So junk becomes a record too, and the decoder counts it as invalid.
func (s *Splitter) add(c byte, mayBegin bool) {
	if len(s.Record) == 0 {
		if !mayBegin || !s.amongRecords() {
			return
		}
		s.RecordLine = s.Newlines + 1
		s.RecordDepth = len(s.Open)
	}
	s.keep(c)
}

// keep adds to the record. Of one that is too long, only enough is kept to show that it is.
func (s *Splitter) keep(text ...byte) {
	s.Record = append(s.Record, text[:min(len(text), lines.Max+1-len(s.Record))]...)
}

// inJunk reports whether the record is something other than an object, which ends at a comma or a newline.
func (s *Splitter) inJunk() bool { return len(s.Record) > 0 && len(s.Open) == s.RecordDepth }

func (s *Splitter) innermost() byte {
	if len(s.Open) == 0 {
		return 0
	}
	return s.Open[len(s.Open)-1]
}

func (s *Splitter) open(c byte) {
	if s.inJunk() {
		s.endRecord()
	}
	if c == '{' && !s.objectMayBegin() {
		s.endCutRecord()
	}
	s.enter(c)
	if len(s.Open) < maxDepth {
		s.Open = append(s.Open, c)
	}
}

// objectMayBegin reports whether a { fits here. If it does not, what came before was cut off.
func (s *Splitter) objectMayBegin() bool {
	switch s.innermost() {
	case '{':
		return s.Last == ':' && s.Indented
	case '[':
		return s.Last == '[' || s.Last == ','
	}
	return true
}

// endCutRecord ends a record that a misplaced { shows to be cut off.
// If there are pages, such a brace at the start of a line begins a new page.
func (s *Splitter) endCutRecord() {
	if len(s.Path) > 0 && !s.Indented {
		s.restart()
	} else if len(s.Record) > 0 {
		depth := s.RecordDepth
		s.endRecord()
		s.closeTo(depth)
	}
}

// restart forgets all that is open.
func (s *Splitter) restart() {
	isOnlyARecord := len(s.Record) > 0 && s.RecordDepth == 0
	if len(s.Open) > 0 && !isOnlyARecord {
		if len(s.Record) == 0 {
			s.RecordLine = s.lastLine()
		}
		s.keep([]byte(CutMark)...)
	}
	s.endRecord()
	s.closeTo(0)
}

// lastLine returns the line of the last byte that was written.
func (s *Splitter) lastLine() int64 {
	if s.Indented {
		return s.Newlines + 1
	}
	return s.Newlines
}

// close takes a closing bracket, which also closes any that were left open inside it.
func (s *Splitter) close(c byte) {
	const openingToClosing = '}' - '{' // the same as from [ to ]
	depth := bytes.LastIndexByte(s.Open, c-openingToClosing)
	if depth < 0 {
		s.add(c, true)
		return
	}
	if s.Last == '[' && s.inListOnTheWay() {
		s.Record = s.Record[:0] // the page has no records, and nothing is wrong with it
	}
	if len(s.Record) > 0 && depth >= s.RecordDepth {
		s.keep(c)
	}
	if depth <= s.RecordDepth {
		s.endRecord()
	}
	s.closeTo(depth)
}

func (s *Splitter) endRecord() {
	if len(s.Record) == 0 {
		return
	}
	if len(s.Record) <= lines.Max {
		s.Record = bytes.TrimRight(s.Record, " ")
	}
	s.Text = append(s.Text, s.Record...)
	s.Text = append(s.Text, '\n')
	s.Lines = append(s.Lines, s.RecordLine)
	s.Record = s.Record[:0]
}
