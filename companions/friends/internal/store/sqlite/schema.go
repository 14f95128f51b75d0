package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	"friends/internal/store"
)

// applicationID marks a file as ours. It spells "frnd".
const applicationID = 0x66726e64

// migrations[n] takes the schema from version n to n+1. Add to the list; never edit an entry.
var migrations = []string{`
	CREATE TABLE people (
		id     INTEGER PRIMARY KEY,
		record BLOB NOT NULL
	) STRICT;

	CREATE TABLE visits (
		user INTEGER, bucket INTEGER, ends INTEGER, starts INTEGER, friend INTEGER, lat REAL, lng REAL,
		PRIMARY KEY (bucket, user, ends, starts, friend, lat, lng)
	) STRICT, WITHOUT ROWID;

	CREATE TABLE totals (
		user INTEGER, friend INTEGER, seconds INTEGER NOT NULL,
		PRIMARY KEY (user, friend)
	) STRICT, WITHOUT ROWID;

	CREATE TABLE invalid (
		source TEXT, record BLOB, reason TEXT NOT NULL, detail TEXT NOT NULL,
		PRIMARY KEY (source, record)
	) STRICT;
`, `
	CREATE TABLE erased (user INTEGER PRIMARY KEY) STRICT;
`}

func (s *Store) migrate(ctx context.Context) error {
	if version, err := schemaVersion(ctx, s.db); err != nil || version == len(migrations) {
		return err
	}
	// With a write-ahead log, a load does not hold up a server. The mode stays with the file.
	if _, err := s.db.ExecContext(ctx, `PRAGMA journal_mode = WAL`); err != nil {
		return err
	}
	return s.write(ctx, func(tx *sql.Tx) error {
		version, err := schemaVersion(ctx, tx) // Another process may have got here first.
		if err != nil {
			return err
		}
		for _, migration := range migrations[version:] {
			if _, err := tx.ExecContext(ctx, migration); err != nil {
				return err
			}
		}
		const stamp = `PRAGMA application_id = %d; PRAGMA user_version = %d`
		_, err = tx.ExecContext(ctx, fmt.Sprintf(stamp, applicationID, len(migrations)))
		return err
	})
}

// schemaVersion returns 0 for an empty file, and an error for one that this program must not touch.
func schemaVersion(ctx context.Context, db querier) (int, error) {
	var application, version, objects int
	err := db.QueryRowContext(ctx, `
		SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
		FROM pragma_application_id, pragma_user_version`).Scan(&application, &version, &objects)
	switch {
	case err != nil || objects == 0:
		return 0, err
	case application != applicationID:
		return 0, errors.New("it is another program's database")
	case version > len(migrations):
		return 0, store.ErrNewerSchema
	}
	return version, nil
}
