// Package query answers for a user, by reading what the rules need from the stores. It keeps
// nothing between calls, so no answer is ever stale.
package query

import (
	"context"
	"errors"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"friends/internal/rules"
	"friends/internal/store"
)

// ErrUnknownUser means that the user asked about is not among the people.
var ErrUnknownUser = errors.New("unknown user")

// An Asker joins the rules to the stores.
type Asker struct {
	Rules    rules.Rules
	People   store.People
	Meetings store.Meetings
}

// Ask returns a user's answers at a moment. It reads that user's view, and those of at most two friends.
func (a Asker) Ask(ctx context.Context, user rules.UserID, at time.Time) (rules.Answers, error) {
	week := rules.WeekBefore(at)
	people, err := a.People.People(ctx, []rules.UserID{user})
	if err != nil {
		return rules.Answers{}, err
	}
	if _, known := people[user]; !known {
		return rules.Answers{}, ErrUnknownUser
	}
	view, err := a.view(ctx, people[user], week)
	if err != nil {
		return rules.Answers{}, err
	}
	favourites := make(map[rules.UserID]rules.View)
	for _, id := range view.Favourites() {
		favourites[id], err = a.view(ctx, view.People[id], week)
		if err != nil {
			return rules.Answers{}, err
		}
	}
	return a.Rules.Answer(view, favourites), nil
}

func (a Asker) view(ctx context.Context, user rules.Person, week rules.Span) (rules.View, error) {
	v := rules.View{User: user.ID}
	reads, readsCtx := errgroup.WithContext(ctx)
	reads.Go(func() (err error) {
		v.Week, err = a.Meetings.Visits(readsCtx, user.ID, week)
		return err
	})
	reads.Go(func() (err error) {
		v.AllTime, err = a.Meetings.AllTime(readsCtx, user.ID)
		return err
	})
	if err := reads.Wait(); err != nil {
		return rules.View{}, err
	}
	people, err := a.contenders(ctx, user, v)
	if err != nil {
		return rules.View{}, err
	}
	people[user.ID] = user
	v.People = people
	return v, nil
}

// contenders reads the friends whom an answer could name: those met in the week, and the leaders of
// all time. They are usually few of the user's friends, and each record holds a whole list of its own.
func (a Asker) contenders(ctx context.Context, user rules.Person, v rules.View) (rules.People, error) {
	var most int64
	for _, id := range user.Friends {
		most = max(most, v.AllTime[id])
	}
	leads := func(id rules.UserID) bool { return most > 0 && v.AllTime[id] == most }
	week := rules.TimeTogether(v.Week)
	var ids []rules.UserID
	for _, id := range user.Friends {
		if week[id] > 0 || leads(id) {
			ids = append(ids, id)
		}
	}
	people, err := a.People.People(ctx, ids)
	if err != nil {
		return nil, err
	}
	for _, id := range ids {
		// If a leader no longer lists the user, any other friend may be next.
		if leads(id) && !slices.Contains(people[id].Friends, user.ID) {
			return a.People.People(ctx, user.Friends)
		}
	}
	return people, nil
}

// Ping returns an error unless both stores can be read.
func (a Asker) Ping(ctx context.Context) error {
	if err := a.People.Ping(ctx); err != nil {
		return err
	}
	return a.Meetings.Ping(ctx)
}
