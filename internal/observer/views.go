package observer

import (
	"context"
	"slices"
	"time"

	"paygraph/internal/analysis/series"
	"paygraph/internal/monitor"
	"paygraph/internal/pipeline"
	"paygraph/internal/query"
)

const (
	viewEvery = 25 * time.Millisecond  // at most
	busyEvery = 200 * time.Millisecond // while catching up
)

// Views makes the views that viewers wait for: when there is news, and no more often than they can be drawn.
type Views struct {
	pipeline.Base
	status *Status
	inbox  *pipeline.Inbox
	series *series.Recorder

	eventLog // is the section of the views

	// A version of the run lasts until its status changes or an event comes.
	version  int64
	seen     *query.Status
	requests []request
	due      time.Time
}

// A request is a viewer who waits.
type request struct {
	ctx     context.Context
	listing query.Listing
	after   int64
	answer  chan *query.View
}

// NewViews returns the views of the run that has a status, and whose monitor records a series.
// They keep at least so many of its newest events.
func NewViews(status *Status, inbox *pipeline.Inbox, keptEvents int) *Views {
	v := &Views{
		status:   status,
		inbox:    inbox,
		series:   monitor.Find[*series.Recorder](status.monitor),
		eventLog: eventLog{kept: keptEvents},
	}
	status.Listen(func(e query.Event) {
		if e.Kind == query.Notice {
			return
		}
		inbox.Post(func() {
			v.addEvent(e)
			v.version++
		})
	})
	return v
}

// View implements [query.Run]. Any goroutine may call it.
func (v *Views) View(ctx context.Context, listing query.Listing, after int64) (*query.View, error) {
	r := request{ctx, listing, after, make(chan *query.View, 1)}
	v.inbox.Post(func() { v.requests = append(v.requests, r) })
	select {
	case view := <-r.answer:
		return view, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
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
	began := time.Now()
	due := v.due
	if status.CatchingUp {
		due = due.Add(busyEvery - viewEvery)
	}
	if began.Before(due) && !status.Ended {
		return due.Sub(began), nil
	}
	made := map[query.Listing]*query.View{}
	for _, r := range v.requests {
		if !hasNews(r) {
			continue
		}
		if made[r.listing] == nil {
			made[r.listing] = v.view(status, r.listing)
		}
		r.answer <- made[r.listing]
	}
	v.requests = slices.DeleteFunc(v.requests, hasNews)
	// Views are to take a twelfth of the loop's time at most.
	v.due = began.Add(max(viewEvery, 12*time.Since(began)))
	return pipeline.Forever, nil
}

func (v *Views) view(status *query.Status, listing query.Listing) *query.View {
	m := v.status.monitor
	return &query.View{
		Number:          v.version,
		Status:          status,
		Moment:          m.Moment(listing),
		Series:          v.series.With(m.OpenSecond()),
		Events:          v.events,
		EventsForgotten: v.forgotten,
	}
}
