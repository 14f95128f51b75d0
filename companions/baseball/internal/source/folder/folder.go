// Package folder is the source that a folder of Lahman's CSV files makes.
package folder

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"baseball/internal/lahman"
	"baseball/internal/spark"
)

// A Folder has a well-formed file for each table. Spark must find it under the same path.
type Folder struct {
	files map[string]*File // by the name of the table
}

// Open finds the files and reads each to its end. Spark's parser passes over faults such
// as an unclosed quote, and cannot say on which line it met the others.
func Open(ctx context.Context, dir string) (*Folder, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(dir)
	if err != nil && sqlScript.MatchString(dir) {
		return nil, scriptError(dir)
	}
	if err != nil {
		return nil, err
	}
	if script, ok := scriptInstead(entries); ok {
		return nil, scriptError(filepath.Join(dir, script))
	}
	f := &Folder{files: map[string]*File{}}
	for _, table := range lahman.Tables {
		name, err := find(entries, table)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", dir, err)
		}
		file, err := openFile(ctx, filepath.Join(dir, name), table)
		if err != nil {
			return nil, err
		}
		f.files[table.Name] = file
	}
	return f, nil
}

func find(entries []os.DirEntry, table lahman.Table) (string, error) {
	var found []string
	for _, entry := range entries {
		if strings.EqualFold(strings.TrimSuffix(entry.Name(), ".gz"), table.Name+".csv") {
			found = append(found, entry.Name())
		}
	}
	switch len(found) {
	case 0:
		return "", fmt.Errorf("the table %s is missing: there is no %[1]s.csv or %[1]s.csv.gz", table.Name)
	case 1:
		return found[0], nil
	default:
		return "", fmt.Errorf("%s both hold the table %s; keep one", strings.Join(found[:2], " and "), table.Name)
	}
}

// File returns the file of one of [lahman.Tables].
func (f *Folder) File(table lahman.Table) *File { return f.files[table.Name] }

// Layout says where the file of a table has its columns.
func (f *Folder) Layout(table lahman.Table) lahman.Layout { return f.File(table).layout }

// wildcard matches what Spark would take for a pattern in a path.
var wildcard = regexp.MustCompile(`[\\*?\[\]{}]`)

// Define makes a view of a table's file. Lines end at LF, and a CR is trimmed with the
// last cell: left to itself, Spark would expect every line to end as the first one does.
func (f *Folder) Define(ctx context.Context, session *spark.Session, table lahman.Table, view string) error {
	file := f.File(table)
	fields := make([]string, len(file.Header))
	for i := range fields {
		fields[i] = fmt.Sprintf("unused%d STRING", i)
	}
	for name, at := range file.layout {
		fields[at] = name + " STRING"
	}
	path := "file:" + wildcard.ReplaceAllString(file.path, `\$0`)
	return session.Exec(ctx, fmt.Sprintf(`
		CREATE TEMPORARY VIEW %s (%s) USING csv
		OPTIONS (path %s, sep %s, encoding %s,
			header true, multiLine true, lineSep '\n', escape '"', ignoreLeadingWhiteSpace true)`,
		view, strings.Join(fields, ", "),
		spark.Quote(path), spark.Quote(string(file.separator)), spark.Quote(file.encoding)))
}

// Explain tells a user whose Spark runs elsewhere why it misses a file that is here.
func (f *Folder) Explain(err error) error {
	if strings.Contains(err.Error(), "PATH_NOT_FOUND") || strings.Contains(err.Error(), "FILE_NOT_EXIST") {
		return fmt.Errorf("the Spark server and its workers must have the folder under the same path: %w", err)
	}
	return err
}
