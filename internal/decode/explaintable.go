package decode

import (
	"slices"
	"strings"
	"unicode/utf8"

	"paygraph/internal/decode/table"
	"paygraph/internal/decode/times"
	"paygraph/internal/text"
)

// looksLikeData reports whether some cells are enough for a payment, and one of them is a number or a time.
func (d *Decoder) looksLikeData(cells []string) bool {
	return len(cells) >= len(d.names) && slices.ContainsFunc(cells, func(cell string) bool {
		_, isTime := d.times.Parse([]byte(cell))
		return isTime || times.IsNumber(cell)
	})
}

func (d *Decoder) headerDetail(line []byte) string {
	if line[0] == '{' {
		return "this looks like JSON; add --format jsonl"
	}
	row := &d.csv.row
	row.Guess(line, d.options.delimiters())
	if len(row.Cells) == 1 {
		_ = row.Split(line, table.Blanks) // the cells before a fault still count
	}
	lacking := row.Lacks(d.columns)
	var flags []string
	for _, name := range lacking {
		flags = append(flags, d.wanted[d.roles[slices.Index(d.columns, name)]].Flag)
	}
	detail := "no column is named " + strings.Join(lacking, " or ") +
		"; this row has: " + text.List(row.Filled()) + "; "
	switch {
	case !utf8.Valid(line):
		return detail + "it is not UTF-8, so name its encoding with --encoding, such as windows-1252"
	case d.looksLikeData(row.Filled()):
		return detail + "if the table has no header, add --no-header and give " + strings.Join(flags, ", ") +
			" as numbers"
	}
	return detail + "choose with " + strings.Join(flags, ", ")
}

// rereadRow implements [format.reread].
func (d *Decoder) rereadRow(row []byte, v *values) (whyMissing string) {
	layout := d.csv.layout
	if d.options.NoHeader && !d.csv.header.settled() {
		layout, _ = d.numberedLayout(row)
	}
	d.cells(row, &layout, v)
	if f := d.firstMissing(v); f < min(len(d.names), len(layout.Columns)) {
		return d.cellDetail(f, layout.Columns[f])
	}
	return ""
}

// cellDetail says why the row that was just split has no value for a field.
func (d *Decoder) cellDetail(f, column int) string {
	name, row := text.Quote(d.names[f]), &d.csv.row
	if d.options.NoHeader {
		name = "column " + d.names[f]
	}
	switch {
	case len(row.Cell(column)) > 0:
		return name + " is " + string(row.Cell(column)) + ", which stands for a missing value unless it is in quotes"
	case d.options.NoHeader && column >= len(row.Cells):
		cells := text.Count(len(row.Cells), "cell")
		return "there is no " + name + ", only " + cells + "; choose with " + d.wanted[f].Flag + " or --delimiter"
	}
	return name + " is empty"
}
