// Package report holds the rules, as Spark SQL over the views that package source defines.
//
// Each query in files/ is a report: its name is that of the CSV file, and its columns are the
// header. The statements in terms/ define what reports share, such as ERA and a player's group.
package report

import (
	"context"
	"embed"
	"fmt"
	"io/fs"
	"path"
	"strconv"
	"strings"

	"baseball/internal/spark"
)

//go:embed terms files left-out.sql
var rules embed.FS

// A Report is one CSV file, and the query that gives its rows.
type Report struct {
	Name  string // such as rankings.csv
	query string
}

// All returns the reports, by name.
func All() []Report {
	var reports []Report
	for _, file := range filesIn("files") {
		name := strings.TrimSuffix(path.Base(file), ".sql") + ".csv"
		reports = append(reports, Report{Name: name, query: read(file)})
	}
	return reports
}

// DefineTerms defines what the reports share. The terms of a file may use those of files before it in the alphabet.
func DefineTerms(ctx context.Context, session *spark.Session) error {
	for _, file := range filesIn("terms") {
		for statement := range strings.SplitSeq(strings.TrimSpace(read(file)), ";\n") {
			if err := session.Exec(ctx, statement); err != nil {
				return fmt.Errorf("%s: %w", file, err)
			}
		}
	}
	return nil
}

// Compute returns the report's file, and the number of rows below its header.
func (r Report) Compute(ctx context.Context, session *spark.Session) (file []byte, rows int, err error) {
	result, err := session.Query(ctx, r.query)
	if err != nil {
		return nil, 0, err
	}
	return encodeCSV(result), len(result.Rows), nil
}

// A Count is how many there are of something.
type Count struct {
	What string
	N    int64
}

// LeftOut counts what the source has and the rules cannot use. It omits counts of 0.
func LeftOut(ctx context.Context, session *spark.Session) ([]Count, error) {
	result, err := session.Query(ctx, read("left-out.sql"))
	if err != nil {
		return nil, err
	}
	var counts []Count
	for _, row := range result.Rows {
		n, err := strconv.ParseInt(row[1], 10, 64)
		if err != nil {
			return nil, err
		}
		if n > 0 {
			counts = append(counts, Count{What: row[0], N: n})
		}
	}
	return counts, nil
}

func filesIn(dir string) []string { return must(fs.Glob(rules, dir+"/*.sql")) }
func read(file string) string     { return string(must(rules.ReadFile(file))) }

// must is for reading embedded files, which fails only if this package misspells a name.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
