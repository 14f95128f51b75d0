// Package run builds the parts that a run needs, and joins them in a [pipeline.Loop].
// The dashboard and a headless run differ only in their lists of parts, which are in parts.go.
package run

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"paygraph/internal/feed"
	"paygraph/internal/observer"
	"paygraph/internal/observer/accounts"
	"paygraph/internal/observer/alert"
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
	history *history.History // nil if the run has neither a viewer nor a state
	queries *queries         // nil if no one views the run
	health  *health
	unlock  func() // releases the state file's lock

	accounts *accounts.Book // nil unless the configuration asks for it
}

// Open opens the state, the input and the outputs, in an order that leaves every
// file untouched if one of them is refused. Then [Run.Run] must be called.
func Open(c Config) (*Run, error) {
	if err := c.distinctFiles(); err != nil {
		return nil, err
	}
	if c.State == "" {
		r, err := newRun(&c)
		if err != nil {
			return nil, err
		}
		if err := r.open(nil); err != nil {
			return nil, err
		}
		return r, nil
	}

	if c.HasPipe() {
		return nil, fmt.Errorf("--state needs a file, and %s is a pipe, which cannot be read again", c.Name())
	}
	file, saved, err := state.Open(c.State)
	if err != nil {
		return nil, err
	}
	r, err := resume(c, saved)
	if err != nil {
		file.Close()
		return nil, err
	}
	r.loop.Store = file
	r.unlock = file.Close
	return r, nil
}

// newRun returns a run that has opened nothing.
func newRun(c *Config) (*Run, error) {
	m, err := c.NewMonitor()
	if err != nil {
		return nil, err
	}
	input, err := c.NewFeed()
	if err != nil {
		return nil, err
	}
	r := &Run{feed: input, status: observer.NewStatus(m, c.Name()), unlock: func() {}}
	r.loop.Source = input
	r.loop.Monitor = m
	r.files = sink.NewFiles(c.sinkMode(), r.status, &r.loop.Inbox)
	if c.Report != nil {
		r.status.Listen(func(e query.Event) { c.Report(e.String()) })
	}
	r.health = newHealth(c, &r.loop.Inbox)
	r.addObservers(c)
	return r, nil
}

// resume returns an open run that goes on from what an earlier one has saved, which may be nothing.
func resume(c Config, saved state.State) (*Run, error) {
	r, t, err := restore(c, saved, nil)
	if err != nil {
		return nil, err
	}
	figures := r.loop.Monitor.Figures()
	isMerged := saved != nil && t.feed.IsMerged()
	runaway := findRunaway(r.loop.Monitor, c.guard().Skew, isMerged, time.Now())
	switch {
	case t.readingChanged && figures.NoneValid():
		r, t, err = startOver(c, saved, t.changes)
	case runaway != nil:
		r, t, err = restore(c, saved, runaway)
	}
	if err != nil {
		return nil, err
	}
	if err := r.open(t.state); err != nil {
		return nil, err
	}
	changes := slices.Concat(t.changes, r.files.Changes())
	if len(changes) > 0 {
		s := r.status.Current()
		words := "changed after " + query.LineName(s.Lines(), "") + ": " + strings.Join(changes, "; ")
		r.status.Tell(query.Event{Kind: query.Changed, Clock: s.Clock, Line: s.Lines(), Text: words})
	}
	return r, nil
}

// startOver is restore for a state whose flags could read no line. It keeps only the alerts, which may need resolving.
func startOver(c Config, saved state.State, changes []string) (*Run, *takeover, error) {
	r, t, err := restore(c, nil, nil)
	if err != nil {
		return nil, nil, err
	}
	for _, section := range r.loop.Sections {
		if _, ok := section.(*alert.Observer); ok {
			err = saved.Restore(section)
		}
	}
	t.changes = slices.Concat(changes, []string{"no line was valid before, so the input is read from its start"})
	return r, t, err
}

// restore returns a run that has taken over a state, and opened nothing.
func restore(c Config, saved state.State, runaway *runaway) (*Run, *takeover, error) {
	t, err := c.takeOver(saved, runaway)
	if err != nil {
		return nil, nil, text.Cannot("resume from", c.State, err)
	}
	r, err := newRun(&c)
	if err != nil {
		return nil, nil, err
	}
	r.history.SetEras(t.eras)
	if r.queries != nil {
		r.queries.names = t.eras.names
	}
	r.loop.Sections = r.sections(t.eras)
	if err := t.state.Restore(r.loop.Sections...); err != nil {
		return nil, nil, text.Cannot("resume from", c.State, err)
	}
	r.status.Resumed()
	return r, t, nil
}

func (r *Run) observe(o pipeline.Observer) { r.loop.Observers = append(r.loop.Observers, o) }

func (r *Run) addHistory(limits history.Limits) *history.History {
	r.history = history.New(r.loop.Monitor, r.feed, limits)
	r.observe(r.history)
	return r.history
}

// open opens the input and the outputs of a run that has resumed from a state, or from nil.
func (r *Run) open(resumed state.State) error {
	if err := r.feed.Open(); err != nil {
		return err
	}
	if err := r.files.Open(); err != nil {
		r.feed.Close()
		return err
	}
	if r.history != nil {
		r.history.Open(resumed)
	}
	return nil
}

// Status implements [query.Present].
func (r *Run) Status() *query.Status { return r.status.Status() }

// Queries returns the way to ask a run whose configuration has [ViewOptions].
func (r *Run) Queries() query.Run { return r.queries }

// Accounts returns the book of a run whose configuration asks for one. It may be read once [Run.Run] has returned.
func (r *Run) Accounts() *accounts.Book { return r.accounts }

// Run reads until the input ends or ctx does. Outputs that replace old files do so
// only if the input ended, which the status tells.
func (r *Run) Run(ctx context.Context) error {
	defer r.unlock()
	return r.loop.Run(ctx)
}

// Linger answers viewers after Run has returned, until ctx ends.
func (r *Run) Linger(ctx context.Context) error { return r.loop.Linger(ctx) }
