// Package ingest takes input to where it belongs. The meetings of friends go to the store, invalid ones
// and those of unknown users go aside, and the rest go nowhere. A load and a processor both use it.
package ingest

import (
	"context"
	"fmt"
	"iter"
	"maps"
	"slices"

	"friends/internal/rules"
	"friends/internal/store"
)

// An Outcome says what became of the records of a batch. Each is in exactly one field.
type Outcome struct {
	Accepted   int
	NotFriends int
	Erased     int // dropped because they name an erased user
	SetAside   []Reject
}

// A Sink takes batches. Writing one again is harmless, and is the way to finish one that failed.
type Sink interface {
	Write(ctx context.Context, b Batch) (Outcome, error)
}

// DeadLetters keeps invalid records for a person to look at.
type DeadLetters interface {
	SetAside(ctx context.Context, rejects []Reject) error
	// OfUnknownUsers yields the meetings that were set aside as rules.UnknownUser, up to size at a time.
	OfUnknownUsers(ctx context.Context, size int) iter.Seq2[[]Entry, error]
	// Discard removes some of those, if it can.
	Discard(ctx context.Context, entries []Entry) error
}

// An Ingester is the Sink that writes to the stores.
type Ingester struct {
	People      store.People
	Meetings    store.Meetings
	DeadLetters DeadLetters
}

// Write implements Sink.
func (in Ingester) Write(ctx context.Context, b Batch) (Outcome, error) {
	users := b.users()
	// The people come first, so that a user who is erased between the two reads is not taken for unknown.
	people, err := in.People.People(ctx, users)
	if err != nil {
		return Outcome{}, err
	}
	erased, err := in.erased(ctx, users)
	if err != nil {
		return Outcome{}, err
	}

	var outcome Outcome
	for _, r := range b.Rejects {
		if erased.HasAny(r.Users...) {
			outcome.Erased++
		} else {
			outcome.SetAside = append(outcome.SetAside, r)
		}
	}
	var meetings []rules.Meeting
	for _, e := range b.Entries {
		unknown, anyUnknown := people.UnknownIn(e.Meeting)
		switch {
		case erased.HasAny(e.User1, e.User2):
			// The store leaves it out, and removes any part of it that a crashed writer left.
			meetings = append(meetings, e.Meeting)
			outcome.Erased++
		case anyUnknown:
			outcome.SetAside = append(outcome.SetAside, rejectUnknown(e, unknown))
		case people.AreFriends(e.User1, e.User2):
			meetings = append(meetings, e.Meeting)
			outcome.Accepted++
		default:
			outcome.NotFriends++
		}
	}

	if err := in.Meetings.AddMeetings(ctx, meetings); err != nil {
		return Outcome{}, err
	}
	// The rejects go last, so that a store's outage does not repeat them with every try.
	if err := in.DeadLetters.SetAside(ctx, outcome.SetAside); err != nil {
		return Outcome{}, err
	}
	return outcome, nil
}

// erased returns those of some users whom either store has erased. Redis may have been emptied, and a
// store of meetings that is being rebuilt has not heard of any erasure, so that one is told.
func (in Ingester) erased(ctx context.Context, users []rules.UserID) (store.Users, error) {
	ofPeople, err := in.People.Erased(ctx, users)
	if err != nil {
		return nil, err
	}
	erased, err := in.Meetings.Erased(ctx, users)
	if err != nil {
		return nil, err
	}
	maps.DeleteFunc(ofPeople, func(id rules.UserID, _ bool) bool { return erased[id] })
	if len(ofPeople) == 0 {
		return erased, nil
	}
	if err := in.Meetings.Erase(ctx, slices.Collect(maps.Keys(ofPeople))); err != nil {
		return nil, err
	}
	maps.Copy(erased, ofPeople)
	return erased, nil
}

func rejectUnknown(e Entry, user rules.UserID) Reject {
	return Reject{
		Origin:  e.Origin,
		Invalid: rules.Invalid{Reason: rules.UnknownUser, Detail: fmt.Sprintf("user %d is not among the people", user)},
		Users:   []rules.UserID{e.User1, e.User2},
	}
}
