package decode

import (
	"bytes"
	"cmp"
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"paygraph/internal/batch"
	"paygraph/internal/decode/lines"
	"paygraph/internal/decode/table"
	"paygraph/internal/decode/times"
)

var tableFormat = format{
	name:    CSV,
	aliases: []string{"tsv", "tab", "psv"},
	framing: tableRows,
	decode:  (*Decoder).decodeTable,
	reread:  (*Decoder).rereadRow,
}

type csvDecoder struct {
	row    table.Row
	header Header
	layout table.Layout // of header
	spares []spare      // the optional fields that header has
	label  []byte       // the longest name of a field in header, by which another is known
}

// A spare is an optional field, and its column.
type spare struct {
	field  field
	column int
}

// use makes h the header.
func (d *Decoder) use(h Header) {
	if !bytes.Equal(h.Row, d.csv.header.Row) {
		layout, _ := d.layoutOf(h.Row)
		d.adopt(h, layout)
	}
	d.csv.header = h
}

// adopt makes h the header. The decoder's row must be h's, as layoutOf has left it.
func (d *Decoder) adopt(h Header, layout table.Layout) {
	c := &d.csv
	c.header, c.layout, c.label = h, layout, nil
	c.spares = c.spares[:0]
	for f, w := range d.wanted {
		if column := c.row.Find(w.Name); w.optional && column >= 0 && !d.options.NoHeader {
			c.spares = append(c.spares, spare{field(f), column})
		}
	}
	for _, column := range layout.Columns {
		if !d.options.NoHeader && len(h.Row) > 0 && len(c.row.Cell(column)) > len(c.label) {
			c.label = bytes.Clone(c.row.Cell(column))
		}
	}
}

// mayHoldHeader reports whether some text has a name from the header, as the header of a joined file would.
func (d *Decoder) mayHoldHeader(text []byte) bool {
	return d.csv.label != nil && bytes.Contains(text, d.csv.label)
}

// layoutOf returns the layout that a row gives its table, if it can be [Header.Row].
func (d *Decoder) layoutOf(row []byte) (table.Layout, bool) {
	if d.options.NoHeader {
		return d.numberedLayout(row)
	}
	if comment, isComment := table.Comment(row); isComment {
		if layout, ok := d.csv.row.Header(comment, d.columns, d.options.delimiters()); ok {
			return layout, true
		}
	}
	return d.csv.row.Header(row, d.columns, d.options.delimiters())
}

// numberedLayout returns the layout under which a row of a table without a header has a time and two names.
// If there is none, it returns the likeliest one and false.
func (d *Decoder) numberedLayout(row []byte) (layout table.Layout, ok bool) {
	for _, name := range d.columns {
		n, _ := strconv.Atoi(name) // the options are valid
		layout.Columns = append(layout.Columns, n-1)
	}
	layout.Width = math.MaxInt
	for _, layout.Delimiter = range []byte(d.options.delimiters()) {
		var v values
		if d.cells(row, &layout, &v) != valid || len(v[actorField]) == 0 || len(v[targetField]) == 0 {
			continue
		}
		if _, ok := d.times.Parse(d.timeText(&v)); !ok {
			continue
		}
		// A delimiter in a name shifts the cells after it. If the time is among those, it becomes unreadable.
		// If it is not, only the row's width shows the shift.
		if layout.Columns[timeField] < slices.Max(layout.Columns) {
			layout.Width = len(d.csv.row.Cells)
		}
		return layout, true
	}
	layout.Delimiter = d.csv.row.Guess(row, d.options.delimiters())
	if len(d.csv.row.Cells) == 1 && d.options.Delimiter == 0 {
		layout.Delimiter = table.Blanks
	}
	return layout, false
}

func (d *Decoder) decodeTable(c Chunk, b *batch.Batch) {
	d.use(c.Header)
	for text := c.Text; len(text) > 0; {
		size := bytes.IndexByte(text, '\n') + 1
		if c.Sizes != nil {
			size = c.Sizes[b.Len()]
		}
		if b.Line(b.Len()) == c.Opens {
			d.csv.header.Seeking = true
			d.csv.header.Refused = nil
		}
		row := bytes.TrimSuffix(text[:size-1], []byte{'\r'})
		if reason := d.decodeRow(row, b); reason != valid {
			d.skip(reason, row, b)
		}
		text = text[size:]
		endLine(b, text)
	}
	b.Delimiter = d.csv.layout.Delimiter
}

func (d *Decoder) decodeRow(row []byte, b *batch.Batch) Reason {
	d.forget()
	if reason := screen(row); reason != valid {
		return reason
	}
	row = lines.Clean(row)
	c := &d.csv
	if len(c.header.Row) == 0 || c.header.Seeking {
		return d.seek(row, b)
	}
	reason := d.addRow(row, &c.layout, b)
	switch {
	case reason == valid:
		c.header.Cells = cmp.Or(c.header.Cells, len(c.row.Cells))
		return valid
	case table.Empty(row):
		return Blank
	case d.mayHoldHeader(row): // of a file that was joined to the one before, perhaps with other columns
		layout, ok := d.layoutOf(row)
		namesEveryField := ok && len(c.row.Lacks(d.columns)) == 0 && !d.numbered()
		if namesEveryField || ok && bytes.Equal(row, c.header.Row) {
			d.adopt(Header{Row: bytes.Clone(row)}, layout)
			return HeaderRow
		}
	}
	return reason
}

// numbered reports whether a field may be named by its column's number. Then any row would pass for a header.
func (d *Decoder) numbered() bool { return slices.ContainsFunc(d.columns, times.IsNumber) }

// seek decodes a row at the start of a file: a title, a comment, the header, or the first payment.
func (d *Decoder) seek(row []byte, b *batch.Batch) Reason {
	c, reason := &d.csv, NoHeader
	_, isComment := table.Comment(row)
	if table.Empty(row) {
		return Blank
	}
	if d.options.NoHeader {
		if isComment {
			return HeaderRow
		}
		layout, ok := d.numberedLayout(row)
		if ok {
			d.adopt(Header{Row: bytes.Clone(row)}, layout)
		}
		return d.addRow(row, &layout, b)
	}

	if len(c.header.Row) > 0 {
		reason = d.addRow(row, &c.layout, b)
		if reason == valid {
			c.header.Seeking = false
			return valid
		}
	}
	// A comment that names the columns is the header, unless a real one follows.
	if layout, ok := d.layoutOf(row); ok {
		d.adopt(Header{Row: bytes.Clone(row), Seeking: isComment}, layout)
		return HeaderRow
	}
	if isComment || d.isTitle(row) {
		return HeaderRow
	}
	d.refuse(row)
	return reason
}

// isTitle reports whether a row before the header has too few cells to be a payment. Blanks part
// the words of any title, so they count only in a row that also has the look of data.
func (d *Decoder) isTitle(row []byte) bool {
	const least = 3
	c := &d.csv
	c.row.Guess(row, d.options.delimiters())
	if len(c.row.Filled()) >= least || row[0] == '{' || bytes.IndexByte(row, 0) >= 0 {
		return false
	}
	words := strings.Fields(string(row))
	underBlanks := len(c.header.Row) > 0 && c.layout.Delimiter == table.Blanks
	hasText := slices.ContainsFunc(words, func(word string) bool { return !times.IsNumber(word) })
	return len(words) < least || hasText && !underBlanks
}

func (d *Decoder) addRow(row []byte, layout *table.Layout, b *batch.Batch) Reason {
	v := &d.found
	if reason := d.cells(row, layout, v); reason != valid {
		return reason
	}
	if len(v[timeField])+len(v[actorField])+len(v[targetField])+len(v[dateField]) > 0 {
		return d.add(b)
	}
	// A row with none of the fields, such as a statement's balance, is blank.
	// One with another delimiter only seems to be.
	if len(d.csv.row.Cells) == 1 {
		d.csv.row.Guess(row, table.Delimiters)
		if len(d.csv.row.Filled()) >= len(d.names) {
			return NoTime
		}
	}
	return Blank
}

// cells finds the values of a row.
func (d *Decoder) cells(row []byte, layout *table.Layout, v *values) Reason {
	r := &d.csv.row
	switch err := r.SplitBy(row, layout); {
	case errors.Is(err, table.ErrOpenQuote):
		return OpenQuote
	case err != nil:
		return StrayQuote
	case (r.Overflows(layout) || d.mayBeShifted(layout)) && !r.HasUnnamedLast(layout):
		return ExtraCells
	}
	for i, column := range layout.Columns {
		v[d.roles[i]] = r.Value(column)
	}
	for _, s := range d.csv.spares {
		v[s.field] = r.Value(s.column)
	}
	v[actorField], v[targetField] = table.WholeNumber(v[actorField]), table.WholeNumber(v[targetField])
	return valid
}

// mayBeShifted reports whether a delimiter in a note may have pushed other text into the fields of the row that was
// just split: it is wider than the first payment, and the table has another column before its last field.
func (d *Decoder) mayBeShifted(l *table.Layout) bool {
	c := &d.csv
	isWider := c.header.settled() && len(c.row.Cells) > max(c.header.Cells, l.Width)
	return isWider && slices.Max(l.Columns) >= len(l.Columns)
}
