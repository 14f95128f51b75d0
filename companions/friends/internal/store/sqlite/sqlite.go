// Package sqlite is the embedded store: people, meetings and invalid lines in one file.
// Several processes may use the file at once.
package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"

	_ "modernc.org/sqlite" // the driver
)

// A Store is an open file. It is both a store.People and a store.Meetings.
type Store struct {
	db *sql.DB
}

// Create opens a store, and makes it first if need be. Only its owner may read a new one.
func Create(ctx context.Context, path string) (*Store, error) {
	f, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o600)
	if err == nil {
		err = f.Close()
	}
	if err != nil && !errors.Is(err, os.ErrExist) {
		return nil, err
	}
	return Open(ctx, path)
}

// Open opens a store that exists, and brings its schema up to date.
func Open(ctx context.Context, path string) (*Store, error) {
	if _, err := os.Stat(path); err != nil {
		return nil, err
	}
	// Transactions take the write lock at once, since one that waits until its first write may be refused it.
	db, err := sql.Open("sqlite", "file:"+url.PathEscape(filepath.ToSlash(path))+
		"?_txlock=immediate&_pragma=busy_timeout(60000)&_pragma=cache_size(-32768)")
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(8)
	db.SetMaxIdleConns(8)
	s := &Store{db}
	if err := s.migrate(ctx); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", path, err), db.Close())
	}
	return s, nil
}

// Close closes the file.
func (s *Store) Close() error { return s.db.Close() }

// Ping returns an error if the file cannot be read.
func (s *Store) Ping(ctx context.Context) error {
	_, err := schemaVersion(ctx, s.db)
	return err
}

// write runs f in a transaction, and commits unless f fails.
func (s *Store) write(ctx context.Context, f func(*sql.Tx) error) error {
	tx, err := s.db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	if err := f(tx); err != nil {
		_ = tx.Rollback() // f's error is the one to report.
		return err
	}
	return tx.Commit()
}
