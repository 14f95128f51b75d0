package sqlite

import (
	"context"
	"database/sql"
	"iter"
	"math"

	"friends/internal/rules"
	"friends/internal/store"
	"friends/internal/wire"
)

const idsPerPage = 1000

// PutPeople implements store.People.
func (s *Store) PutPeople(ctx context.Context, people []rules.Person) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		erased, err := erasedAmong(ctx, tx, store.Named(people))
		if err != nil {
			return err
		}
		put, err := tx.PrepareContext(ctx, `REPLACE INTO people (id, record) VALUES (?, ?)`)
		if err != nil {
			return err
		}
		for _, p := range store.PeopleWithout(people, erased) {
			if _, err := put.ExecContext(ctx, p.ID, wire.EncodePerson(p)); err != nil {
				return err
			}
		}
		return nil
	})
}

// People implements store.People.
func (s *Store) People(ctx context.Context, ids []rules.UserID) (rules.People, error) {
	rows, err := s.db.QueryContext(ctx, `SELECT id, record FROM people WHERE id IN `+inList, idList(ids))
	if err != nil {
		return nil, err
	}
	people := make(rules.People, len(ids))
	err = eachRow(rows, func() error {
		var id rules.UserID
		var record []byte
		if err := rows.Scan(&id, &record); err != nil {
			return err
		}
		person, err := wire.DecodePerson(id, record)
		people[id] = person
		return err
	})
	return people, err
}

// IDs implements store.People.
func (s *Store) IDs(ctx context.Context) iter.Seq2[[]rules.UserID, error] {
	return func(yield func([]rules.UserID, error) bool) {
		const page = `SELECT id FROM people WHERE id >= ? ORDER BY id LIMIT ?`
		from := rules.UserID(math.MinInt64)
		for {
			// The row after the page is where the next one begins.
			ids, err := selectIDs(ctx, s.db, page, from, idsPerPage+1)
			if err != nil || len(ids) <= idsPerPage {
				yield(ids, err)
				return
			}
			from = ids[idsPerPage]
			if !yield(ids[:idsPerPage], nil) {
				return
			}
		}
	}
}
