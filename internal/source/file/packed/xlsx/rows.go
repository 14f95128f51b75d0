package xlsx

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"paygraph/internal/text"
)

// The size of a sheet, as the format limits it.
const (
	maxRows    = 1 << 20
	maxColumns = 1 << 14
)

// A rowReader gives the values in each row of a sheet.
type rowReader struct {
	book         *workbook
	sheet        sheet
	decimalComma bool

	stream *stream
	number int      // of the last row, from 1
	cells  []string // of that row, up to the last that has a value
}

// next reads the next row that the sheet stores, which may be after some that it leaves out.
// After the last it returns [io.EOF].
func (r *rowReader) next() error {
	found, err := r.readRow()
	if err != nil {
		return fmt.Errorf("%w, near row %d of %s", damaged(err), max(r.number, 1), text.Quote(r.sheet.name))
	}
	if !found {
		return io.EOF
	}
	return nil
}

func (r *rowReader) readRow() (found bool, err error) {
	if r.stream == nil {
		r.stream, err = openStream(r.sheet.part)
		if err != nil {
			return false, err
		}
	}
	row, found, err := r.stream.next("row", "sheetData")
	if err != nil {
		return false, err
	}
	if !found {
		return false, r.stream.finish()
	}
	stated, _ := strconv.Atoi(attribute(row, "r")) // a row need not state its number
	r.number = max(stated, r.number+1)
	if stated > maxRows {
		return false, errors.New("no sheet has so many rows")
	}
	return true, r.readCells()
}

func (r *rowReader) readCells() error {
	r.cells = r.cells[:0]
	for column := 0; ; column++ {
		cell, found, err := r.stream.next("c", "row")
		if !found {
			return err
		}
		column = max(column, columnOf(attribute(cell, "r")))
		if column >= maxColumns {
			return errors.New("no sheet has so many columns")
		}
		value, err := r.readCell(cell)
		if err != nil {
			return err
		}
		if value != "" {
			r.cells = append(r.cells, make([]string, column-len(r.cells))...)
			r.cells = append(r.cells, value)
		}
	}
}

func attribute(element xml.StartElement, name string) string {
	for _, a := range element.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

// columnOf returns the column of a reference such as AB12, from zero. It is -1 if there is none.
func columnOf(reference string) int {
	n := 0
	for _, c := range []byte(reference) {
		if c < 'A' || c > 'Z' || n > maxColumns {
			break
		}
		n = n*26 + int(c-'A') + 1
	}
	return n - 1
}

// readCell returns the value of the cell that has just begun. That of a formula is its last result.
func (r *rowReader) readCell(cell xml.StartElement) (string, error) {
	stored, err := r.stream.value("c")
	if err != nil || stored == "" {
		return "", err
	}
	switch attribute(cell, "t") {
	case "s":
		return r.book.strings.at(strings.TrimSpace(stored))
	case "e": // such as #REF!
		return "", nil
	case "b":
		return strconv.FormatBool(stored != "0"), nil
	case "", "n":
		style, _ := strconv.Atoi(attribute(cell, "s")) // without one it has the first
		return r.numberText(strings.TrimSpace(stored), style), nil
	}
	return stored, nil
}

// numberText returns a number as it was typed, or the date that its style makes of it.
func (r *rowReader) numberText(stored string, style int) string {
	const exactDigits = 15 // a spreadsheet has no more, and stores 19.99 as 19.989999999999998
	number, err := strconv.ParseFloat(stored, 64)
	if err != nil {
		return stored
	}
	if style >= 0 && style < len(r.book.isDate) && r.book.isDate[style] {
		if date, ok := r.book.dateText(number); ok {
			return date
		}
	}
	// A larger number stays as it is stored: with all its digits, or with the exponent that shows it to be rounded.
	if math.Abs(number) < math.Pow10(exactDigits) {
		rounded := strconv.FormatFloat(number, 'e', exactDigits-1, 64)
		number, _ = strconv.ParseFloat(rounded, 64)
		stored = strconv.FormatFloat(number, 'f', -1, 64)
	}
	if r.decimalComma {
		return strings.Replace(stored, ".", ",", 1)
	}
	return stored
}
