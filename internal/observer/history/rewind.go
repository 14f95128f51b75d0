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
	r, err := h.rewind(ctx, h.soFar().upTo(target), question{target: target})
	if err != nil {
		return nil, err
	}
	return r.result(), nil
}

// Detail implements [query.Run].
func (h *History) Detail(ctx context.Context, from engine.Time, to query.Target) (points []query.Point, _ error) {
	recorder := func(r *replay) *series.Recorder { return monitor.Find[*series.Recorder](r.monitor) }
	all := h.soFar()
	beforeFrom := all.upTo(query.Target{Line: to.Line, Clock: from - 1})
	later := len(beforeFrom) - 1
	for { // one era at a time
		q := question{target: to, setUp: func(r *replay) { recorder(r).From = from }}
		next := all[later:].nextEra()
		goesOn := next != nil && !next[0].isPast(to.Line, to.Clock)
		if goesOn {
			q.target.Line = next[0].Figures.Lines()
		}
		r, err := h.rewind(ctx, all[:later+1], q)
		if err != nil {
			return nil, err
		}
		points = append(points, recorder(r).With(r.monitor.OpenSecond()).Closed...)
		if !goesOn {
			return slices.DeleteFunc(points, func(p query.Point) bool { return p.From > to.Clock }), nil
		}
		later = len(all) - len(next)
	}
}

// upTo returns the checkpoints up to the last before a target, and at least the first.
func (all checkpoints) upTo(target query.Target) checkpoints {
	return all[:1+max(0, all.before(target.Line, target.Clock))]
}

// A question is what a rewind is for.
type question struct {
	target     query.Target
	setUp      func(*replay) // is called for each attempt, if it is not nil
	needsLines bool          // all those of the target's window must be read, not only their edges rebuilt
}

// newReplay returns a replay whose monitor is of some era, and has read nothing.
func (h *History) newReplay(era int, target query.Target) *replay {
	return &replay{monitor: h.blankMonitor(era), era: era, target: target}
}

// rewind returns a replay that has run to a target, and is exact from the last of some checkpoints on.
//
// It takes two checkpoints: that last one, and one a window before it. The lines from the earlier
// to the later rebuild the edges. The later has all else, and the lines after it lead to the target.
func (h *History) rewind(ctx context.Context, all checkpoints, q question) (*replay, error) {
	later := &all[len(all)-1]
	m := h.blankMonitor(later.era)
	start := all.last(func(c *checkpoint) bool { return m.CanRebuild(c.Checkpoint, later.Checkpoint) })

	// If the window reaches back into an earlier run, the state that this one resumed from stands for those lines.
	resume := all.last(func(c *checkpoint) bool { return c.first && h.resumed != nil && !q.needsLines })
	for stepBack := 1; ; stepBack *= 2 {
		usesState := resume > start || resume == start && m.Screens()
		from := max(start, resume)
		if from < 0 || all[from].isPast(q.target.Line, q.target.Clock) {
			return nil, errNotKept
		}
		r := h.newReplay(later.era, q.target)
		if q.setUp != nil {
			q.setUp(r)
		}
		if usesState {
			if err := h.resumed.Restore(r.monitor.Sections()...); err != nil {
				return nil, err
			}
		}
		err := h.replayThrough(ctx, r, all[from:])
		mayAgreeFromEarlier := errors.Is(err, errDisagrees) && m.Screens() && !usesState && start > 0
		if !mayAgreeFromEarlier {
			return r, err
		}
		start = max(0, start-stepBack)
	}
}

// replayThrough rebuilds the edges from the first of some checkpoints to the last, and reads on to the target.
func (h *History) replayThrough(ctx context.Context, r *replay, span checkpoints) error {
	later := span[len(span)-1].Checkpoint
	h.beginAt(r, &span[0], later.Figures.Clock)
	s := &seeker{monitor: r.monitor, to: later}
	if len(span) == 1 {
		s.seek()
	} else if err := s.reach(r.line); err != nil {
		return err
	}
	r.observers = append(r.observers, s)
	return h.readAgain(ctx, r, span)
}

// beginAt sets a replay to a checkpoint, from which it is to rebuild a window that ends at a clock.
func (h *History) beginAt(r *replay, from *checkpoint, clock engine.Time) {
	r.line = from.Figures.Lines()
	switch {
	case from.era == r.era:
		r.monitor.Seek(from.Checkpoint)
	case from.Figures.Clock <= clock: // or else a wrong date had run away with it
		r.monitor.Seek(h.eras.Adopt(from.Checkpoint, from.era, r.era))
	}
	r.monitor.Rebuild()
}

// errNotKept is the error for a moment from before the first checkpoint, as after a resume from a state of version 1.
var errNotKept = errors.New("the state that the run resumed from does not reach back so far")

// errDisagrees is the error for lines that did not rebuild the window which the run had.
var errDisagrees = source.Gone(source.ErrGone.Error())

// readAgain runs a replay from the first of some checkpoints to its target.
// The others tell where each later era begins.
func (h *History) readAgain(ctx context.Context, r *replay, span checkpoints) error {
	for ; span != nil && r.moment == nil && r.line < r.target.Line; span = span.nextEra() {
		from, until := &span[0], r.target.Line
		if next := span.nextEra(); next != nil {
			until = next[0].Figures.Lines()
			if !next[0].opensEra {
				return errNotKept
			}
		}
		if r.line == until {
			continue
		}
		f, err := h.reopen(from, r.era)
		if err != nil {
			return err
		}
		if err := r.run(ctx, f, until, &sameStart{from: from}); err != nil {
			return err
		}
		if !r.reached() {
			return source.ErrGone
		}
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

func (s *seeker) Applied(step batch.Rows) error { return s.reach(step.Line(step.To - 1)) }

// reach is told that the monitor has read so many lines.
func (s *seeker) reach(lines int64) error {
	if s.done || lines < s.to.Figures.Lines() {
		return nil
	}
	if !s.monitor.Agrees(s.to) {
		return errDisagrees
	}
	s.seek()
	return nil
}

func (s *seeker) seek() {
	s.monitor.Seek(s.to)
	s.done = true
}

func (s *seeker) Finish(ending pipeline.Ending) error {
	if !s.done && ending == pipeline.Complete {
		return source.ErrGone
	}
	return nil
}
