package table

import (
	"bytes"
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Delimiters are those that a table may have without saying so, in the order in which they are tried.
const Delimiters = delimiters + string(Blanks)

// delimiters are the [Delimiters] other than blanks. With blanks, any sentence would pass for a row.
const delimiters = "\t;,|"

// ParseDelimiter reads the value of --delimiter.
func ParseDelimiter(name string) (byte, error) {
	switch strings.ToLower(name) {
	case "tab", `\t`:
		return '\t', nil
	case "blanks", "space":
		return Blanks, nil
	}
	if len(name) != 1 || name[0] >= utf8.RuneSelf || strings.ContainsAny(name, "\"\r\n") {
		return 0, errors.New("give one ASCII character other than a quote, or tab, or blanks")
	}
	return name[0], nil
}

// DelimiterName is the reverse of [ParseDelimiter].
func DelimiterName(delimiter byte) string {
	switch delimiter {
	case '\t':
		return "tab"
	case Blanks:
		return "blanks"
	}
	return string(rune(delimiter))
}

// Empty reports whether a line has nothing but delimiters, as a spreadsheet saves an empty row.
func Empty(line []byte) bool {
	const filler = Delimiters + `"`
	// The first byte settles nearly every row, and spares TrimLeft from building its set of bytes.
	return len(line) == 0 || strings.IndexByte(filler, line[0]) >= 0 && len(bytes.TrimLeft(line, filler)) == 0
}

// Comment returns the text of a line that starts with # or %, and reports whether it does.
func Comment(line []byte) ([]byte, bool) {
	text := bytes.TrimLeft(line, "#%")
	return bytes.TrimLeft(text, " "), len(text) < len(line)
}

// Guess splits a line of an unknown table at the candidate that gives most cells, and returns that delimiter.
func (r *Row) Guess(line []byte, candidates string) byte {
	best, most := candidates[0], 0
	for _, delimiter := range []byte(candidates) {
		if delimiter == Blanks && len(candidates) > 1 {
			continue
		}
		_ = r.Split(line, delimiter) // the cells before a fault still count
		if len(r.Cells) > most {
			best, most = delimiter, len(r.Cells)
		}
	}
	_ = r.Split(line, best)
	return best
}

// A Layout is what a header row says.
type Layout struct {
	Delimiter byte
	Columns   []int // where each of the wanted names is
	Width     int
}

// Header reports whether a row is a header with a cell for each of the names, and returns its layout.
// It tries each candidate delimiter. Letter case does not matter, and a name may be a column's number, from 1.
func (r *Row) Header(row []byte, names []string, candidates string) (Layout, bool) {
	for _, delimiter := range []byte(candidates) {
		if r.Split(row, delimiter) != nil {
			continue
		}
		if columns, ok := r.columnsOf(names); ok {
			return Layout{Delimiter: delimiter, Columns: columns, Width: len(r.Cells)}, true
		}
	}
	return Layout{}, false
}

// columnsOf returns the column of each name, and reports whether the row has them all.
// A name that no cell has may be a column's number.
func (r *Row) columnsOf(names []string) (columns []int, ok bool) {
	for _, name := range names {
		columns = append(columns, r.Find(name))
	}
	if slices.Max(columns) < 0 {
		return nil, false // numbers alone would fit any row
	}
	for i, name := range names {
		if columns[i] >= 0 {
			continue
		}
		number, err := strconv.Atoi(name)
		if err != nil || number < 1 || number > len(r.Cells) {
			return nil, false
		}
		columns[i] = number - 1
	}
	return columns, true
}

// Find returns the first cell that has a name in any letter case, or -1.
func (r *Row) Find(name string) int {
	return slices.IndexFunc(r.Cells, func(cell []byte) bool {
		return strings.EqualFold(string(bytes.TrimSpace(cell)), name)
	})
}

// Lacks returns those of the names that no cell has.
func (r *Row) Lacks(names []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return r.Find(name) >= 0 })
}

// SplitBy is [Row.Split] for a row of a known table. Between tabs, two quotes that are text can look like the
// ends of one cell. So they are taken for text if the row is too short otherwise, and has the right number of tabs.
func (r *Row) SplitBy(row []byte, l *Layout) error {
	err := r.Split(row, l.Delimiter)
	if l.Delimiter == '\t' && len(r.Cells) < l.Width && bytes.Count(row, []byte{'\t'}) == l.Width-1 {
		r.splitPlain(row, '\t')
	}
	return err
}

// Overflows reports whether the row has text beyond the header's last column,
// so that its cells cannot be told apart.
func (r *Row) Overflows(l *Layout) bool {
	for i := l.Width; i < len(r.Cells); i++ {
		if len(r.Cell(i)) > 0 {
			return true
		}
	}
	return false
}

// HasUnnamedLast reports whether the row has one cell more than the header, and its quotes show that no delimiter in a
// text has made that one: no two cells in succession are bare. Etherscan writes such rows.
func (r *Row) HasUnnamedLast(l *Layout) bool {
	if len(r.Cells)-1 != l.Width {
		return false
	}
	afterBare := false
	for i := range r.Cells {
		isBare := len(r.Cell(i)) > 0 && !slices.Contains(r.enclosed, i)
		if isBare && afterBare {
			return false
		}
		afterBare = isBare
	}
	return slices.Contains(r.enclosed, 0) && slices.Contains(r.enclosed, l.Width)
}
