// Package source brings Lahman's tables into Spark. The packages below it are the kinds of source;
// this one checks their rows and gives their cells a type, so that the reports see the same views from each.
package source

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"baseball/internal/lahman"
	"baseball/internal/spark"
)

// A Source holds all of [lahman.Tables].
type Source interface {
	// Layout says which of a table's columns the source has.
	Layout(table lahman.Table) lahman.Layout
	// Define makes a view that has those columns under their names, each as the text that is stored.
	Define(ctx context.Context, session *spark.Session, table lahman.Table, view string) error
	// Explain adds to an error of Spark's what it means for this source.
	Explain(err error) error
}

// Counts says what became of a table's rows.
type Counts struct {
	Read       int64
	Incomplete int64          // left out, because a required cell is empty
	Repeated   int64          // left out, because another row is the same
	AbsentKey  lahman.Columns // of the key, which the source lacks; without them, no row counts as repeated
}

// Read has Spark read a table, once, and defines a view of its name. There, text is trimmed,
// numbers are BIGINT, an empty cell is NULL, and no row is incomplete or repeated.
func Read(ctx context.Context, session *spark.Session, from Source, table lahman.Table) (Counts, error) {
	stored := table.Name + "_stored"
	trimmed := table.Name + "_trimmed"
	typed := table.Name + "_typed"
	layout := from.Layout(table)

	if err := from.Define(ctx, session, table, stored); err != nil {
		return Counts{}, from.Explain(err)
	}
	if err := session.Snapshot(ctx, trimmed, trimQuery(table, layout, stored)); err != nil {
		return Counts{}, err
	}
	counts, err := checkCells(ctx, session, table, trimmed) // the first query, and so the one that reads
	if err != nil {
		return Counts{}, from.Explain(err)
	}
	if counts.Read == 0 {
		return Counts{}, errors.New("the table has no rows")
	}
	if counts.Read == counts.Incomplete {
		return Counts{}, fmt.Errorf("every row lacks one of %s", table.Required())
	}
	if err := session.View(ctx, typed, typeQuery(table, trimmed)); err != nil {
		return Counts{}, err
	}

	counts.AbsentKey = slices.DeleteFunc(table.Key(), layout.Has)
	counts.Repeated, err = checkRepeats(ctx, session, table, counts.AbsentKey, typed)
	if err != nil {
		return Counts{}, err
	}
	rows := "SELECT * FROM " + typed
	if counts.Repeated > 0 { // else each report would pay for a grouping that drops nothing
		rows = "SELECT DISTINCT * FROM " + typed
	}
	return counts, session.View(ctx, table.Name, rows)
}
