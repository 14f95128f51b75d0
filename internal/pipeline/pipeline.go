// Package pipeline is the loop that applies a feed to a monitor, and the interfaces of the parts that plug into it.
// A live run, a rewind and the explain command are this one loop with different observers.
//
// One goroutine runs the loop. It owns the monitor, and makes every call of an observer or a section.
package pipeline

import (
	"context"
	"errors"
	"math"
	"time"

	"paygraph/engine"
	"paygraph/internal/batch"
	"paygraph/internal/feed"
	"paygraph/internal/state"
)

// A Source gives the loop its blocks. [feed.Feed] describes the methods.
type Source interface {
	Start(context.Context) <-chan *feed.Block
	Cursor() feed.Cursor
	Release(*feed.Block)
	Unfinished() []*feed.Block
}

// An Observer is told of all that the loop does. It embeds [Base], and has only the methods that it needs.
// An error from any of them ends the run; [Done] does so without failing it.
//
// A step is some rows of a block that are applied at once: all that are left, unless an observer limits them.
//
//	Start
//	for each block: Begin, then Limit and Applied for each step, then End
//	Finish
type Observer interface {
	// Start is called before the first block, with the cursor that it will follow.
	Start(feed.Cursor) error

	// Begin is called when a block has come, before any of its lines is applied.
	Begin(*feed.Block) error

	// Limit returns how many of the rows that are left the next step may take. Zero holds
	// the block back until the loop next wakes, which the observer arranges in Tick.
	Limit(left batch.Rows) int

	// Applied is called after each step. The rows last only for the call.
	Applied(step batch.Rows) error

	// Second is called in the middle of a step when the clock is about to move, if the monitor is watched.
	Second(engine.Second)

	// End is called when all the lines of a block are applied.
	End(*feed.Block) error

	// Tick is called whenever the loop is about to wait. It returns how long the loop may sleep, at most.
	Tick() (time.Duration, error)

	// Finish is called once, however the run ended. Observers finish in the reverse of their order.
	Finish(Ending) error
}

// An Ending is how a run ended.
type Ending uint8

// The endings.
const (
	Complete Ending = iota // the input was read to its end
	Stopped                // by a signal, a key or [Done]
	Failed
)

// Done is the error with which an observer stops a run that has gone as far as it should.
var Done = errors.New("the run is done") //nolint:revive,staticcheck // like io.EOF, it is no failure

// What Limit and Tick return for an observer that does not care.
const (
	NoLimit = math.MaxInt32
	Forever = time.Duration(math.MaxInt64)
)

// Soon is what Tick returns for an observer that polls the wall clock.
const Soon = 100 * time.Millisecond

// A Preparer is a [state.Section] that can shorten its next Save with work that the loop need not wait for.
type Preparer interface {
	// Prepare returns that work, or nil. It is done on another goroutine, and has ended when Save is called.
	// A save that cannot wait is not prepared.
	Prepare() func()
}

// A Syncer is a [state.Section] that counts on bytes that it has written elsewhere.
type Syncer interface {
	// Sync puts those bytes on the disk. Another goroutine calls it between Save and the writing of the state.
	Sync() error
}

// A Drainer is a [state.Section] with work under way, which a later run would have to do again.
type Drainer interface {
	// Drain gives that work a while to end. It is called before the last save of a run.
	Drain()
}

// A Store keeps the newest state.
type Store interface {
	Store(state.State) error
}
