// Package store says what the rest of the program needs of a database. The packages below it are
// the back ends, and storetest is the conformance test that all of them pass.
//
// Every store is safe for concurrent use. A failed read is an error, never an empty result.
package store

import (
	"context"
	"errors"
	"iter"

	"friends/internal/rules"
)

// People holds who lists whom, and their places.
type People interface {
	// PutPeople replaces the records of these persons. It leaves out erased users, from lists of friends too.
	PutPeople(ctx context.Context, people []rules.Person) error
	// People returns the persons with these ids, leaving out the unknown.
	People(ctx context.Context, ids []rules.UserID) (rules.People, error)
	// IDs yields the id of every person, some at a time, in no order. An id may come twice.
	IDs(ctx context.Context) iter.Seq2[[]rules.UserID, error]
	// Ping returns an error if the store cannot be read.
	Ping(ctx context.Context) error
	Eraser
}

// Meetings holds the meetings, and each user's totals over all of them.
type Meetings interface {
	// AddMeetings stores valid meetings, except those of erased users. What is stored depends only on
	// the set of all meetings added: not on their order, on repeats, or on who else is adding or
	// erasing. After an error some may be stored in part, and adding them again completes them.
	AddMeetings(ctx context.Context, meetings []rules.Meeting) error
	// Visits returns a user's meetings, cut to a span, in no order. One meeting may come in several pieces.
	Visits(ctx context.Context, user rules.UserID, during rules.Span) ([]rules.Visit, error)
	// AllTime returns the time that a user spent with each other user, at a cost that does not grow with history.
	AllTime(ctx context.Context, user rules.UserID) (rules.Totals, error)
	// Ping returns an error if the store cannot be read.
	Ping(ctx context.Context) error
	Eraser
}

// An Eraser can forget users for good.
type Eraser interface {
	// Erase removes all that names these users, and keeps only a list of their ids, so that no later
	// write brings them back. After an error, erasing them again completes it.
	Erase(ctx context.Context, users []rules.UserID) error
	// Erased returns those of some users who have been erased.
	Erased(ctx context.Context, users []rules.UserID) (Users, error)
}

// ErrNewerSchema means that a later version of the program has migrated the store.
var ErrNewerSchema = errors.New("its schema is newer than this program: upgrade friends")
