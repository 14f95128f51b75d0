// Package table reads the rows of CSV and its kin, by RFC 4180 and as people type them.
//
// It does not use encoding/csv, in which one stray quote swallows the lines after it.
package table

import (
	"bytes"
	"errors"
	"math"
	"regexp"
	"slices"
	"strconv"
)

// Blanks is the delimiter that stands for any run of spaces and tabs.
const Blanks = ' '

// The reasons for which a row cannot be split.
var (
	ErrOpenQuote  = errors.New("open quote")
	ErrStrayQuote = errors.New("stray quote")
)

// A Row holds the cells of one row. They last until the next Split, and may share its text's memory.
type Row struct {
	Cells    [][]byte
	enclosed []int // the cells that were in quotes
	unquoted []byte
}

// Split cuts a row into cells. A quote that RFC 4180 does not allow is text, unless it leaves in doubt
// where the cells end. Between tabs there is no doubt: a quote that does not enclose its cell is always text.
func (r *Row) Split(row []byte, delimiter byte) error {
	if delimiter == Blanks {
		row = bytes.Trim(row, " \t")
	}
	if bytes.IndexByte(row, '"') < 0 {
		r.splitPlain(row, delimiter)
		return nil
	}
	r.Cells = r.Cells[:0]
	r.enclosed = r.enclosed[:0]
	r.unquoted = r.unquoted[:0]
	var seen quotesSeen
	for more := true; more; {
		cell, end, err := r.cell(row, delimiter, &seen)
		if err != nil {
			return err
		}
		r.Cells = append(r.Cells, cell)
		row, more = afterDelimiter(row[end:], delimiter)
	}
	return nil
}

// splitPlain takes every quote for text.
func (r *Row) splitPlain(row []byte, delimiter byte) {
	r.Cells, r.enclosed = r.Cells[:0], r.enclosed[:0]
	for more := true; more; {
		end := cellEnd(row, delimiter)
		r.Cells = append(r.Cells, row[:end])
		row, more = afterDelimiter(row[end:], delimiter)
	}
}

// cellEnd returns where the first delimiter is, or the length of the text.
func cellEnd(text []byte, delimiter byte) int {
	end := 0
	for end < len(text) && text[end] != delimiter && (delimiter != Blanks || text[end] != '\t') {
		end++
	}
	return end
}

// afterDelimiter passes over the delimiter that a text starts with, and reports whether there was one.
func afterDelimiter(text []byte, delimiter byte) (rest []byte, found bool) {
	switch {
	case len(text) == 0:
		return nil, false
	case delimiter == Blanks:
		return bytes.TrimLeft(text, " \t"), true
	}
	return text[1:], true
}

// Cell returns cell i without the spaces around it, or nil if the row is too short.
func (r *Row) Cell(i int) []byte {
	if i >= len(r.Cells) {
		return nil
	}
	return bytes.TrimSpace(r.Cells[i])
}

// Value is [Row.Cell], but returns nil for a word such as NULL, which databases and data frames write
// for a missing value. In quotes, such a word is text.
func (r *Row) Value(i int) []byte {
	cell := r.Cell(i)
	switch string(cell) {
	case `\N`, "NULL", "null", "NA", "N/A", "#N/A", "<NA>", "NaN", "nan":
		if !slices.Contains(r.enclosed, i) {
			return nil
		}
	}
	return cell
}

// Filled returns the cells that are not empty.
func (r *Row) Filled() (cells []string) {
	for i := range r.Cells {
		if cell := r.Cell(i); len(cell) > 0 {
			cells = append(cells, string(cell))
		}
	}
	return cells
}

// WholeNumber undoes what a data frame does to numeric ids: it turns 2.0 into 2, and 1e+05 into 100000.
// It leaves any other text alone.
func WholeNumber(value []byte) []byte {
	hasExponent := len(value) >= len("1e+05") && value[len(value)-3] == '+'
	if hasExponent && roundNumber.Match(value) {
		f, _ := strconv.ParseFloat(string(value), 64) // the pattern has checked it
		if f < 1e15 && f == math.Trunc(f) {
			return strconv.AppendFloat(nil, f, 'f', 0, 64)
		}
	}
	if len(value) < len("0.0") || value[len(value)-1] != '0' {
		return value
	}
	whole, isDecimal := bytes.CutSuffix(bytes.TrimRight(value, "0"), []byte("."))
	digits := bytes.TrimPrefix(whole, []byte("-"))
	isNumber := len(digits) > 0 && len(bytes.TrimLeft(digits, "0123456789")) == 0
	leadingZero := len(digits) > 1 && digits[0] == '0'
	if !isDecimal || !isNumber || leadingZero {
		return value
	}
	return whole
}

// roundNumber matches how R writes a number such as 100000.
var roundNumber = regexp.MustCompile(`^[1-9](\.\d{1,9})?e\+[01]\d$`)
