package sqlite

import (
	"context"
	"database/sql"
	"errors"

	"friends/internal/jsonl"
	"friends/internal/rules"
	"friends/internal/store"
	"friends/internal/wire"
)

// Erase implements store.Eraser, for the people, the meetings and the invalid lines at once.
// The deleted bytes stay in the file until Compact.
func (s *Store) Erase(ctx context.Context, users []rules.UserID) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		for _, statement := range []string{
			`INSERT OR IGNORE INTO erased (user) SELECT value FROM json_each(?1)`,
			`DELETE FROM people WHERE id IN ` + inList,
			`DELETE FROM visits WHERE user IN ` + inList + ` OR friend IN ` + inList,
			`DELETE FROM totals WHERE user IN ` + inList + ` OR friend IN ` + inList,
		} {
			if _, err := tx.ExecContext(ctx, statement, idList(users)); err != nil {
				return err
			}
		}
		if err := unlist(ctx, tx, users); err != nil {
			return err
		}
		return deleteInvalid(ctx, tx, users)
	})
}

// unlist takes some users off everyone's list of friends.
func unlist(ctx context.Context, tx *sql.Tx, users []rules.UserID) error {
	changes := make(map[int64][]byte)
	err := eachRecord(ctx, tx, `SELECT id, record FROM people`, func(id int64, record []byte) {
		if record, changed := wire.Unlist(record, users); changed {
			changes[id] = record
		}
	})
	if err != nil {
		return err
	}
	for id, record := range changes {
		if _, err := tx.ExecContext(ctx, `UPDATE people SET record = ? WHERE id = ?`, record, id); err != nil {
			return err
		}
	}
	return nil
}

// deleteInvalid deletes the invalid lines that name any of some users.
func deleteInvalid(ctx context.Context, tx *sql.Tx, users []rules.UserID) error {
	erased := store.UsersOf(users)
	var matches []int64
	err := eachRecord(ctx, tx, `SELECT rowid, record FROM invalid`, func(row int64, record []byte) {
		if erased.HasAny(jsonl.UsersIn(record)...) {
			matches = append(matches, row)
		}
	})
	if err != nil {
		return err
	}
	for _, row := range matches {
		if _, err := tx.ExecContext(ctx, `DELETE FROM invalid WHERE rowid = ?`, row); err != nil {
			return err
		}
	}
	return nil
}

// eachRecord runs a query whose columns are a key and a record.
func eachRecord(ctx context.Context, tx *sql.Tx, query string, visit func(key int64, record []byte)) error {
	rows, err := tx.QueryContext(ctx, query)
	if err != nil {
		return err
	}
	return eachRow(rows, func() error {
		var key int64
		var record []byte
		if err := rows.Scan(&key, &record); err != nil {
			return err
		}
		visit(key, record)
		return nil
	})
}

// Compact writes the file anew and empties its log, so that neither holds anything that was deleted.
func (s *Store) Compact(ctx context.Context) error {
	if _, err := s.db.ExecContext(ctx, `VACUUM`); err != nil {
		return err
	}
	var busy bool
	var pages, moved int
	if err := s.db.QueryRowContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`).Scan(&busy, &pages, &moved); err != nil {
		return err
	}
	if busy {
		return errors.New("another program is in the middle of reading the file")
	}
	return nil
}

// Erased implements store.Eraser.
func (s *Store) Erased(ctx context.Context, users []rules.UserID) (store.Users, error) {
	return erasedAmong(ctx, s.db, users)
}

func erasedAmong(ctx context.Context, db querier, users []rules.UserID) (store.Users, error) {
	ids, err := selectIDs(ctx, db, `SELECT user FROM erased WHERE user IN `+inList, idList(users))
	if err != nil {
		return nil, err
	}
	return store.UsersOf(ids), nil
}
