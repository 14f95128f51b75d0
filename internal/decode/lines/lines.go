// Package lines cuts a stream of bytes into chunks of whole lines, in bounded memory.
package lines

import (
	"bytes"
	"slices"
)

const (
	// Max is the length of the longest valid line. Of a longer one, only enough is kept to show that it is.
	Max = 1 << 20

	// ReadSize is the usual room for one read. A chunk of this size stays in the processor's second cache.
	ReadSize = 256 << 10

	maxKept = Max + len("\r") + 1
)

// A Chunk is a run of lines.
type Chunk struct {
	Text  []byte // every line ends in a newline
	First int64  // the number of the first line, from 1; numbers run on across files
	Opens int64  // the number of the line in Text that opens a new file, or zero
}

// A Carry is all that a Splitter remembers between chunks.
type Carry struct {
	Lines   int64  // cut so far
	Half    []byte // the start of a line whose newline has not come
	NewFile bool   // a new file has begun, and no line of it is whole yet
	Seam    int    // if NewFile, how much of Half came from the old file
}

// Clone returns a carry that shares no memory with c.
func (c Carry) Clone() Carry {
	c.Half = bytes.Clone(c.Half)
	return c
}

// A Splitter makes chunks. Its caller asks for [Splitter.Room], reads into it, and calls [Splitter.Cut].
type Splitter struct {
	Carry

	// Joins says whether half a line at the end of one file, and the first line of
	// the next, are one line that a rotation tore apart. If it is nil they never are.
	Joins func(half, rest []byte) bool

	// KeepNULs is for an input that is no file, and so has no holes.
	KeepNULs bool
}

// Room puts the half line at the start of buf, and returns buf with so many bytes of room after it.
func (s *Splitter) Room(buf []byte, size int) (filled, room []byte) {
	const slack = 4 << 10 // so that the usual half line does not make a buffer grow
	if cap(buf) < len(s.Half)+size {
		buf = make([]byte, 0, len(s.Half)+size+slack)
	}
	buf = append(buf[:0], s.Half...)
	return buf, buf[len(buf):][:size]
}

// Cut takes n bytes that were read into the room after filled; newFile says that
// they are the first of another file. The chunk shares filled's memory.
func (s *Splitter) Cut(filled []byte, n int, newFile bool) Chunk {
	old := len(filled)
	buf := filled[:old+n]
	if newFile {
		if s.NewFile && s.tornApart(buf[:old]) {
			buf, old = slices.Insert(buf, s.Seam, '\n'), old+1
		}
		s.NewFile, s.Seam = true, old
	}
	// A writer that does not append leaves a hole of NUL bytes where its file was truncated.
	if old == s.Seam && !s.KeepNULs {
		buf = slices.Delete(buf, old, len(buf)-len(bytes.TrimLeft(buf[old:], "\x00")))
	}

	c := Chunk{First: s.Lines + 1}
	if end := bytes.IndexByte(buf[s.Seam:], '\n'); s.NewFile && end >= 0 {
		start := bytes.LastIndexByte(buf[:s.Seam], '\n') + 1
		if s.tornApart(buf[:s.Seam+end]) {
			buf, start = slices.Insert(buf, s.Seam, '\n'), s.Seam+1
		}
		c.Opens = c.First + count(buf[:start])
		s.NewFile, s.Seam = false, 0
	}

	whole := 0
	if n := count(buf); n > 0 { // counting is far quicker than searching a huge line backwards
		whole = bytes.LastIndexByte(buf, '\n') + 1
		s.Lines += n
	}
	if s.NewFile {
		s.Seam -= whole
	}
	c.Text = buf[:whole]
	s.Half = append(s.Half[:0], buf[whole:min(len(buf), whole+s.Seam+maxKept)]...)
	return c
}

// Hold is Cut for lines that cannot be used yet. It keeps them all, for the next call to find in filled.
func (s *Splitter) Hold(filled []byte, n int, newFile bool) {
	if newFile {
		s.NewFile, s.Seam = true, len(filled)
	}
	s.Half = append(s.Half[:0], filled[:len(filled)+n]...)
}

// tornApart reports whether a newline belongs at the seam in buf, which ends with the line after it.
func (s *Splitter) tornApart(buf []byte) bool {
	half := buf[bytes.LastIndexByte(buf[:s.Seam], '\n')+1 : s.Seam]
	return len(half) > 0 && (s.Joins == nil || !s.Joins(half, buf[s.Seam:]))
}

// Last returns the line that the input ended in without a newline, if there is one.
// It leaves the splitter as it was, since the file may yet grow.
func (s *Splitter) Last() Chunk {
	if len(s.Half) == 0 {
		return Chunk{First: s.Lines + 1}
	}
	last := Splitter{s.Clone(), s.Joins, s.KeepNULs}
	half := bytes.TrimSuffix(s.Half, []byte{'\n'}) // as lines that are held may end
	filled := append(bytes.Clone(half), '\n')
	if s.Seam >= len(half) {
		last.NewFile, last.Seam = false, 0
	}
	return last.Cut(filled[:len(half)], 1, false)
}

func count(text []byte) int64 { return int64(bytes.Count(text, []byte{'\n'})) }

// Next returns the first line of text without its line ending, and the lines after it.
func Next(text []byte) (line, rest []byte) {
	end := bytes.IndexByte(text, '\n')
	line, rest = text[:end], text[end+1:]
	if end > 0 && line[end-1] == '\r' {
		line = line[:end-1]
	}
	return line, rest
}

// Clean returns a line without what can stand before its first character: a byte order mark, which
// concatenated files have in the middle too, NUL bytes, and the record separator of RFC 7464.
func Clean(line []byte) []byte {
	if len(line) > 0 && (line[0] == 0 || line[0] == 0xef || line[0] == 0x1e) {
		return bytes.TrimPrefix(bytes.TrimLeft(line, "\x00\x1e"), []byte("\ufeff"))
	}
	return line
}
