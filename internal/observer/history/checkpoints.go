package history

import (
	"slices"

	"paygraph/engine"
	"paygraph/internal/feed"
	"paygraph/internal/monitor"
	"paygraph/internal/state"
)

// A checkpoint is the monitor as it was at a cursor, from which the feed can be read again.
type checkpoint struct {
	*monitor.Checkpoint
	cursor feed.Cursor // nil in an earlier era, whose cursors stay in pack
	bytes  int64       // of input before it

	// next is the CRC-32 of the line after it, once that has come.
	// A file that was empty has nothing else to be known by.
	next uint32

	// pinned marks one that outlasts thinning: the first in a new file, or the first a window after that.
	// With those two, the past can be reached as far back as the oldest file that is left.
	pinned bool

	era      int
	opensEra bool // it is at the line where the flags changed, and lasts as long as its era

	first bool // of this process; any before it are from the state

	pack func() state.Packed // nil until a state has held it
}

// pinnedCheckpoints is how many of the newest stay pinned.
const pinnedCheckpoints = 32

// capForInputs lowers a number of checkpoints until they hold about so many cursors. Each has one for every input.
func (h *History) capForInputs(checkpoints, cursors int) int {
	return min(checkpoints, max(4, cursors/h.inputs))
}

// thin drops checkpoints evenly from all but the recent input.
func (h *History) thin() {
	const mostCursors = 20_000
	most := h.capForInputs(h.limits.Checkpoints, mostCursors)
	recent := h.capForInputs(int(h.limits.Recent/h.limits.Spacing), mostCursors)
	pinned := 0
	for i := range slices.Backward(h.checkpoints) {
		if c := &h.checkpoints[i]; c.pinned {
			pinned++
			c.pinned = pinned <= h.capForInputs(pinnedCheckpoints, mostCursors)
		}
	}
	if len(h.checkpoints) <= most+recent+pinned {
		return
	}
	for {
		h.dropClose(recent)
		if len(h.checkpoints) <= most*3/4+recent+pinned || h.spacing > h.bytes {
			return
		}
		h.spacing *= 2
	}
}

// dropClose drops the checkpoints that are closer than the spacing to the one before, except so many of the newest.
func (h *History) dropClose(recent int) {
	all, left := h.checkpoints, h.checkpoints[:1]
	for i := 1; i < len(all); i++ {
		c := all[i]
		isApart := c.bytes-left[len(left)-1].bytes >= h.spacing
		if isApart || c.pinned || c.first || c.opensEra || i >= len(all)-recent {
			left = append(left, c)
		}
	}
	clear(all[len(left):])
	h.checkpoints = left
}

// checkpoints are in the order of the input.
type checkpoints []checkpoint

// soFar returns a copy of the checkpoints, for another goroutine.
func (h *History) soFar() checkpoints {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Clone(h.checkpoints)
}

// last returns the index of the last checkpoint that is ok, or -1.
func (all checkpoints) last(ok func(*checkpoint) bool) int {
	for i := range slices.Backward(all) {
		if ok(&all[i]) {
			return i
		}
	}
	return -1
}

// before returns the index of the last checkpoint that is not past a line nor past a second, or -1.
// The line at which the flags changed belongs to the era before, once it is no longer the present.
func (all checkpoints) before(line int64, clock engine.Time) int {
	i := all.last(func(c *checkpoint) bool { return !c.isPast(line, clock) })
	changesThere := func(c checkpoint) bool { return c.opensEra && c.Figures.Lines() == line }
	first := slices.IndexFunc(all[:i+1], changesThere)
	if first > 0 && (all[i].next != 0 || i < len(all)-1) {
		return first - 1
	}
	return i
}

// nextEra returns the checkpoints from the first of the next era on.
func (all checkpoints) nextEra() checkpoints {
	i := slices.IndexFunc(all, func(c checkpoint) bool { return c.era > all[0].era })
	if i < 0 {
		return nil
	}
	return all[i:]
}

// isPast reports whether the checkpoint is after a line, or after a second.
func (c *checkpoint) isPast(line int64, clock engine.Time) bool {
	return c.Figures.Lines() > line || c.Figures.NewEdges > 0 && c.Figures.Clock > clock
}
