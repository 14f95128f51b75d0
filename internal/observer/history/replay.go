package history

import (
	"context"
	"slices"

	"paygraph/engine"
	"paygraph/internal/batch"
	"paygraph/internal/feed"
	"paygraph/internal/monitor"
	"paygraph/internal/pipeline"
	"paygraph/internal/query"
)

// A replay is a second monitor, and the observer that stops it at a target.
type replay struct {
	pipeline.Base
	monitor   *monitor.Monitor
	era       int // of the monitor
	target    query.Target
	observers []pipeline.Observer // they come before the replay itself

	line   int64         // the last that was applied
	until  int64         // the last that the feed under way may give
	moment *query.Moment // set when the clock was about to pass the target's
}

// run applies an open feed up to the target or a line, or to its end.
func (r *replay) run(ctx context.Context, f feed.Feed, until int64, more ...pipeline.Observer) error {
	r.until = min(until, r.target.Line)
	observers := slices.Concat(r.observers, more, []pipeline.Observer{r})
	loop := pipeline.Loop{Source: f, Monitor: r.monitor, Observers: observers}
	if err := loop.Run(ctx); err != nil {
		return err
	}
	return ctx.Err()
}

func (r *replay) Start(feed.Cursor) error { return r.stopIfReached() }

func (r *replay) Limit(batch.Rows) int { return int(min(r.until-r.line, pipeline.NoLimit)) }

func (r *replay) Second(s engine.Second) {
	if r.moment == nil && s.Next > r.target.Clock {
		r.moment = r.describe()
	}
}

func (r *replay) Applied(step batch.Rows) error {
	r.line = step.Line(step.To - 1)
	return r.stopIfReached()
}

func (r *replay) reached() bool { return r.moment != nil || r.line >= r.until }

func (r *replay) stopIfReached() error {
	if r.reached() {
		return pipeline.Done
	}
	return nil
}

// result returns the target's moment, or the last one if the target was not reached.
func (r *replay) result() *query.Moment {
	if r.moment == nil {
		return r.describe()
	}
	return r.moment
}

func (r *replay) describe() *query.Moment {
	if r.target.Whole {
		return r.monitor.WholeMoment(r.target.Listing)
	}
	return r.monitor.Moment(r.target.Listing)
}

// A Scan is the past of an input that no run has read. It answers a question by reading from the start.
type Scan struct {
	Feed      feed.Feed        // not open yet; so a scan answers only once
	Monitor   *monitor.Monitor // is watched, and has read nothing
	Observers []pipeline.Observer
}

// Moment implements [query.Past]. If the input ends before the target, it returns the moment at the end.
func (s Scan) Moment(ctx context.Context, target query.Target) (*query.Moment, error) {
	r := &replay{monitor: s.Monitor, target: target}
	if err := s.Feed.Open(); err != nil {
		return nil, err
	}
	if err := r.run(ctx, s.Feed, query.LastLine, s.Observers...); err != nil {
		return nil, err
	}
	return r.result(), nil
}
