package cql

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	gocql "github.com/apache/cassandra-gocql-driver/v2"

	"friends/internal/rules"
	"friends/internal/store"
)

// Erasing takes no lock either. An eraser lists the user in the table "erased", and then looks for their
// meetings. A writer stores its meetings, and then looks at that list. So at least one of the two sees
// what the other wrote, and removes the meetings. If the writer dies first, its replay does.

const (
	// idsPerQuery is the most that ScyllaDB allows after IN, by default.
	idsPerQuery = 100
	// tombstoneLead dates each deletion ahead, so that it also hides what a writer with a fast clock wrote.
	// Nothing that is deleted is ever wanted again.
	tombstoneLead = 24 * time.Hour
)

// Erase implements store.Eraser.
func (s *Store) Erase(ctx context.Context, users []rules.UserID) error {
	for _, user := range users {
		if err := s.session.Query(`INSERT INTO erased (list, user) VALUES (0, ?)`, user).ExecContext(ctx); err != nil {
			return fmt.Errorf("list user %d as erased: %w", user, err)
		}
		if err := s.purge(ctx, user, nil); err != nil {
			return err
		}
	}
	return nil
}

// Erased implements store.Eraser.
func (s *Store) Erased(ctx context.Context, users []rules.UserID) (store.Users, error) {
	erased := make(store.Users)
	for chunk := range slices.Chunk(users, idsPerQuery) {
		rows := s.session.Query(`SELECT user FROM erased WHERE list = 0 AND user IN ?`, chunk).IterContext(ctx)
		var user int64
		for rows.Scan(&user) {
			erased[rules.UserID(user)] = true
		}
		if err := rows.Close(); err != nil {
			return nil, fmt.Errorf("read the erased users: %w", err)
		}
	}
	return erased, nil
}

// purge removes the meetings of an erased user: those that their totals count, and those in a diary,
// which may be stored in part. Their own totals go last, so that a second try finds what the first left.
func (s *Store) purge(ctx context.Context, user rules.UserID, diary store.Diary) error {
	met, err := s.whoWasMetWhen(ctx, user)
	if err != nil {
		return err
	}
	for bucket, visits := range diary {
		for _, v := range visits {
			met[v.Friend] = append(met[v.Friend], bucket)
		}
	}

	var all []store.Bucket
	group, groupCtx := newGroup(ctx)
	for friend, buckets := range met {
		buckets = sortedSet(buckets)
		all = append(all, buckets...)
		group.Go(func() error { return s.forget(groupCtx, friend, user, buckets) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return s.deleteOwnRows(ctx, user, sortedSet(all))
}

// whoWasMetWhen reads from a user's totals the buckets in which they met each friend.
func (s *Store) whoWasMetWhen(ctx context.Context, user rules.UserID) (map[rules.UserID][]store.Bucket, error) {
	years, err := s.rows(ctx, partition{user, yearLevel, 0})
	if err != nil {
		return nil, err
	}
	met := make(map[rules.UserID][]store.Bucket)
	for _, year := range years {
		buckets, err := s.rows(ctx, partition{user, bucketLevel, year.period})
		if err != nil {
			return nil, err
		}
		for _, bucket := range buckets {
			for friend := range bucket.seconds {
				met[friend] = append(met[friend], store.Bucket(bucket.period))
			}
		}
	}
	return met, nil
}

// forget takes an erased friend out of some of a user's buckets, and out of the totals above them.
func (s *Store) forget(ctx context.Context, user, erased rules.UserID, buckets []store.Bucket) error {
	for _, bucket := range buckets {
		visits, _, err := s.readBucket(ctx, user, bucket)
		if err != nil {
			return err
		}
		visits = slices.DeleteFunc(visits, func(v rules.Visit) bool { return v.Friend != erased })
		for chunk := range slices.Chunk(visits, rowsPerBatch) {
			if err := s.replaceWithStub(ctx, user, bucket, chunk); err != nil {
				return err
			}
		}
	}
	return s.updateTotals(ctx, user, buckets)
}

// replaceWithStub deletes visits with one friend and adds a stub, in one write. totals.go says why.
// A stub is a row of no length at the start of its bucket. A random number for its friend makes it unique.
func (s *Store) replaceWithStub(
	ctx context.Context, user rules.UserID, bucket store.Bucket, visits []rules.Visit,
) error {
	start := bucket.Span().Start
	stub := rules.Visit{Friend: rules.UserID(rand.Int64()), Span: rules.Span{Start: start, End: start}}

	batch := s.session.Batch(gocql.UnloggedBatch).WithTimestamp(tombstoneTime())
	batch.Entries = append(batch.Entries, visitEntry(insertVisit, user, bucket, stub))
	for _, v := range visits {
		batch.Entries = append(batch.Entries, visitEntry(deleteVisit, user, bucket, v))
	}
	if err := batch.ExecContext(ctx); err != nil {
		return fmt.Errorf("delete visits: %w", err)
	}
	return nil
}

// deleteOwnRows deletes a user's visits in some buckets, which must be in order, and all totals above them.
func (s *Store) deleteOwnRows(ctx context.Context, user rules.UserID, buckets []store.Bucket) error {
	for _, bucket := range buckets {
		if err := s.delete(ctx, `DELETE FROM visits WHERE user = ? AND bucket = ?`, user, bucket); err != nil {
			return err
		}
	}
	const deleteTotals = `DELETE FROM totals WHERE user = ? AND level = ? AND parent = ?`
	for _, year := range yearsOf(buckets) {
		if err := s.delete(ctx, deleteTotals, user, bucketLevel, year); err != nil {
			return err
		}
	}
	if err := s.delete(ctx, deleteTotals, user, allTimeLevel, 0); err != nil {
		return err
	}
	return s.delete(ctx, deleteTotals, user, yearLevel, 0)
}

func (s *Store) delete(ctx context.Context, statement string, key ...any) error {
	if err := s.session.Query(statement, key...).WithTimestamp(tombstoneTime()).ExecContext(ctx); err != nil {
		return fmt.Errorf("delete an erased user's rows: %w", err)
	}
	return nil
}

func tombstoneTime() int64 { return time.Now().Add(tombstoneLead).UnixMicro() }

func sortedSet(buckets []store.Bucket) []store.Bucket {
	slices.Sort(buckets)
	return slices.Compact(buckets)
}
