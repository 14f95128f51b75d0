// Package analysis says what an analysis is: a part of a monitor that learns something from the lines which the graph
// has judged. Each has a package under this one. The list that a run uses is in internal/cli/run/parts.go.
package analysis

import (
	"slices"

	"paygraph/engine"
	"paygraph/internal/batch"
	"paygraph/internal/query"
	"paygraph/internal/state"
)

// An Analysis sees every line once, in order, after the graph. What it knows must depend only on those lines,
// and not on how they were cut into batches. Then a rewind, a resume and the live run agree.
type Analysis interface {
	state.Section

	// Observe takes the next rows. Each has its outcome, and the stats are as the last of them left the graph.
	// The graph itself may be further on, in another goroutine, so nothing here may read it or the later rows.
	Observe(rows batch.Rows, graph *engine.Stats)

	// Count fills in the analysis's part of the figures. It is called often, and must cost next to nothing.
	Count(*query.Figures)

	// Describe fills in its part of a moment, which already has its figures and the graph's lists.
	Describe(m *query.Moment, open *Second)

	// Blank returns an analysis that is set up like this one, and has seen nothing. Any goroutine may call it.
	Blank() Analysis

	// Checkpoint returns a copy that never changes. It is small, since it leaves out what one window of lines rebuilds.
	Checkpoint() Analysis

	// Seek takes over all that a checkpoint of this kind of analysis knows, and keeps what that left out.
	// It keeps its own options too, since the checkpoint may be from before they changed.
	Seek(checkpoint Analysis)
}

// A Watcher is an analysis that needs the graph's account of each second. That costs time, so the graph keeps one only
// if the monitor has a watcher.
type Watcher interface {
	// EndSecond is called when the clock is about to move. Every analysis has seen all the lines before.
	EndSecond(*Second)
}

// A Screener is an analysis that keeps some payments from the graph.
type Screener interface {
	// Screen gives those among some rows another outcome, before the graph sees them under a clock.
	// A payment that is later than that clock comes alone.
	Screen(rows batch.Rows, clock engine.Time)

	// Agrees reports whether it has let the same payments into the window as when a checkpoint of it was taken.
	// A verdict may depend on earlier ones, so reading a window again does not always give those.
	Agrees(checkpoint Analysis) bool
}

// A Slow analysis takes longer than the graph. The monitor then lets the graph run ahead where it can.
type Slow interface {
	IsSlow()
}

// A Rebuilder is an analysis that can spare itself work on the lines before a checkpoint.
type Rebuilder interface {
	// Rebuild says that until the next Seek, only what a checkpoint leaves out matters.
	Rebuild()
}

// A Follower is an analysis whose checkpoint holds the graph's clock or its median.
type Follower interface {
	// Follow is called after Seek if the graph was rebuilt under other rules. Its median may then be another, and its
	// clock earlier, if a wrong date had run away with that.
	Follow(graph *engine.Stats)
}

// A Second is what happened while the clock showed one time, or has happened so far.
type Second struct {
	engine.Second
	CameLeaders, ExpiredLeaders [4]engine.Leader // see [engine.Graph.Leaders]
	Figures                     query.Figures    // at its end
}

// Newest is the newest entries of a list, oldest first. Entries are added at the end and cut at the front, and never
// changed, so a [Newest.Copy] costs nothing.
type Newest[Entry any] []Entry

// Add adds an entry, and drops the oldest if there would be more than so many.
func (n *Newest[Entry]) Add(entry Entry, most int) {
	*n = append((*n)[max(0, len(*n)+1-most):], entry)
}

// Copy returns a list that is independent of this one.
func (n Newest[Entry]) Copy() Newest[Entry] { return slices.Clip(n) }

// NewestFirst returns the entries in a new slice, or nil if there are none.
func (n Newest[Entry]) NewestFirst() []Entry {
	entries := append([]Entry(nil), n...)
	slices.Reverse(entries)
	return entries
}
