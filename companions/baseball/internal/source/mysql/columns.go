package mysql

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"baseball/internal/source/folder"
)

// A column is one of a CSV file, with what is known of its cells.
type column struct {
	name    string
	hasText bool // some cell would not come back from an INT as it is
	width   int  // of the longest cell, in characters
}

func columnsOf(ctx context.Context, file *folder.File) ([]column, error) {
	columns := make([]column, len(file.Header))
	for i, name := range file.Header {
		columns[i].name = cmp.Or(name, "column"+strconv.Itoa(i+1))
	}
	err := file.EachRow(ctx, func(cells []string) error {
		for i, cell := range cells {
			if err := folder.CheckEncoding(columns[i].name, cell); err != nil {
				return err
			}
			columns[i].observe(cell)
		}
		return nil
	})
	return columns, err
}

func (c *column) observe(cell string) {
	c.width = max(c.width, utf8.RuneCountInString(cell))
	if !c.hasText && cell != "" {
		n, err := strconv.ParseInt(cell, 10, 32)
		c.hasText = err != nil || strconv.FormatInt(n, 10) != cell
	}
}

// sqlType returns a type that keeps every cell as it is.
func (c column) sqlType() string {
	switch {
	case c.width > 255:
		return "LONGTEXT"
	case c.hasText || c.width == 0:
		return "VARCHAR(255)"
	default:
		return "INT"
	}
}

func createStatement(table string, columns []column) string {
	definitions := make([]string, len(columns))
	for i, c := range columns {
		definitions[i] = quote(c.name) + " " + c.sqlType()
	}
	return fmt.Sprintf("CREATE TABLE %s (%s) CHARACTER SET utf8mb4", table, strings.Join(definitions, ", "))
}
