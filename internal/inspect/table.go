package inspect

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"
	"strings"

	"paygraph/internal/decode/table"
	"paygraph/internal/decode/times"
)

// leastCells is the width of the narrowest table: a time, an actor and a target.
const leastCells = 3

// A tableSample is the start of a table whose delimiter and width are known.
type tableSample struct {
	table.Layout
	comments [][]byte // the lines before the first row that start with # or %
	rows     [][]byte // with any titles and the header
	row      table.Row
}

// surveyTable finds a table's delimiter, its header if it has one, and its fields.
func (r *Report) surveyTable(text []byte) {
	comments, body := tableLines(text, r.Whole)
	layout := r.chooseDelimiter(evenSample(body))
	if layout.Width < leastCells {
		r.Form = "text"
		r.Problem = "it is neither JSON nor a table of three columns or more; " +
			"if it has an unusual delimiter, add --delimiter"
		return
	}
	between := cmp.Or(delimiterWords[layout.Delimiter], table.DelimiterName(layout.Delimiter))
	r.Form = "a table with " + between + " between its cells"

	t := &tableSample{Layout: layout, comments: comments}
	t.joinRows(body)
	labels, records := r.findHeader(t)
	r.Records = len(records)
	r.Fields = columnsOf(labels, r.Proposal.Decode.NoHeader)
	for _, record := range evenSample(records) {
		if !t.split(record) || len(t.row.Filled()) < leastCells {
			continue
		}
		for i := range r.Fields {
			value := table.WholeNumber(t.row.Value(i))
			r.Fields[i].Values = append(r.Fields[i].Values, string(value))
		}
	}
}

// tableLines returns the lines of a table that are not empty: its opening comments, and the rest.
func tableLines(text []byte, whole bool) (comments, body [][]byte) {
	all := slices.DeleteFunc(filledLines(text), table.Empty)
	if !whole && len(all) > 1 {
		all = all[:len(all)-1] // the sample may end in the middle of it
	}
	n := 0
	for n < len(all)-1 && isComment(all[n]) {
		n++
	}
	return all[:n], all[n:]
}

// split cuts a line into t.row, and reports whether it could.
func (t *tableSample) split(line []byte) bool { return t.row.Split(line, t.Delimiter) == nil }

// isRow is split, and reports too whether the line has the table's width.
func (t *tableSample) isRow(line []byte) bool { return t.split(line) && len(t.row.Cells) == t.Width }

// joinRows fills t.rows from some lines. A row that has a newline in a cell takes several of them.
func (t *tableSample) joinRows(lines [][]byte) {
	rest := append(bytes.Join(lines, []byte{'\n'}), '\n')
	for len(rest) > 0 {
		size := t.RowLength(rest, t.isRow, true)
		t.rows = append(t.rows, rest[:size-1])
		rest = rest[size:]
	}
}

// findHeader returns a label for each column, which may be empty, and the rows that are records.
func (r *Report) findHeader(t *tableSample) (labels []string, records [][]byte) {
	o := &r.Proposal.Decode
	at, labels := t.fullestRow()
	isHeader := !slices.ContainsFunc(labels, isData)
	switch {
	case !isHeader:
		labels = make([]string, t.Width)
		for _, line := range t.comments {
			if comment, _ := table.Comment(line); t.isRow(comment) && !slices.ContainsFunc(t.row.Filled(), isData) {
				labels = cellsOf(&t.row)
			}
		}
		if !o.NoHeader {
			r.guess("it has no header, because its first row has a number or a time")
		}
	case o.NoHeader:
	case len(labels) >= t.Width:
		return labels[:t.Width], t.rows[at+1:]
	case t.hasTimeUnder(labels, at+1) && t.row.HasUnnamedLast(&table.Layout{Width: len(labels)}):
		return labels, t.rows[at+1:]
	default:
		if !t.hasTimeUnder(labels, at+1) { // R and pandas write the number of each row before it
			labels = slices.Insert(labels, 0, "")
		}
		r.guess("its header lacks a name for a column, so the columns go by number, " +
			"and the header counts as an invalid line")
	}
	o.NoHeader = true
	r.Form += " and no header"
	if isHeader {
		at++
	}
	return labels, t.rows[at:]
}

// fullestRow returns the header: of the first rows, the one with most names and no data. If there is none, it returns
// the first payment. Any rows before it are titles.
func (t *tableSample) fullestRow() (at int, cells []string) {
	const mostTitles = 30
	best := -1
	for i, line := range t.rows[:min(len(t.rows), mostTitles)] {
		t.split(line) // the cells before a fault still count
		filled := t.row.Filled()
		score := 0
		switch {
		case len(filled) < leastCells || len(t.row.Cells) < t.Width-1:
		case !slices.ContainsFunc(filled, isData):
			score = len(filled)
		default:
			score = 1
		}
		if score > best {
			best = score
			at = i
			cells = cellsOf(&t.row)
		}
	}
	return at, cells
}

// hasTimeUnder splits a row into t.row, and reports whether it has a time under a label that is named for one.
func (t *tableSample) hasTimeUnder(labels []string, row int) bool {
	t.split(t.rows[min(row, len(t.rows)-1)])
	for i, label := range labels {
		if timeRole.suits(Field{Label: label}) && holdsTimes(Field{Values: []string{string(t.row.Cell(i))}}) {
			return true
		}
	}
	return false
}

// columnsOf returns a field for each label. A column goes by its number if its label cannot name it.
func columnsOf(labels []string, noHeader bool) (fields []Field) {
	for i, label := range labels[:min(len(labels), mostFields)] {
		f := Field{Name: label, Label: label}
		repeated := slices.ContainsFunc(labels[:i], func(other string) bool { return strings.EqualFold(other, label) })
		if noHeader || label == "" || repeated {
			f.Name = strconv.Itoa(i + 1)
		}
		fields = append(fields, f)
	}
	return fields
}

func isComment(line []byte) bool {
	_, ok := table.Comment(line)
	return ok
}

func cellsOf(row *table.Row) (cells []string) {
	for i := range row.Cells {
		cells = append(cells, string(row.Cell(i)))
	}
	return cells
}

// isData reports whether a cell is a number or a time, which no column's name is.
func isData(cell string) bool {
	parser, _ := times.New(times.Options{})
	_, isTime := parser.Parse([]byte(cell))
	return isTime || times.IsNumber(cell) || len(times.FormatsFor(cell)) > 0 || parser.UnknownZone(cell) != ""
}
