package source

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"baseball/internal/lahman"
	"baseball/internal/spark"
)

// trimQuery trims all cells, adds the absent columns, and drops the rows in which nothing is left.
func trimQuery(table lahman.Table, layout lahman.Layout, view string) string {
	var cells []string
	for _, c := range table.Columns {
		cell := "string(NULL)"
		if layout.Has(c) {
			cell = fmt.Sprintf("nullif(btrim(%s, %s), '')", c.Name, spark.Quote(lahman.Blanks))
		}
		cells = append(cells, cell+" AS "+c.Name)
	}
	return fmt.Sprintf("SELECT * FROM (SELECT %s FROM %s) WHERE coalesce(%s) IS NOT NULL",
		list(cells), view, table.Columns)
}

// typeQuery turns checked text into numbers, and drops incomplete rows.
func typeQuery(table lahman.Table, view string) string {
	var cells []string
	for _, c := range table.Columns {
		if c.Number {
			cells = append(cells, fmt.Sprintf("bigint(replace(substring_index(%s, '.', 1), ',')) AS %[1]s", c.Name))
		} else {
			cells = append(cells, c.Name)
		}
	}
	return fmt.Sprintf("SELECT %s FROM %s WHERE %s", list(cells), view, complete(table))
}

// complete is the condition that a row has all its required cells.
func complete(table lahman.Table) string {
	var conditions []string
	for _, c := range table.Required() {
		conditions = append(conditions, c.Name+" IS NOT NULL")
	}
	return strings.Join(conditions, " AND ")
}

// checkCells counts the rows of a trimmed view, and fails if one has a cell that its column cannot hold.
func checkCells(ctx context.Context, session *spark.Session, table lahman.Table, view string) (Counts, error) {
	rowName := fmt.Sprintf("concat_ws(' in ', %s)", table.Columns[:2])
	aggregates := []string{"count(*)", fmt.Sprintf("count_if(NOT (%s))", complete(table))}
	for _, c := range table.Columns {
		isGood := fmt.Sprintf("%s IS NULL OR %[1]s RLIKE %s", c.Name, spark.Quote(c.Pattern().String()))
		firstBad := fmt.Sprintf("min(IF(%s, NULL, struct(%s AS cell, %s AS name)))", isGood, c.Name, rowName)
		aggregates = append(aggregates, firstBad+".cell", firstBad+".name")
	}
	result, err := session.Query(ctx, fmt.Sprintf("SELECT %s FROM %s", list(aggregates), view))
	if err != nil {
		return Counts{}, err
	}

	answer := result.Rows[0]
	bad := answer[2:] // for each column, a cell and the name of its row
	for i, c := range table.Columns {
		if cell, row := bad[2*i], bad[2*i+1]; cell != "" {
			return Counts{}, fmt.Errorf("the row of %.60s: %w", row, c.BadCell(cell))
		}
	}
	read, err := strconv.ParseInt(answer[0], 10, 64)
	if err != nil {
		return Counts{}, err
	}
	incomplete, err := strconv.ParseInt(answer[1], 10, 64)
	if err != nil {
		return Counts{}, err
	}
	return Counts{Read: read, Incomplete: incomplete}, nil
}

func list(items []string) string { return strings.Join(items, ", ") }
