package inspect

import (
	"bytes"
	"maps"
	"slices"
	"strings"

	"paygraph/internal/decode/table"
	"paygraph/internal/decode/times"
)

// chooseDelimiter returns the delimiter and the width of some rows.
// It proposes a delimiter only where a run would find the wrong one.
func (r *Report) chooseDelimiter(rows [][]byte) table.Layout {
	o := &r.Proposal.Decode
	layout := layoutOf(rows, o.Delimiter)
	if o.Delimiter == 0 && layout.Delimiter == '\t' && mixesBlanks(rows) {
		o.Delimiter = table.Blanks
		return layoutOf(rows, o.Delimiter)
	}
	return layout
}

// layoutOf returns the delimiter under which most rows have the same width, and that width.
// If a delimiter is given, it tries no other.
func layoutOf(rows [][]byte, given byte) table.Layout {
	candidates := table.Delimiters
	if given != 0 {
		candidates = string(rune(given))
	}
	best := table.Layout{Delimiter: candidates[0]}
	most := 0
	for _, delimiter := range []byte(candidates) {
		width, n := commonestWidth(rows, delimiter)
		toBeat := most
		if delimiter == table.Blanks {
			toBeat *= 2 // blanks also part the words of names and times, so they must do much better
		}
		if n > toBeat {
			best = table.Layout{Delimiter: delimiter, Width: width}
			most = n
		}
	}
	return best
}

// commonestWidth returns the width that most rows have under a delimiter, and how many have it.
// It leaves out rows that are too narrow for a payment. A tie goes to the greater width.
func commonestWidth(rows [][]byte, delimiter byte) (width, n int) {
	var row table.Row
	byWidth := map[int]int{}
	for _, line := range rows {
		if row.Split(line, delimiter) == nil && len(row.Cells) >= leastCells {
			byWidth[len(row.Cells)]++
		}
	}
	for _, w := range slices.Sorted(maps.Keys(byWidth)) {
		if byWidth[w] >= n {
			width, n = w, byWidth[w]
		}
	}
	return width, n
}

// mixesBlanks reports whether most rows are numbers with both tabs and spaces between them.
func mixesBlanks(rows [][]byte) bool {
	mixed := count(rows, func(row []byte) bool {
		words := strings.Fields(string(row))
		return len(words) > 1+bytes.Count(row, []byte{'\t'}) && count(words, times.IsNumber) == len(words)
	})
	return 2*mixed > len(rows)
}

var delimiterWords = map[byte]string{'\t': "tabs", ',': "commas", ';': "semicolons", '|': "pipes"}
