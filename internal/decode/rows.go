package decode

import (
	"bytes"
	"cmp"
	"slices"

	"paygraph/internal/decode/lines"
	"paygraph/internal/decode/table"
)

// arePlainRows reports whether each of some lines is sure to be one row under the cutter's header.
func (c *Cutter) arePlainRows(cut lines.Chunk) bool {
	return !c.mayChangeHeader(cut) && len(c.held.Text) == 0 && bytes.IndexByte(cut.Text, '"') < 0
}

// cutRows turns a chunk of a table's lines into one of its rows, and keeps the cutter's header up to date.
func (c *Cutter) cutRows(chunk *Chunk, final bool) {
	opens := cmp.Or(chunk.Opens, c.held.Opens)
	if len(c.held.Text) > 0 {
		chunk.Text = slices.Concat(c.held.Text, chunk.Text)
		chunk.FirstStart -= newlines(c.held.Text)
	}
	chunk.Opens = 0
	rest, line, spread := chunk.Text, chunk.FirstStart, false
	starts, sizes := c.starts[:0], c.sizes[:0]
	for len(rest) > 0 {
		size := c.rowLength(rest, final)
		if size == 0 {
			break
		}
		row := Chunk{Chunk: lines.Chunk{Text: rest[:size], First: c.records + 1}, Header: c.header}
		next := line + newlines(row.Text)
		if opens > 0 && opens < next {
			chunk.Opens, row.Opens = row.First, row.First
			opens = 0
		}
		starts = append(starts, line)
		sizes = append(sizes, size)
		spread = spread || next > line+1
		if c.mayChangeHeader(row.Chunk) {
			row.Sizes = sizes[len(sizes)-1:]
			c.decoder.Decode(row, &c.scratch)
			c.header = c.decoder.csv.header
		}
		c.records++
		rest, line = rest[size:], next
	}
	chunk.Text = chunk.Text[:len(chunk.Text)-len(rest)]
	c.held = Held{Text: bytes.Clone(rest), Opens: opens}
	c.starts, c.sizes = starts, sizes
	if spread {
		chunk.Starts, chunk.Sizes = slices.Clone(starts), slices.Clone(sizes)
	}
}

// mayChangeHeader reports whether some rows have to be decoded before those after them can be.
func (c *Cutter) mayChangeHeader(rows lines.Chunk) bool {
	c.decoder.use(c.header)
	return !c.header.settled() || rows.Opens > 0 || c.decoder.mayHoldHeader(rows.Text)
}

func newlines(text []byte) int64 { return int64(bytes.Count(text, []byte{'\n'})) }

// rowLength is [table.Layout.RowLength] under the cutter's header.
// Before there is one, any delimiter may be the table's.
func (c *Cutter) rowLength(text []byte, final bool) int {
	if c.options.Messages {
		return bytes.IndexByte(text, '\n') + 1
	}
	isRow := func(line []byte) bool { return c.decoder.IsPayment(c.header, line) }
	if len(c.header.Row) > 0 {
		c.decoder.use(c.header)
		layout := c.decoder.csv.layout
		return layout.RowLength(text, isRow, final)
	}
	firstLine := bytes.IndexByte(text, '\n') + 1
	if _, isComment := table.Comment(lines.Clean(text)); isComment {
		return firstLine
	}
	for _, delimiter := range []byte(c.options.delimiters()) {
		layout := table.Layout{Delimiter: delimiter}
		size := layout.RowLength(text, isRow, final)
		if size != firstLine && delimiter != table.Blanks {
			return size
		}
	}
	return firstLine
}
