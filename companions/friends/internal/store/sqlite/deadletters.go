package sqlite

import (
	"context"
	"database/sql"
	"iter"

	"friends/internal/ingest"
	"friends/internal/jsonl"
	"friends/internal/rules"
)

// SetAside implements ingest.DeadLetters, in the table "invalid". Loading a file again repeats no row.
func (s *Store) SetAside(ctx context.Context, rejects []ingest.Reject) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		put, err := tx.PrepareContext(ctx, `REPLACE INTO invalid (source, record, reason, detail) VALUES (?, ?, ?, ?)`)
		if err != nil {
			return err
		}
		for _, r := range rejects {
			if _, err := put.ExecContext(ctx, r.Source, r.Record, string(r.Reason), r.Detail); err != nil {
				return err
			}
		}
		return nil
	})
}

// OfUnknownUsers implements ingest.DeadLetters.
func (s *Store) OfUnknownUsers(ctx context.Context, size int) iter.Seq2[[]ingest.Entry, error] {
	return func(yield func([]ingest.Entry, error) bool) {
		var after int64
		for {
			entries, last, err := s.pageOfUnknownUsers(ctx, after, size)
			if err != nil {
				yield(nil, err)
				return
			}
			if last == after || !yield(entries, nil) {
				return
			}
			after = last
		}
	}
}

// pageOfUnknownUsers reads the rows that follow one, and returns the last that it has read.
func (s *Store) pageOfUnknownUsers(ctx context.Context, after int64, size int) ([]ingest.Entry, int64, error) {
	rows, err := s.db.QueryContext(ctx,
		`SELECT rowid, source, record FROM invalid WHERE rowid > ? AND reason = ? ORDER BY rowid LIMIT ?`,
		after, string(rules.UnknownUser), size)
	if err != nil {
		return nil, 0, err
	}
	var entries []ingest.Entry
	last := after
	err = eachRow(rows, func() error {
		var origin ingest.Origin
		if err := rows.Scan(&last, &origin.Source, &origin.Record); err != nil {
			return err
		}
		if meeting, invalid := jsonl.ParseMeeting(origin.Record); invalid == nil {
			entries = append(entries, ingest.Entry{Origin: origin, Meeting: meeting})
		}
		return nil
	})
	return entries, last, err
}

// Discard implements ingest.DeadLetters.
func (s *Store) Discard(ctx context.Context, entries []ingest.Entry) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		remove, err := tx.PrepareContext(ctx, `DELETE FROM invalid WHERE source = ? AND record = ?`)
		if err != nil {
			return err
		}
		for _, e := range entries {
			if _, err := remove.ExecContext(ctx, e.Source, e.Record); err != nil {
				return err
			}
		}
		return nil
	})
}
