package inspect

import (
	"bytes"
	"maps"
	"slices"
	"strconv"
	"strings"

	"paygraph/internal/decode/table"
	"paygraph/internal/decode/times"
)

// mostFields bounds the work on a record that has thousands.
const mostFields = 300

// surveyTable finds a table's delimiter, its header if it has one, and its fields.
func (r *Report) surveyTable(text []byte) {
	o := &r.Proposal.Decode
	all := slices.DeleteFunc(filledLines(text), table.Empty)
	if !r.Whole && len(all) > 1 {
		all = all[:len(all)-1] // it may be cut
	}
	comments := 0
	for comments < len(all)-1 && isComment(all[comments]) {
		comments++
	}
	delimiter, width := delimiterOf(spreadOut(all[comments:]), o.Delimiter)
	if delimiter == '\t' && o.Delimiter == 0 && mixesBlanks(spreadOut(all[comments:])) {
		o.Delimiter = table.Blanks
		delimiter, width = delimiterOf(spreadOut(all[comments:]), o.Delimiter)
	}
	r.Form = "a table with " + delimiterWords(delimiter) + " between its cells"
	if width < 3 {
		r.Form, r.Problem = "text", "it is neither JSON nor a table of three columns or more; if it has an unusual delimiter, add --delimiter"
		return
	}

	all = append(all[:comments], rowsOf(all[comments:], table.Layout{Delimiter: delimiter, Width: width})...)

	// The first row that is as wide as most is the header, or else the first payment. Any before it are titles.
	var row table.Row
	fits := func(line []byte) bool { return row.Split(line, delimiter) == nil && len(row.Cells) == width }
	first := comments + max(0, slices.IndexFunc(all[comments:], func(line []byte) bool {
		return row.Split(line, delimiter) == nil && len(row.Cells) >= width && len(row.Filled()) >= 3
	}))
	_ = row.Split(all[first], delimiter) // the cells before a fault still count
	labels, rows := cellsOf(&row, width), all[first+1:]
	if o.NoHeader || slices.ContainsFunc(labels, isData) {
		labels, rows = make([]string, width), all[first:]
		// R and pandas write the number of each row before it, and no name for that column.
		if first > comments && row.Split(all[first-1], delimiter) == nil && len(row.Filled()) == width-1 && !slices.ContainsFunc(row.Filled(), isData) {
			copy(labels[1:], row.Filled())
			r.guess("its header lacks a name for the first column, so the columns go by number, and the header counts as an invalid line")
		} else if !o.NoHeader {
			r.guess("it has no header, because its first row has a number or a time")
		}
		o.NoHeader = true
		for _, line := range all[:comments] {
			if comment, _ := table.Comment(line); fits(comment) && !slices.ContainsFunc(row.Filled(), isData) {
				labels = cellsOf(&row, width)
			}
		}
		r.Form += " and no header"
	}

	for i, label := range labels[:min(width, mostFields)] {
		f := Field{Name: label, Label: label}
		if o.NoHeader || label == "" || slices.ContainsFunc(labels[:i], func(other string) bool { return strings.EqualFold(other, label) }) {
			f.Name = strconv.Itoa(i + 1)
		}
		r.Fields = append(r.Fields, f)
	}
	r.Records = len(rows)
	for _, line := range spreadOut(rows) {
		if row.Split(line, delimiter) == nil && len(row.Filled()) >= 3 {
			for i := range r.Fields {
				r.Fields[i].Values = append(r.Fields[i].Values, string(table.WholeNumber(row.Value(i))))
			}
		}
	}
}

// mixesBlanks reports whether rows of numbers have both tabs and spaces between them.
func mixesBlanks(rows [][]byte) bool {
	mixed := count(rows, func(row []byte) bool {
		words := strings.Fields(string(row))
		return len(words) > 1+bytes.Count(row, []byte{'\t'}) && count(words, times.IsNumber) == len(words)
	})
	return 2*mixed > len(rows)
}

// rowsOf joins the lines of each row that has a newline in a cell.
func rowsOf(all [][]byte, layout table.Layout) (rows [][]byte) {
	var row table.Row
	isRow := func(line []byte) bool {
		return row.Split(line, layout.Delimiter) == nil && len(row.Cells) == layout.Width
	}
	for rest := append(bytes.Join(all, []byte{'\n'}), '\n'); len(rest) > 0; {
		size := layout.RowLength(rest, isRow, true)
		rows, rest = append(rows, rest[:size-1]), rest[size:]
	}
	return rows
}

func isComment(line []byte) bool {
	_, ok := table.Comment(line)
	return ok
}

func cellsOf(row *table.Row, width int) []string {
	cells := make([]string, width)
	for i := range cells {
		cells[i] = string(row.Cell(i))
	}
	return cells
}

// isData reports whether a cell is a number or a time, which no column's name is.
func isData(cell string) bool {
	parser, _ := times.New(times.Options{})
	_, isTime := parser.Parse([]byte(cell))
	return isTime || times.IsNumber(cell) || len(times.FormatsFor(cell)) > 0 || parser.UnknownZone(cell) != ""
}

// delimiterOf returns the delimiter under which most rows have the same width, of three cells or more, and that width.
// Blanks also part the words of names and times, so they must do much better than another.
func delimiterOf(rows [][]byte, given byte) (delimiter byte, width int) {
	candidates, best := table.Delimiters, 0
	if given != 0 {
		candidates = string(rune(given))
	}
	var row table.Row
	delimiter = candidates[0]
	for _, candidate := range []byte(candidates) {
		byWidth := map[int]int{}
		for _, line := range rows {
			if row.Split(line, candidate) == nil && len(row.Cells) >= 3 {
				byWidth[len(row.Cells)]++
			}
		}
		for _, w := range slices.Sorted(maps.Keys(byWidth)) {
			if n := byWidth[w]; n > best && (candidate != table.Blanks || delimiter == candidate || n > 2*best) || n == best && candidate == delimiter {
				delimiter, width, best = candidate, w, n
			}
		}
	}
	return delimiter, width
}

func delimiterWords(delimiter byte) string {
	switch delimiter {
	case '\t':
		return "tabs"
	case ',':
		return "commas"
	case ';':
		return "semicolons"
	case '|':
		return "pipes"
	}
	return table.DelimiterName(delimiter)
}
