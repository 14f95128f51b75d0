package history

import (
	"context"
	"errors"
	"slices"

	"paygraph/engine"
	"paygraph/internal/analysis/series"
	"paygraph/internal/batch"
	"paygraph/internal/feed"
	"paygraph/internal/monitor"
	"paygraph/internal/pipeline"
	"paygraph/internal/query"
	"paygraph/internal/source"
)

// Moment implements [query.Past], for a target whose line the run has applied.
func (h *History) Moment(ctx context.Context, target query.Target) (*query.Moment, error) {
	r := h.newReplay(target)
	if err := h.rewind(ctx, r, target); err != nil {
		return nil, err
	}
	return r.result(), nil
}

// Detail implements [query.Run].
func (h *History) Detail(ctx context.Context, from engine.Time, to query.Target) ([]query.Point, error) {
	r := h.newReplay(to)
	recorder := monitor.Find[*series.Recorder](r.monitor)
	recorder.From = from
	if err := h.rewind(ctx, r, query.Target{Line: to.Line, Clock: from - 1}); err != nil {
		return nil, err
	}
	points := recorder.With(r.monitor.OpenSecond()).Closed
	return slices.DeleteFunc(points, func(p query.Point) bool { return p.From > to.Clock }), nil
}

// newReplay returns a replay whose monitor has read nothing.
func (h *History) newReplay(target query.Target) *replay {
	return &replay{monitor: h.monitor.Blank(), target: target}
}

// rewind runs a replay to its target, so that it is exact from an earlier one on.
//
// It takes two checkpoints: the last before exactFrom, and one a window before that. The lines from the
// earlier to the later rebuild the edges. The later has all else, and the lines after it lead to the target.
func (h *History) rewind(ctx context.Context, r *replay, exactFrom query.Target) error {
	all := h.soFar()
	all = all[:1+max(0, all.before(exactFrom.Line, exactFrom.Clock))]
	later := &all[len(all)-1]
	windowBefore := all.last(func(c *checkpoint) bool { return later.Follows(c.Checkpoint) })
	resume := all.last(func(c *checkpoint) bool { return h.resumed != nil && c.first })
	start := max(windowBefore, resume)
	if start < 0 || all[start].isPast(r.target.Line, r.target.Clock) {
		return ErrNotKept
	}

	// If the window reaches back into an earlier run, the state that this one resumed from stands for those lines.
	if resume > windowBefore {
		if err := h.resumed.Restore(r.monitor.Sections()...); err != nil {
			return err
		}
	}
	earlier := &all[start]
	r.monitor.Seek(earlier.Checkpoint)
	if earlier == later {
		return h.readAgain(ctx, r, earlier)
	}
	r.monitor.Rebuild()
	return h.readAgain(ctx, r, earlier, &seeker{monitor: r.monitor, to: later.Checkpoint})
}

// ErrNotKept is the error for a moment from before the first checkpoint, as after a resume from a state of version 1.
var ErrNotKept = errors.New("the state that the run resumed from does not reach back so far")

// readAgain runs a replay from a checkpoint to its target.
func (h *History) readAgain(ctx context.Context, r *replay, from *checkpoint, observers ...pipeline.Observer) error {
	f, err := h.feed.Reopen(from.cursor)
	if err != nil {
		return err
	}
	if err := r.run(ctx, f, append(observers, &sameStart{from: from})...); err != nil {
		return err
	}
	if !r.reached() {
		return source.ErrGone
	}
	return nil
}

// A sameStart is the observer that checks that the line after a checkpoint is the one that it was.
type sameStart struct {
	pipeline.Base
	from *checkpoint
}

func (s *sameStart) Begin(b *feed.Block) error {
	if s.from.isFollowedBy(b) && s.from.next != 0 && s.from.next != sumOfFirst(b) {
		return source.ErrGone
	}
	return nil
}

// A seeker sets a monitor to a checkpoint, once the lines before that have rebuilt its edges.
type seeker struct {
	pipeline.Base
	monitor *monitor.Monitor
	to      *monitor.Checkpoint
	done    bool
}

func (s *seeker) Limit(left batch.Rows) int {
	if s.done {
		return pipeline.NoLimit
	}
	return int(min(s.to.Figures.Lines()+1-left.Line(left.From), pipeline.NoLimit))
}

func (s *seeker) Applied(step batch.Rows) error {
	if s.done || step.Line(step.To-1) < s.to.Figures.Lines() {
		return nil
	}
	got, want := s.monitor.Figures(), s.to.Figures
	if got.Clock != want.Clock || got.Edges != want.Edges || got.Users != want.Users || got.Median != want.Median {
		return source.ErrGone // these are not the lines that the run read
	}
	s.monitor.Seek(s.to)
	s.done = true
	return nil
}

func (s *seeker) Finish(ending pipeline.Ending) error {
	if !s.done && ending == pipeline.Complete {
		return source.ErrGone
	}
	return nil
}
