package ui

import (
	"context"
	"sync"

	"paygraph/internal/query"
)

// A subscription keeps asking a run for its next view, with the lists that the user chose last.
type subscription struct {
	mu        sync.Mutex // guards the rest
	listing   query.Listing
	interrupt context.CancelFunc // ends the wait for a view with an older listing
}

func newSubscription() *subscription { return &subscription{interrupt: func() {}} }

// setListing never waits, so the screen may call it.
func (s *subscription) setListing(listing query.Listing) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.listing = listing
	s.interrupt()
}

// receive hands each new view to use, until ctx ends.
func (s *subscription) receive(ctx context.Context, run query.Run, use func(*query.View)) {
	last := &query.View{Moment: new(query.Moment)}
	for ctx.Err() == nil {
		waiting, interrupt := context.WithCancel(ctx)
		s.mu.Lock()
		listing := s.listing
		s.interrupt = interrupt
		s.mu.Unlock()

		after := last.Number
		if listing != last.Moment.Listing {
			after = 0
		}
		if view, err := run.View(waiting, listing, after); err == nil {
			last = view
			use(view)
		}
		interrupt()
	}
}
