package sqlite

import (
	"context"
	"database/sql"

	"friends/internal/rules"
	"friends/internal/store"
)

const selectVisits = `SELECT friend, starts, ends, lat, lng FROM visits WHERE bucket = ? AND user = ?`

// AddMeetings implements store.Meetings. The visits and the totals change in one transaction.
func (s *Store) AddMeetings(ctx context.Context, meetings []rules.Meeting) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		erased, err := erasedAmong(ctx, tx, store.UsersIn(meetings))
		if err != nil {
			return err
		}
		w, err := newDiaryWriter(ctx, tx)
		if err != nil {
			return err
		}
		for user, diary := range store.Diaries(store.MeetingsWithout(meetings, erased)) {
			for bucket, visits := range diary {
				if err := w.add(ctx, user, bucket, visits); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

// A diaryWriter holds the prepared statements of one transaction.
type diaryWriter struct {
	selectVisits, insertVisit, addToTotal *sql.Stmt
}

func newDiaryWriter(ctx context.Context, tx *sql.Tx) (w diaryWriter, err error) {
	w.selectVisits, err = tx.PrepareContext(ctx, selectVisits)
	if err != nil {
		return w, err
	}
	w.insertVisit, err = tx.PrepareContext(ctx, `
		INSERT OR IGNORE INTO visits (user, bucket, friend, starts, ends, lat, lng) VALUES (?, ?, ?, ?, ?, ?, ?)`)
	if err != nil {
		return w, err
	}
	w.addToTotal, err = tx.PrepareContext(ctx, `
		INSERT INTO totals (user, friend, seconds) VALUES (?, ?, ?)
		ON CONFLICT DO UPDATE SET seconds = seconds + excluded.seconds`)
	return w, err
}

// add stores visits, and raises the totals by as much as the visits add to their bucket.
func (w diaryWriter) add(ctx context.Context, user rules.UserID, bucket store.Bucket, visits []rules.Visit) error {
	known, err := scanVisits(w.selectVisits.QueryContext(ctx, bucket, user))
	if err != nil {
		return err
	}
	for _, v := range visits {
		_, err := w.insertVisit.ExecContext(ctx, user, bucket, v.Friend, v.Start, v.End, v.Place.Lat, v.Place.Lng)
		if err != nil {
			return err
		}
	}
	before := rules.TimeTogether(known)
	for friend, seconds := range rules.TimeTogether(append(known, visits...)) {
		if gain := seconds - before[friend]; gain > 0 {
			if _, err := w.addToTotal.ExecContext(ctx, user, friend, gain); err != nil {
				return err
			}
		}
	}
	return nil
}

// Visits implements store.Meetings.
func (s *Store) Visits(ctx context.Context, user rules.UserID, during rules.Span) ([]rules.Visit, error) {
	var visits []rules.Visit
	for _, bucket := range store.Buckets(during) {
		found, err := scanVisits(s.db.QueryContext(ctx, selectVisits+` AND ends > ?`, bucket, user, during.Start))
		if err != nil {
			return nil, err
		}
		visits = append(visits, found...)
	}
	return store.Cut(visits, during), nil
}

func scanVisits(rows *sql.Rows, err error) ([]rules.Visit, error) {
	if err != nil {
		return nil, err
	}
	var visits []rules.Visit
	err = eachRow(rows, func() error {
		var v rules.Visit
		err := rows.Scan(&v.Friend, &v.Start, &v.End, &v.Place.Lat, &v.Place.Lng)
		visits = append(visits, v)
		return err
	})
	return visits, err
}

// AllTime implements store.Meetings.
func (s *Store) AllTime(ctx context.Context, user rules.UserID) (rules.Totals, error) {
	rows, err := s.db.QueryContext(ctx, `SELECT friend, seconds FROM totals WHERE user = ?`, user)
	if err != nil {
		return nil, err
	}
	totals := make(rules.Totals)
	err = eachRow(rows, func() error {
		var friend rules.UserID
		var seconds int64
		err := rows.Scan(&friend, &seconds)
		totals[friend] = seconds
		return err
	})
	return totals, err
}

// HasMeetings reports whether the file holds any meeting.
func (s *Store) HasMeetings(ctx context.Context) (bool, error) {
	var found bool
	err := s.db.QueryRowContext(ctx, `SELECT EXISTS (SELECT 1 FROM visits)`).Scan(&found)
	return found, err
}
