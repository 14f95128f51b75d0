// Package history brings back any past moment of a run exactly, by reading about one window of
// the input again. The input is the history: no past graph is stored, apart from the one that a
// resumed run starts with.
package history

import (
	"hash/crc32"
	"sync"

	"paygraph/engine"
	"paygraph/internal/feed"
	"paygraph/internal/monitor"
	"paygraph/internal/pipeline"
	"paygraph/internal/state"
)

// Limits bound a history's memory.
type Limits struct {
	Spacing     int64 // the least input between two checkpoints, in bytes
	Checkpoints int   // how many there may be before they are thinned out
	Recent      int64 // how much of the newest input is kept in memory, for a pipe or a truncated file
}

// UnviewedLimits are for a run that no one views.
// Its checkpoints are for its state, so that a later run can be rewound.
var UnviewedLimits = Limits{Spacing: 1 << 20, Checkpoints: storedCheckpoints}

// DefaultLimits come to some 45 MB, of which a file that is merely caught up on uses 20.
var DefaultLimits = Limits{Spacing: 1 << 20, Checkpoints: 256, Recent: 32 << 20}

// A History is the observer that takes checkpoints. Other goroutines may ask it about the past meanwhile.
type History struct {
	pipeline.Base
	monitor *monitor.Monitor
	feed    feed.Feed
	limits  Limits
	eras    Eras // nil in a run that has no state, and so only one era
	era     int
	resumed state.State  // what the monitor was restored from; nil in a first run
	bytes   int64        // of input so far
	spacing int64        // between old checkpoints
	rotated *engine.Time // the clock at the last rotation, until the second pinned checkpoint is taken
	newFile bool         // one has begun since the last checkpoint
	inputs  int

	mu          sync.Mutex // guards changes to checkpoints
	checkpoints checkpoints
}

// New returns the history of a monitor and its feed. To answer questions, the monitor must be watched.
func New(m *monitor.Monitor, f feed.Feed, limits Limits) *History {
	return &History{monitor: m, feed: f, limits: limits, spacing: limits.Spacing, inputs: 1}
}

// Open takes the first checkpoint, once the feed is open. If the run has resumed, it did so from a state.
func (h *History) Open(resumed state.State) {
	h.feed.KeepRecent(h.limits.Recent)
	if h.limits != UnviewedLimits { // its graph may be large, and only a rewind needs it
		h.resumed = resumed
	}
	first := h.checkpointAt(h.feed.Cursor())
	first.first = true
	first.opensEra = h.era > 0 && h.checkpoints.last(func(c *checkpoint) bool { return c.era == h.era }) < 0
	h.checkpoints = append(h.checkpoints, first)
}

func (h *History) checkpointAt(cursor feed.Cursor) checkpoint {
	return checkpoint{Checkpoint: h.monitor.Checkpoint(), cursor: cursor, bytes: h.bytes, era: h.era}
}

// Begin notes the line after the last checkpoint.
func (h *History) Begin(b *feed.Block) error {
	if last := &h.checkpoints[len(h.checkpoints)-1]; last.isFollowedBy(b) && !b.Last {
		h.mu.Lock()
		defer h.mu.Unlock()
		last.next = sumOfFirst(b)
	}
	return nil
}

// isFollowedBy reports whether a block begins with the line after the checkpoint.
func (c *checkpoint) isFollowedBy(b *feed.Block) bool {
	return b.Len() > 0 && b.First == c.Figures.Lines()+1
}

func sumOfFirst(b *feed.Block) uint32 { return crc32.ChecksumIEEE(b.Written(0)) }

// End takes a checkpoint, if the last is far enough back.
func (h *History) End(b *feed.Block) error {
	// A sorted feed keeps no text, and a table may have little, so a line counts as a short one of JSON at least.
	const shortLine = 64
	h.bytes += int64(max(len(b.Text), shortLine*b.Len()))
	h.inputs = max(h.inputs, len(b.Inputs))
	clock := h.monitor.Figures().Clock
	last := &h.checkpoints[len(h.checkpoints)-1]
	h.mu.Lock()
	defer h.mu.Unlock()
	if last.cursor.InputMissing() && b.Len() == 0 && !b.HalfLine && h.bytes == 0 {
		last.cursor = b.After
	}
	h.newFile = h.newFile || b.Rotations > 0 || b.NewFile
	windowLater := h.rotated != nil && clock-*h.rotated >= 2*h.monitor.Rules().Lifetime()
	pinned := h.newFile || windowLater
	isDue := pinned || h.bytes-last.bytes >= h.limits.Spacing
	if !isDue || b.Len() == 0 || b.Last {
		return nil
	}
	if windowLater {
		h.rotated = nil
	}
	if h.newFile {
		h.rotated = &clock
		h.newFile = false
	}
	c := h.checkpointAt(b.After)
	c.pinned = pinned
	h.checkpoints = append(h.checkpoints, c)
	h.thin()
	return nil
}
