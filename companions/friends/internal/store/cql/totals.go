package cql

import (
	"context"
	"fmt"
	"slices"

	"friends/internal/rules"
	"friends/internal/store"
)

// A user's totals form a tree: a row for each bucket, above them a row for each year of 52 buckets,
// and one row for all time. A query reads only that root. A writer stores its visits, and then
// recomputes each row above them from the level below.
//
// Writers may race, and one that has lost its Kafka partition may still be at work. They need no
// lock, because each row has a version that only grows. It is the row's write timestamp, so the
// database keeps the greatest, not the latest. Every writer reads a level after writing to it, so
// whichever finishes a level last reads all of it, and writes the row that no other can beat.
//
// A bucket's version is the sum of its seconds, and any other row's is the sum of the versions below it.
// Erasing a friend takes seconds away, so it leaves a stub among the visits, which adds stubWeight.

// stubWeight is more than the seconds that one friend can have in a bucket.
const stubWeight = rules.Week + 1

// A level is a height in the tree.
type level int

const (
	bucketLevel level = iota
	yearLevel
	allTimeLevel
)

const bucketsPerYear = 52

// A partition holds those rows of a level that have one parent. Above the years, that parent is 0.
type partition struct {
	user   rules.UserID
	level  level
	parent int64
}

// A row has the totals of one period: a bucket, a year, or 0 for all time.
type row struct {
	period  int64
	seconds rules.Totals
	version int64
}

func yearOf(bucket store.Bucket) int64 { return rules.FloorDiv(int64(bucket), bucketsPerYear) }

// yearsOf returns the years of some buckets, which must be in order.
func yearsOf(buckets []store.Bucket) []int64 {
	years := make([]int64, len(buckets))
	for i, bucket := range buckets {
		years[i] = yearOf(bucket)
	}
	return slices.Compact(years)
}

// updateTotals recomputes all that lies above some buckets, which must be in order.
func (s *Store) updateTotals(ctx context.Context, user rules.UserID, buckets []store.Bucket) error {
	for _, bucket := range buckets {
		visits, stubs, err := s.readBucket(ctx, user, bucket)
		if err != nil {
			return err
		}
		r := row{period: int64(bucket), seconds: rules.TimeTogether(visits), version: stubs * stubWeight}
		for _, seconds := range r.seconds {
			r.version += seconds
		}
		if err := s.raise(ctx, partition{user, bucketLevel, yearOf(bucket)}, r); err != nil {
			return err
		}
	}
	for _, year := range yearsOf(buckets) {
		if err := s.rollUp(ctx, partition{user, bucketLevel, year}); err != nil {
			return err
		}
	}
	return s.rollUp(ctx, partition{user, yearLevel, 0})
}

// rollUp writes the sum of a partition to its parent row.
func (s *Store) rollUp(ctx context.Context, p partition) error {
	rows, err := s.rows(ctx, p)
	if err != nil {
		return err
	}
	sum := row{period: p.parent, seconds: make(rules.Totals)}
	for _, r := range rows {
		sum.version += r.version
		for friend, seconds := range r.seconds {
			sum.seconds[friend] += seconds
		}
	}
	return s.raise(ctx, partition{p.user, p.level + 1, 0}, sum)
}

// raise writes a row, to no effect if it already has a greater version.
func (s *Store) raise(ctx context.Context, p partition, r row) error {
	if r.version == 0 {
		return nil // Nothing has ever been below it.
	}
	err := s.session.Query(
		`UPDATE totals USING TIMESTAMP ? SET seconds = ? WHERE user = ? AND level = ? AND parent = ? AND period = ?`,
		r.version, r.seconds, p.user, p.level, p.parent, r.period).ExecContext(ctx)
	if err != nil {
		return fmt.Errorf("write totals: %w", err)
	}
	return nil
}

// rows reads a partition.
func (s *Store) rows(ctx context.Context, p partition) ([]row, error) {
	result := s.session.Query(
		`SELECT period, seconds, writetime(seconds) FROM totals WHERE user = ? AND level = ? AND parent = ?`,
		p.user, p.level, p.parent).IterContext(ctx)
	var rows []row
	for {
		var r row
		if !result.Scan(&r.period, &r.seconds, &r.version) {
			break
		}
		rows = append(rows, r)
	}
	if err := result.Close(); err != nil {
		return nil, fmt.Errorf("read totals: %w", err)
	}
	return rows, nil
}

// AllTime implements store.Meetings.
func (s *Store) AllTime(ctx context.Context, user rules.UserID) (rules.Totals, error) {
	rows, err := s.rows(ctx, partition{user, allTimeLevel, 0})
	if err != nil {
		return nil, err
	}
	if len(rows) == 0 {
		return rules.Totals{}, nil
	}
	return rows[0].seconds, nil
}
