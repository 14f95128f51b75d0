package history

import (
	"context"
	"errors"
	"slices"

	"paygraph/engine"
	"paygraph/internal/analysis/series"
	"paygraph/internal/decode"
	"paygraph/internal/feed"
	"paygraph/internal/monitor"
	"paygraph/internal/pipeline"
	"paygraph/internal/query"
	"paygraph/internal/source"
)

// Moment implements [query.Past], for a target whose line the run has applied.
func (h *History) Moment(ctx context.Context, target query.Target) (*query.Moment, error) {
	r, err := h.rewind(ctx, target, target, nil)
	if err != nil {
		return nil, err
	}
	return r.result(), nil
}

// Detail implements [query.Run].
func (h *History) Detail(ctx context.Context, from engine.Time, to query.Target) ([]query.Point, error) {
	c := &charter{from: from}
	_, err := h.rewind(ctx, query.Target{Line: to.Line, Clock: from - 1}, to, func(m *monitor.Monitor) pipeline.Observer {
		c.monitor = m
		return c
	})
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(c.series.With(query.Point{}).Closed, func(p query.Point) bool { return p.From > to.Clock }), nil
}

// A charter is the observer that records the seconds from some time on.
type charter struct {
	pipeline.Base
	monitor *monitor.Monitor
	from    engine.Time
	series  series.Recorder
}

func (c *charter) Second(s engine.Second) {
	if s.Clock >= c.from {
		c.series.Add(series.Of(s, new(c.monitor.Figures().Stats)))
	}
}

// rewind returns a replay that has run to a target, and was exact from an earlier one on. If observe is not nil, it gives an observer for that.
//
// It takes two checkpoints: the last before exactFrom, and one a window before that. The lines from the
// earlier to the later rebuild the edges. The later has all else, and the lines after it lead to the target.
func (h *History) rewind(ctx context.Context, exactFrom, target query.Target, observe func(*monitor.Monitor) pipeline.Observer) (*replay, error) {
	all := h.soFar()
	all = all[:1+max(0, all.before(exactFrom.Line, exactFrom.Clock))]
	later := &all[len(all)-1]
	i := all.last(func(c *checkpoint) bool { return later.Follows(c.Checkpoint) })

	// If the window reaches back into an earlier run, the graph that this one started with stands for those lines.
	resume := all.last(func(c *checkpoint) bool { return h.resumed != nil && c.first })
	fromState := resume > i
	if i = max(i, resume); i < 0 || target.Line < all[i].Figures.Lines() || all[i].Figures.Users > 0 && target.Clock < all[i].Figures.Clock {
		return nil, ErrNotKept
	}
	earlier := &all[i]
	r := h.replayFrom(earlier, target)
	if fromState {
		if err := r.monitor.Restore(h.resumed); err != nil {
			return nil, err
		}
	}
	var observers []pipeline.Observer
	if earlier != later {
		r.monitor.Rebuild()
		observers = append(observers, &seeker{monitor: r.monitor, to: later.Checkpoint})
	}
	if observe != nil {
		observers = append(observers, observe(r.monitor))
	}
	return r, h.readAgain(ctx, r, earlier, observers...)
}

// ErrNotKept is the error for a moment from before the first checkpoint, as in a run that resumed a state of version 1.
var ErrNotKept = errors.New("the state that the run resumed from does not reach back so far")

// replayFrom returns a replay whose monitor is at a checkpoint, without its edges.
func (h *History) replayFrom(c *checkpoint, target query.Target) *replay {
	r := newReplay(h.monitor.Blank(), target)
	r.monitor.Seek(c.Checkpoint)
	return r
}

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
	if !b.Empty() && b.Line() == s.from.Figures.Lines()+1 && s.from.next != 0 && s.from.next != sumOfNext(b) {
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

func (s *seeker) Limit(b *decode.Block) int {
	if s.done {
		return pipeline.NoLimit
	}
	return int(min(s.to.Figures.Lines()+1-b.Line(), pipeline.NoLimit))
}

func (s *seeker) Applied(step *pipeline.Step) error {
	if s.done || step.Block.Line() <= s.to.Figures.Lines() {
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
