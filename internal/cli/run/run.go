// Package run builds the parts that a run needs, and joins them in a [pipeline.Loop].
// The dashboard and a headless run differ only in their lists of parts, which are in parts.go.
package run

import (
	"context"
	"fmt"

	"paygraph/internal/feed"
	"paygraph/internal/observer"
	"paygraph/internal/observer/history"
	"paygraph/internal/pipeline"
	"paygraph/internal/query"
	"paygraph/internal/sink"
	"paygraph/internal/state"
	"paygraph/internal/text"
)

// A Run is one reading of an input, with all that it writes. It implements [query.Present].
type Run struct {
	loop    pipeline.Loop
	feed    feed.Feed
	status  *observer.Status
	files   *sink.Files
	queries *queries // nil if no one views the run
	health  *health

	onceOpen func(resumed state.State) // is called when the feed is open
	unlock   func()                    // the state
}

// Open opens the state, the input and the outputs, in an order that leaves every
// file untouched if one of them is refused. Then [Run.Run] must be called.
func Open(c Config) (*Run, error) {
	m, err := c.NewMonitor()
	if err != nil {
		return nil, err
	}
	if err := c.distinctFiles(); err != nil {
		return nil, err
	}
	if c.State != "" && c.HasPipe() {
		return nil, fmt.Errorf("--state needs a file, and %s is a pipe, which cannot be read again", c.Name())
	}
	input, err := c.NewFeed()
	if err != nil {
		return nil, err
	}

	r := &Run{feed: input, status: observer.NewStatus(m, c.Name()), onceOpen: func(state.State) {}, unlock: func() {}}
	r.loop.Source = input
	r.loop.Monitor = m
	r.files = sink.NewFiles(c.sinkMode(), r.status, &r.loop.Inbox)
	if c.Report != nil {
		r.status.Listen(func(e query.Event) { c.Report(e.String()) })
	}
	r.health = newHealth(&c, &r.loop.Inbox)
	r.addObservers(&c)

	if err := r.open(&c); err != nil {
		r.unlock()
		return nil, err
	}
	return r, nil
}

func (r *Run) observe(o pipeline.Observer) { r.loop.Observers = append(r.loop.Observers, o) }

func (r *Run) addHistory(limits history.Limits) *history.History {
	h := history.New(r.loop.Monitor, r.feed, limits)
	r.observe(h)
	r.onceOpen = h.Open
	return h
}

func (r *Run) open(c *Config) error {
	resumed, err := r.resume(c)
	if err != nil {
		return err
	}
	if err := r.feed.Open(); err != nil {
		return err
	}
	if err := r.files.Open(); err != nil {
		r.feed.Close()
		return err
	}
	r.onceOpen(resumed)
	return nil
}

// resume locks the run's state, if it has one. It restores and returns what an earlier run has saved there, or nil.
func (r *Run) resume(c *Config) (state.State, error) {
	if c.State == "" {
		return nil, nil
	}
	file, saved, err := state.Open(c.State)
	if err != nil {
		return nil, err
	}
	r.unlock = file.Close
	r.loop.Store = file
	r.loop.Sections = r.sections(c)
	if err := saved.Restore(r.loop.Sections...); err != nil {
		return nil, text.Cannot("resume from", c.State, err)
	}
	r.status.Resumed()
	return saved, nil
}

// Status implements [query.Present].
func (r *Run) Status() *query.Status { return r.status.Status() }

// Queries returns the way to ask a run whose configuration has [ViewOptions].
func (r *Run) Queries() query.Run { return r.queries }

// Run reads until the input ends or ctx does. Outputs that replace old files do so
// only if the input ended, which the status tells.
func (r *Run) Run(ctx context.Context) error {
	defer r.unlock()
	return r.loop.Run(ctx)
}

// Linger answers viewers after Run has returned, until ctx ends.
func (r *Run) Linger(ctx context.Context) error { return r.loop.Linger(ctx) }
