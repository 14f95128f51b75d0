// Package query is all that a viewer may ask of a run, and the answers that it gets.
// The dashboard, the explain command and the metrics see a run through nothing else.
//
// An answer is plain data with every field exported, so that it can be sent to another process.
// Nobody changes one after it was given, so any goroutine may read it.
package query

import (
	"context"
	"math"

	"paygraph/engine"
)

// A Run answers a viewer's questions. Any goroutine may ask, and no question holds up the input.
type Run interface {
	Present
	Past

	// View waits until the run has changed since the view numbered after, and returns
	// the new one. With after zero it does not wait for a change.
	View(ctx context.Context, listing Listing, after int64) (*View, error)

	// User returns who a user paid and was paid by, in the window of a moment. See [Moment.Target].
	User(ctx context.Context, name string, at Target) (*User, error)

	// Graph returns who paid whom in the window of a moment. If user is not empty, it has
	// only that user, their counterparties, and the payments among all those.
	Graph(ctx context.Context, user string, at Target) (*Graph, error)

	// Trace follows a user's money for 1 to [MaxHops] hops each way, in the window of a moment.
	Trace(ctx context.Context, name string, hops int, at Target) (*Trace, error)

	// Record returns a line that the run has read.
	Record(ctx context.Context, line int64) (*Record, error)

	// Dossier reads all of the history for one user, which takes about as long as the run took to read it.
	// If its lists would be too long, they have what is nearest to a moment.
	Dossier(ctx context.Context, name string, at Target) (*Dossier, error)

	// Detail returns the points of the seconds from one time to a target, which a view's series may have merged.
	Detail(ctx context.Context, from engine.Time, to Target) ([]Point, error)

	// Play controls a replay, and does nothing in any other run.
	Play(Action)
}

// Present is the part of a [Run] that costs nothing, and so is there even in a run that no one views.
type Present interface {
	// Status returns the latest figures of the run and its input.
	Status() *Status
}

// Past is the part of a [Run] that a finished file can answer too.
type Past interface {
	// Moment returns the account of the graph at a target.
	Moment(ctx context.Context, target Target) (*Moment, error)
}

// A Target names a moment: after a line, or at the end of a second, whichever comes first.
type Target struct {
	Line  int64
	Clock engine.Time
	Listing
	Whole bool // the lists of users are to have every user, and a [User] every payment
}

// A Listing says what a moment's lists of users are to be like. The zero value costs least.
type Listing struct {
	Filter  Filter
	ByMoney bool // the users are to be ranked by their money too, which reads every account in the window
}

// LastLine and LastSecond lie beyond any input.
// A target that goes by its line has LastSecond for its clock, and one that goes by its clock may have LastLine.
const (
	LastLine   int64       = math.MaxInt64
	LastSecond engine.Time = 253_402_300_799 // 9999-12-31T23:59:59Z
)

// An Action is what a viewer can do to a replay.
type Action uint8

// The actions.
const (
	Hold   Action = iota // stop applying payments
	Resume               // go on
	Step                 // hold, and let one payment through
	Faster               // double the speed
	Slower               // halve it
)
