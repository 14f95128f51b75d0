package cql

import (
	"context"
	"fmt"
	"maps"
	"slices"

	gocql "github.com/apache/cassandra-gocql-driver/v2"
	"golang.org/x/sync/errgroup"

	"friends/internal/rules"
	"friends/internal/store"
)

const (
	usersAtOnce  = 128 // whose statements are in flight together
	rowsPerBatch = 200
)

// These two take the arguments of visitEntry.
const (
	insertVisit = `INSERT INTO visits (user, bucket, ends, starts, friend, lat, lng) VALUES (?, ?, ?, ?, ?, ?, ?)`
	deleteVisit = `DELETE FROM visits
		WHERE user = ? AND bucket = ? AND ends = ? AND starts = ? AND friend = ? AND lat = ? AND lng = ?`
)

// AddMeetings implements store.Meetings. Users are written independently of each other, and all of
// a user's meetings share one update of the totals, so a larger call costs less for each meeting.
func (s *Store) AddMeetings(ctx context.Context, meetings []rules.Meeting) error {
	users := store.UsersIn(meetings)
	erased, err := s.Erased(ctx, users)
	if err != nil {
		return err
	}
	group, groupCtx := newGroup(ctx)
	for user, diary := range store.Diaries(store.MeetingsWithout(meetings, erased)) {
		group.Go(func() error { return s.addDiary(groupCtx, user, diary) })
	}
	if err := group.Wait(); err != nil {
		return err
	}

	// erase.go says why a writer looks again.
	erased, err = s.Erased(ctx, users)
	if err != nil || len(erased) == 0 {
		return err
	}
	diaries := store.Diaries(meetings)
	for user := range erased {
		if err := s.purge(ctx, user, diaries[user]); err != nil {
			return err
		}
	}
	return nil
}

// newGroup returns a group for work on several users.
func newGroup(ctx context.Context) (*errgroup.Group, context.Context) {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(usersAtOnce)
	return group, ctx
}

func (s *Store) addDiary(ctx context.Context, user rules.UserID, diary store.Diary) error {
	for bucket, visits := range diary {
		// Each batch lies in one partition, so a node applies it as one write.
		for chunk := range slices.Chunk(visits, rowsPerBatch) {
			batch := s.session.Batch(gocql.UnloggedBatch)
			for _, v := range chunk {
				batch.Entries = append(batch.Entries, visitEntry(insertVisit, user, bucket, v))
			}
			if err := batch.ExecContext(ctx); err != nil {
				return fmt.Errorf("write visits: %w", err)
			}
		}
	}
	return s.updateTotals(ctx, user, slices.Sorted(maps.Keys(diary)))
}

func visitEntry(statement string, user rules.UserID, bucket store.Bucket, v rules.Visit) gocql.BatchEntry {
	return gocql.BatchEntry{
		Stmt:       statement,
		Args:       []any{user, bucket, v.End, v.Start, v.Friend, v.Place.Lat, v.Place.Lng},
		Idempotent: true,
	}
}

// Visits implements store.Meetings.
func (s *Store) Visits(ctx context.Context, user rules.UserID, during rules.Span) ([]rules.Visit, error) {
	visits, err := scanVisits(ctx, s.session.Query(
		`SELECT friend, starts, ends, lat, lng FROM visits WHERE user = ? AND bucket IN ? AND ends > ?`,
		user, store.Buckets(during), during.Start))
	if err != nil {
		return nil, err
	}
	return store.Cut(visits, during), nil
}

// readBucket returns all of a user's visits in a bucket, and the number of stubs beside them.
func (s *Store) readBucket(ctx context.Context, user rules.UserID, bucket store.Bucket) ([]rules.Visit, int64, error) {
	rows, err := scanVisits(ctx, s.session.Query(
		`SELECT friend, starts, ends, lat, lng FROM visits WHERE user = ? AND bucket = ?`, user, bucket))
	if err != nil {
		return nil, 0, err
	}
	visits := slices.DeleteFunc(rows, func(v rules.Visit) bool { return v.Seconds() == 0 })
	return visits, int64(len(rows) - len(visits)), nil
}

func scanVisits(ctx context.Context, query *gocql.Query) ([]rules.Visit, error) {
	rows := query.IterContext(ctx)
	visits := make([]rules.Visit, 0, rows.NumRows())
	var v rules.Visit
	for rows.Scan((*int64)(&v.Friend), &v.Start, &v.End, &v.Place.Lat, &v.Place.Lng) {
		visits = append(visits, v)
	}
	if err := rows.Close(); err != nil {
		return nil, fmt.Errorf("read visits: %w", err)
	}
	return visits, nil
}
