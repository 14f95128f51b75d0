package source

import (
	"context"
	"fmt"
	"strconv"

	"baseball/internal/lahman"
	"baseball/internal/spark"
)

// checkRepeats returns how many rows of a typed view repeat another. It fails if two share a key and differ.
//
// If part of the key is absent, rows that look the same may be two games or two stints,
// so none is a repeat. It then fails only if no row is unique, as after a double import.
func checkRepeats(
	ctx context.Context, session *spark.Session, table lahman.Table, absentKey lahman.Columns, view string,
) (int64, error) {
	if len(absentKey) > 0 {
		unique, err := count(ctx, session, "count_if(copies = 1)", copiesQuery(table.Columns, view))
		if err != nil {
			return 0, err
		}
		if unique == 0 {
			return 0, fmt.Errorf("every row is there more than once; import the table anew, or with %s", absentKey)
		}
		return 0, nil
	}

	repeated, err := count(ctx, session, "sum(copies - 1)", copiesQuery(table.Key(), view))
	if err != nil || repeated == 0 {
		return 0, err
	}
	conflict, err := session.Query(ctx, conflictQuery(table, view))
	if err != nil {
		return 0, err
	}
	if len(conflict.Rows) > 0 {
		return 0, conflictError(table, conflict.Rows[0], conflict.Rows[1])
	}
	return repeated, nil
}

// copiesQuery has a row for each set of rows that agree in some columns, with the number of copies in the set.
func copiesQuery(columns lahman.Columns, view string) string {
	return fmt.Sprintf("SELECT count(*) AS copies FROM %s GROUP BY %s", view, columns)
}

// count returns a whole number that is aggregated over the rows of a query.
func count(ctx context.Context, session *spark.Session, aggregate, query string) (int64, error) {
	result, err := session.Query(ctx, fmt.Sprintf("SELECT %s FROM (%s)", aggregate, query))
	if err != nil {
		return 0, err
	}
	return strconv.ParseInt(result.Rows[0][0], 10, 64)
}

// conflictQuery gives two rows that share a key and differ, or none.
func conflictQuery(table lahman.Table, view string) string {
	return fmt.Sprintf(`
		SELECT %[1]s
		FROM (SELECT *, count(*) OVER (PARTITION BY %[2]s) AS variants FROM (SELECT DISTINCT * FROM %[3]s))
		WHERE variants > 1
		ORDER BY %[2]s, %[1]s
		LIMIT 2`,
		table.Columns, table.Key(), view)
}

func conflictError(table lahman.Table, one, other []string) error {
	var key, differences []string
	for i, c := range table.Columns {
		switch {
		case c.Key:
			key = append(key, fmt.Sprintf("%s %.40q", c.Name, one[i]))
		case one[i] != other[i]:
			differences = append(differences, fmt.Sprintf("%s (%.40q and %.40q)", c.Name, one[i], other[i]))
		}
	}
	return fmt.Errorf("two rows have %s, but differ in %s; delete the wrong one", list(key), list(differences))
}
