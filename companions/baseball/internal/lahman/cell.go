package lahman

import (
	"fmt"
	"regexp"
	"strings"
)

// Blanks are the characters that are trimmed from both ends of a cell.
const Blanks = " \t\r\n\u00a0"

// These patterns mean the same in Go and in Spark.
var (
	// A number is whole, with up to nine digits. It may have what spreadsheets and
	// decimal columns add, as in 1,281 and 12.00, but not 1.000, which may be a thousand.
	number = regexp.MustCompile(`\A(\d{1,9}|[1-9]\d{0,2}(,\d{3}){1,2})(\.(0{1,2}|0{4,}))?\z`)

	// Text has no control character. One would keep an ID from matching
	// its other rows, and would act on the terminal that shows a report.
	text = regexp.MustCompile(`\A\P{Cc}*\z`)
)

// Pattern matches each trimmed cell that the column can hold, other than an empty one.
func (c Column) Pattern() *regexp.Regexp {
	if c.Number {
		return number
	}
	return text
}

// Check returns an error if a cell is not empty, and the column cannot hold it.
func (c Column) Check(cell string) error {
	cell = strings.Trim(cell, Blanks)
	if cell != "" && !c.Pattern().MatchString(cell) {
		return c.BadCell(cell)
	}
	return nil
}

// BadCell returns the error for a cell that does not match the column's pattern.
func (c Column) BadCell(cell string) error {
	if c.Number {
		return fmt.Errorf("%s is %.40q, which is not a whole number from 0 to 999,999,999", c.Name, cell)
	}
	return fmt.Errorf("%s is %.40q, which has a control character", c.Name, cell)
}
