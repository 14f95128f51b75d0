package history

import (
	"context"
	"errors"
	"slices"

	"paygraph/engine"
	"paygraph/internal/feed"
	"paygraph/internal/monitor"
	"paygraph/internal/query"
	"paygraph/internal/state"
)

// Eras are the stretches of a run's lines between the changes of its flags. They are numbered from 0.
//
// A moment is rebuilt by a monitor of its own era. If its window reaches back into earlier eras, their lines are read
// by the flags that held for them.
type Eras interface {
	// Current returns the number of the era that the run is in.
	Current() int

	// NewMonitor returns one with the rules of an era, or nil if that era is forgotten.
	NewMonitor(era int) *monitor.Monitor

	// Reopen is [feed.Feed.Reopen] in an earlier era, from the cursor in a state, for a monitor of the era under.
	Reopen(era int, cursor state.State, under int) (feed.Feed, error)

	// Adopt returns as much of a checkpoint of one era as holds for a monitor of the era under.
	Adopt(c *monitor.Checkpoint, era, under int) *monitor.Checkpoint
}

// SetEras tells the history of a run that has a state of its eras, before it is restored.
func (h *History) SetEras(eras Eras) {
	h.eras = eras
	h.era = eras.Current()
}

// EraAt returns the number of the era that a moment is in.
func (h *History) EraAt(at query.Target) int {
	all := h.soFar().upTo(at)
	return all[len(all)-1].era
}

// blankMonitor returns one of an era that has read nothing, or nil if that era is forgotten.
func (h *History) blankMonitor(era int) *monitor.Monitor {
	if era == h.era {
		return h.monitor.Blank()
	}
	return h.eras.NewMonitor(era)
}

// reopen returns the lines after a checkpoint, for a monitor of some era.
func (h *History) reopen(from *checkpoint, under int) (feed.Feed, error) {
	if from.era == h.era {
		return h.feed.Reopen(from.cursor)
	}
	sections, err := from.pack().Unpack()
	if err != nil {
		return nil, err
	}
	return h.eras.Reopen(from.era, sections, under)
}

// A Rebuilt is a monitor of a new era, whose window was filled from the lines of earlier ones.
type Rebuilt struct {
	*monitor.Monitor
	Covers engine.Time // how much of the window those lines were; more if they were all of it
}

// Rebuild returns the monitor with which a new era takes over from the end of the one before. The window that it fills
// ends about at a clock. A state has the history so far.
func Rebuild(
	ctx context.Context,
	eras Eras,
	saved state.State,
	end *monitor.Checkpoint,
	clock engine.Time,
) (Rebuilt, error) {
	h := New(eras.NewMonitor(eras.Current()), nil, UnviewedLimits)
	h.SetEras(eras)
	if err := saved.Restore(h); err != nil {
		return Rebuilt{}, err
	}
	all := append(slices.Clip(h.checkpoints), checkpoint{Checkpoint: end, era: h.era - 1})
	target := query.Target{Line: end.Figures.Lines(), Clock: query.LastSecond}

	// If some lines cannot be read again, it starts from a later checkpoint. From the last one it reads no line.
	isEnough := func(c *checkpoint) bool { return h.monitor.IsLongBefore(c.Checkpoint, clock) }
	for start := max(0, all.last(isEnough)); ; start++ {
		r := h.newReplay(h.era, target)
		from := &all[start]
		h.beginAt(r, from, clock)
		err := h.readAgain(ctx, r, all[start:])
		if ctx.Err() != nil || errors.Is(err, state.ErrDamaged) {
			return Rebuilt{}, err
		}
		if err != nil {
			continue
		}
		r.monitor.TakeOver(eras.Adopt(end, h.era-1, h.era))
		if from.Figures.NewEdges == 0 {
			return Rebuilt{r.monitor, r.monitor.Rules().Lifetime()}, nil
		}
		return Rebuilt{r.monitor, max(0, clock-from.Figures.Clock)}, nil
	}
}
