package observer

import (
	"context"
	"slices"
	"time"

	"paygraph/engine"
	"paygraph/internal/analysis/series"
	"paygraph/internal/pipeline"
	"paygraph/internal/query"
	"paygraph/internal/state"
)

const (
	viewEvery = 25 * time.Millisecond  // at most
	busyEvery = 200 * time.Millisecond // while catching up
)

// Views makes the views that viewers wait for: when there is news, and no more often than they can be drawn.
// It must come after all the observers that change the status.
type Views struct {
	pipeline.Base
	status *Status
	inbox  *pipeline.Inbox
	series series.Recorder

	events     []query.Event
	keptEvents int  // at least
	forgotten  bool // some events were dropped

	// A version of the run lasts until its status changes or an event comes.
	version  int64
	seen     *query.Status
	requests []request
	due      time.Time
}

// A request is a viewer who waits.
type request struct {
	ctx    context.Context
	filter query.Filter
	after  int64
	answer chan *query.View
}

// NewViews returns the views of the run that has a status. They keep at least so many of its newest events.
func NewViews(status *Status, inbox *pipeline.Inbox, keptEvents int) *Views {
	v := &Views{status: status, inbox: inbox, keptEvents: keptEvents}
	status.monitor.Watch()
	status.Listen(func(e query.Event) {
		if e.Kind != query.Notice {
			inbox.Post(func() { v.add(e) })
		}
	})
	return v
}

func (v *Views) add(e query.Event) {
	if len(v.events) == 2*v.keptEvents {
		v.events, v.forgotten = slices.Clone(v.events[v.keptEvents:]), true
	}
	v.events = append(v.events, e)
	v.version++
}

// View implements [query.Run]. Any goroutine may call it.
func (v *Views) View(ctx context.Context, filter query.Filter, after int64) (*query.View, error) {
	r := request{ctx, filter, after, make(chan *query.View, 1)}
	v.inbox.Post(func() { v.requests = append(v.requests, r) })
	select {
	case view := <-r.answer:
		return view, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// Second adds a point to the series.
func (v *Views) Second(s engine.Second) {
	v.series.Add(series.Of(s, new(v.status.monitor.Figures().Stats)))
}

// Tick answers the viewers for whom there is news, unless it is too soon after the last time.
func (v *Views) Tick() (time.Duration, error) {
	status := v.status.Status()
	if status != v.seen {
		v.seen = status
		v.version++
	}
	v.requests = slices.DeleteFunc(v.requests, func(r request) bool { return r.ctx.Err() != nil })
	hasNews := func(r request) bool { return r.after < v.version }
	if !slices.ContainsFunc(v.requests, hasNews) {
		return pipeline.Forever, nil
	}
	began, due := time.Now(), v.due
	if status.CatchingUp {
		due = due.Add(busyEvery - viewEvery)
	}
	if began.Before(due) && !status.Ended {
		return due.Sub(began), nil
	}
	made := map[query.Filter]*query.View{}
	for _, r := range v.requests {
		if !hasNews(r) {
			continue
		}
		if made[r.filter] == nil {
			made[r.filter] = v.view(status, r.filter)
		}
		r.answer <- made[r.filter]
	}
	v.requests = slices.DeleteFunc(v.requests, hasNews)
	v.due = began.Add(max(viewEvery, 12*time.Since(began))) // so views take a twelfth of the loop's time at most
	return pipeline.Forever, nil
}

func (v *Views) view(status *query.Status, filter query.Filter) *query.View {
	view := &query.View{Number: v.version, Status: status, Moment: v.status.monitor.Moment(filter), Events: v.events, EventsForgotten: v.forgotten}
	if view.Moment.Users > 0 {
		view.Series = v.series.With(series.Of(view.Moment.Second, &view.Moment.Stats))
	}
	return view
}

// savedEvents is how many of the newest a state has.
const savedEvents = 200

// Save puts the chart and the newest events in a state.
func (v *Views) Save(s *state.State) error {
	v.series.Save(s)
	for _, e := range v.events[max(0, len(v.events)-savedEvents):] {
		s.Events = append(s.Events, state.Event{Kind: uint8(e.Kind), Clock: int64(e.Clock), Wall: e.Wall, Text: e.Text, Line: e.Line, User: []byte(e.User)})
	}
	return nil
}

// Restore goes on from the chart and the events of an earlier run.
func (v *Views) Restore(s *state.State) error {
	v.series.Restore(s)
	v.forgotten = len(s.Events) == savedEvents
	for _, e := range s.Events {
		v.add(query.Event{Kind: query.EventKind(e.Kind), Clock: engine.Time(e.Clock), Wall: e.Wall, Text: e.Text, Line: e.Line, User: string(e.User)})
	}
	return nil
}
