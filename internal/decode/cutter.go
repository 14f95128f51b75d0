package decode

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"paygraph/internal/batch"
	"paygraph/internal/decode/documents"
	"paygraph/internal/decode/lines"
)

// A Chunk is a run of whole records, with all that it takes to decode them apart from those before.
// Its First and Opens count records, which are not always lines of text.
type Chunk struct {
	lines.Chunk
	Header Header // the one that applies to the first record
	Sizes  []int  // of each record; nil if each ends at its first newline

	Input      string  // its name
	FirstStart int64   // the line of text on which the first record starts; zero if that is First
	Starts     []int64 // that of each record; nil if each has one line
}

// A Carry is all that a [Cutter] remembers between two chunks. It never changes.
type Carry struct {
	Records   int64 // cut so far
	Undecoded []byte
	Ending    lines.Ending
	Lines     lines.Carry

	Header Header
	Held   Held

	Form      documents.Form
	Documents documents.Carry
}

// Held are the lines of a table's row that may go on, because a quote is open.
type Held struct {
	Text  []byte
	Opens int64 // the line of text among them that opens a new file, or zero
}

// Pending reports whether a record has begun and not ended.
func (c *Carry) Pending() bool { return len(c.Lines.Half)+len(c.Held.Text)+len(c.Documents.Record) > 0 }

// A Cutter cuts the bytes of one input into chunks. It is the part of decoding that must go
// in order; any number of [Decoder]s can then work on its chunks at once.
type Cutter struct {
	options   Options
	framing   framing
	input     string
	records   int64
	converter lines.Converter
	splitter  lines.Splitter

	header Header
	held   Held
	starts []int64 // for cutRows to use again
	sizes  []int

	form      documents.Form
	documents documents.Splitter
	spare     []byte // the buffer that the last chunk of documents does not use

	decoder *Decoder // for the few records that later ones depend on
	scratch batch.Batch
}

// NewCutter returns a cutter for the input called name. It goes on from a carry, or from the start if that is zero.
func NewCutter(name string, o Options, from Carry) *Cutter {
	c := &Cutter{
		options: o,
		framing: o.Format.entry().framing,
		input:   name,
		records: from.Records,
		held:    from.Held,
		form:    from.Form,
		decoder: New(o),
	}
	if c.framing == tableRows {
		c.header = c.decoder.refit(from.Header)
	}
	encoding, _ := lines.Encoding(o.Encoding) // the options are valid
	c.converter = lines.Converter{Encoding: encoding, Undecoded: from.Undecoded, Ending: from.Ending}
	c.splitter.Carry = from.Lines.Clone()
	c.splitter.Joins = func(half, rest []byte) bool { return c.decoder.Joins(c.header, half, rest) }
	c.documents.Carry = from.Documents.Clone()
	switch {
	case o.Messages:
		c.form = documents.OnePerLine
		c.converter.Ending = lines.LF
		c.splitter.KeepNULs = true
	case o.Records != "":
		c.form = documents.Spread
		c.documents.Path = strings.Split(o.Records, ".")
	case c.framing != jsonValues || o.SkipPrefix:
		c.form = documents.OnePerLine
	}
	return c
}

// Carry returns what the cutter remembers.
func (c *Cutter) Carry() Carry {
	return Carry{
		Records:   c.records,
		Undecoded: c.converter.Undecoded,
		Ending:    c.converter.Ending,
		Lines:     c.splitter.Clone(),
		Header:    c.header,
		Held:      c.held,
		Form:      c.form,
		Documents: c.documents.Clone(),
	}
}

// Room prepares buf for a read of some size.
// It returns buf with what is left of the last read, and the room after that.
func (c *Cutter) Room(buf []byte, size int) (filled, room []byte) { return c.splitter.Room(buf, size) }

// Cut takes n bytes that were read into the room after filled; newFile says that they are the first of
// another file. It returns the chunk, and the buffer to pass to Room once the chunk is no longer used.
func (c *Cutter) Cut(filled []byte, n int, newFile bool) (chunk Chunk, buf []byte) {
	filled, n = c.converter.Convert(filled, n)
	text, blank := filled[:len(filled)+n], 0
	if c.form == documents.Undecided {
		blank = c.chooseForm(text, false)
	}
	switch {
	case c.form == documents.Spread:
		c.documents.Reset(c.spare)
		c.writeDocuments(text, blank)
		c.spare = filled
		return c.chunkOfDocuments(), c.documents.Text
	case c.form == documents.Undecided && documents.HasLine(text):
		c.splitter.Hold(filled, n, newFile)
		return c.Nothing(), filled
	case c.form == documents.OnePerLine && c.mayHaveSeveralOnALine():
		return c.cutObjects(filled, n, newFile)
	}
	return c.chunkOf(c.splitter.Cut(filled, n, newFile), false), filled
}

// chooseForm sets the form if the start of the input shows it, and returns the length of the blank lines at that start.
func (c *Cutter) chooseForm(start []byte, ended bool) (blank int) {
	c.form, blank = documents.FormOf(start, ended)
	if c.form == documents.Spread {
		c.documents.Newlines = c.splitter.Lines
		c.splitter.Carry = lines.Carry{}
	}
	return blank
}

// writeDocuments splits a text that starts with so many bytes of blank lines.
func (c *Cutter) writeDocuments(text []byte, blank int) {
	for range newlines(text[:blank]) { // they count as they would have in a read of their own
		c.documents.BlankLine()
	}
	c.documents.Write(text[blank:])
}

// mayHaveSeveralOnALine reports whether objects that stand back to back are records of their own.
// A message has one offset, and a log's prefix may end in a brace.
func (c *Cutter) mayHaveSeveralOnALine() bool {
	return c.framing == jsonValues && !c.options.Messages && !c.options.SkipPrefix
}

// cutObjects is Cut for lines of JSON, of which each may have several records.
func (c *Cutter) cutObjects(filled []byte, n int, newFile bool) (chunk Chunk, buf []byte) {
	old, fileStart := len(filled), c.splitter.Seam
	if newFile {
		fileStart = old
	}
	text, added := documents.Separate(filled[:old+n], fileStart)
	chunk = c.chunkOf(c.splitter.Cut(text[:old], len(text)-old, newFile), false)
	if added == nil {
		return chunk, text
	}

	// The splitter took the added newlines for lines of text. Those that it added itself come first.
	chunk.Starts = make([]int64, c.records+1-chunk.First)
	before := len(chunk.Starts) - len(added)
	line := chunk.FirstStart
	for i := range chunk.Starts {
		chunk.Starts[i] = line
		if i < before || !added[i-before] {
			line++
		}
	}
	c.splitter.Lines = line - 1
	return chunk, text
}

// nextChunk returns a chunk of some text, numbered after the records so far.
func (c *Cutter) nextChunk(text []byte) Chunk {
	return Chunk{Chunk: lines.Chunk{Text: text, First: c.records + 1}, Input: c.input}
}

func (c *Cutter) chunkOfDocuments() Chunk {
	chunk := c.nextChunk(c.documents.Text)
	chunk.Starts = c.documents.Lines
	c.records += int64(len(chunk.Starts))
	return chunk
}

// chunkOf returns the records in the lines that the splitter has just cut. If final is set, no more will come.
func (c *Cutter) chunkOf(cut lines.Chunk, final bool) Chunk {
	chunk := Chunk{Chunk: cut, Header: c.header, Input: c.input, FirstStart: cut.First}
	chunk.First = c.records + 1
	if c.framing == tableRows && !c.arePlainRows(cut) {
		c.cutRows(&chunk, final)
	} else {
		c.records += c.splitter.Lines + 1 - cut.First
	}
	return chunk
}

// Last returns the records that the input ended in: a line without its newline, or some that were held
// back. It leaves the cutter as it was, since the file may yet grow.
func (c *Cutter) Last() Chunk {
	last := NewCutter(c.input, c.options, c.Carry())
	if held := last.splitter.Half; last.form == documents.Undecided && documents.HasLine(held) {
		blank := last.chooseForm(held, true)
		if last.form == documents.Spread {
			last.writeDocuments(held, blank)
		}
	}
	if last.form == documents.Spread {
		last.documents.Close()
		return last.chunkOfDocuments()
	}
	if len(last.converter.Undecoded) > 0 {
		last.splitter.Half = append(last.splitter.Half, string(utf8.RuneError)...)
	}
	return last.chunkOf(last.splitter.Last(), true)
}

// Nothing returns a chunk without records.
func (c *Cutter) Nothing() Chunk { return c.nextChunk(nil) }

// EndLine ends a line that lacks only its newline, and returns it. It is for a file that was deleted.
func (c *Cutter) EndLine() Chunk {
	half := c.splitter.Half
	if c.form == documents.Spread || c.splitter.NewFile || len(half) == 0 || !c.halfIsPayment() {
		return c.Nothing()
	}
	filled := append(bytes.Clone(half), '\n')
	return c.chunkOf(c.splitter.Cut(filled[:len(half)], 1, false), false)
}

// Unfinished is [Cutter.Last] for an input that has not ended. The chunk is empty unless the
// line is sure to be whole, as a JSON payment is once its braces are closed.
func (c *Cutter) Unfinished() Chunk {
	if c.framing == jsonValues && c.halfIsPayment() {
		return c.nextChunk(append(bytes.Clone(c.splitter.Half), '\n'))
	}
	return c.Nothing()
}

// halfIsPayment reports whether all that waits for a newline is one payment.
func (c *Cutter) halfIsPayment() bool {
	return newlines(c.splitter.Half) == 0 && c.decoder.IsPayment(c.header, c.splitter.Half)
}
