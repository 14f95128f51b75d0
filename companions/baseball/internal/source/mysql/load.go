package mysql

import (
	"context"
	"crypto/rand"
	"database/sql"
	"fmt"
	"slices"
	"strings"
	"time"

	"baseball/internal/lahman"
	"baseball/internal/source/folder"
)

const rowsPerInsert = 1000

// A Loader fills a database. It writes tables under other names,
// and [Loader.Commit] puts them all in place with one statement.
type Loader struct {
	address  Address
	db       *sql.DB
	existing []string // the database's tables at the start
	suffix   string   // sets this load's tables apart from those of any other
	renames  []string
	scratch  []string // tables to drop at the end
}

// NewLoader creates the database if need be. Without replace, it
// refuses one that has any of Lahman's tables. The caller must close it.
func NewLoader(ctx context.Context, address Address, replace bool) (*Loader, error) {
	if err := createDatabase(ctx, address); err != nil {
		return nil, address.explain(err)
	}
	db, err := address.open(address.database)
	if err != nil {
		return nil, address.explain(err)
	}
	l := &Loader{address: address, db: db, suffix: strings.ToLower(rand.Text()[:8])}
	if err := l.findExisting(ctx, replace); err != nil {
		l.Close()
		return nil, address.explain(err)
	}
	return l, nil
}

func (l *Loader) findExisting(ctx context.Context, replace bool) error {
	names, err := queryStrings(ctx, l.db, "SHOW TABLES")
	if err != nil {
		return err
	}
	for _, table := range lahman.Tables {
		if name, ok := spelling(names, table); ok && !replace {
			return fmt.Errorf("the table %s exists; --replace overwrites it", name)
		}
	}
	l.existing = names
	return nil
}

func createDatabase(ctx context.Context, address Address) error {
	server, err := address.open("")
	if err != nil {
		return err
	}
	defer server.Close() //nolint:errcheck // the statement has had its answer
	_, err = server.ExecContext(ctx, "CREATE DATABASE IF NOT EXISTS "+quote(address.database))
	return err
}

// Add copies all columns of a table's file, and returns the number of rows.
func (l *Loader) Add(ctx context.Context, table lahman.Table, file *folder.File) (int64, error) {
	columns, err := columnsOf(ctx, file)
	if err != nil {
		return 0, err
	}
	fresh := quote(table.Name + "_new_" + l.suffix)
	if name, ok := spelling(l.existing, table); ok {
		old := quote(table.Name + "_old_" + l.suffix)
		l.renames = append(l.renames, quote(name)+" TO "+old)
		l.scratch = append(l.scratch, old)
	}
	l.renames = append(l.renames, fresh+" TO "+quote(table.Name))
	l.scratch = append(l.scratch, fresh)

	if err := l.exec(ctx, createStatement(fresh, columns)); err != nil {
		return 0, err
	}
	return l.insert(ctx, fresh, file)
}

func (l *Loader) insert(ctx context.Context, table string, file *folder.File) (rows int64, err error) {
	width := len(file.Header)
	placeholders := "(" + strings.Repeat("?,", width-1) + "?)"
	var values []any
	flush := func() error {
		if len(values) == 0 {
			return nil
		}
		batch := values
		values = values[:0]
		all := slices.Repeat([]string{placeholders}, len(batch)/width)
		return l.exec(ctx, "INSERT INTO "+table+" VALUES "+strings.Join(all, ","), batch...)
	}
	err = file.EachRow(ctx, func(cells []string) error {
		for _, cell := range cells {
			values = append(values, sql.NullString{String: cell, Valid: cell != ""})
		}
		rows++
		if rows%rowsPerInsert == 0 {
			return flush()
		}
		return nil
	})
	if err != nil {
		return 0, err
	}
	return rows, flush()
}

// Commit puts the added tables in place, all or none.
func (l *Loader) Commit(ctx context.Context) error {
	return l.exec(ctx, "RENAME TABLE "+strings.Join(l.renames, ", "))
}

// Close drops the tables that were replaced or, without a commit, those that were added.
func (l *Loader) Close() {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	if len(l.scratch) > 0 {
		_ = l.exec(ctx, "DROP TABLE IF EXISTS "+strings.Join(l.scratch, ", ")) // what stays is in nobody's way
	}
	_ = l.db.Close()
}

func (l *Loader) exec(ctx context.Context, statement string, args ...any) error {
	_, err := l.db.ExecContext(ctx, statement, args...)
	return l.address.explain(err)
}
