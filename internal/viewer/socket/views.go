package socket

import (
	"context"
	"time"

	"paygraph/internal/query"
)

// pace is the least time between two views.
func (s *Server) pace() time.Duration {
	if s.run.Status().CatchingUp {
		return busyEvery
	}
	return viewEvery
}

// nextView waits for a view that is newer than the one a viewer has, and returns what the viewer lacks of it.
func (s *Server) nextView(ctx context.Context, q *question) (*update, error) {
	if !q.Has.Started.Equal(s.run.Status().Started) {
		q.Has = held{} // what the viewer has is from before a restart
	}
	view, err := s.viewAfter(ctx, q.Target.Listing, q.Has.Number)
	if err != nil {
		return nil, err
	}
	return q.Has.updateTo(view), nil
}

// viewAfter returns a viewer's first view at once, and later ones at the server's pace.
// Viewers who ask for the plain lists share their views.
func (s *Server) viewAfter(ctx context.Context, listing query.Listing, after int64) (*query.View, error) {
	if after == 0 {
		return s.run.View(ctx, listing, 0)
	}
	if listing == (query.Listing{}) {
		return s.sharedView(ctx, after)
	}
	if err := sleep(ctx, s.pace()); err != nil {
		return nil, err
	}
	return s.run.View(ctx, listing, after)
}

func (s *Server) sharedView(ctx context.Context, after int64) (*query.View, error) {
	if view := s.view.Load(); view != nil && view.Number > after {
		return view, nil
	}
	if !s.viewing.take(ctx) {
		return nil, ctx.Err()
	}
	defer s.viewing.release()

	var shared int64
	if view := s.view.Load(); view != nil {
		if view.Number > after { // another viewer made it while this one waited
			return view, nil
		}
		shared = view.Number
	}
	if err := sleep(ctx, s.pace()-time.Since(s.viewedAt)); err != nil {
		return nil, err
	}
	// This waits for a view after the shared one, and not after the viewer's own.
	// Otherwise a viewer who is ahead would keep the turn from those who are not.
	view, err := s.run.View(ctx, query.Listing{}, shared)
	if err != nil {
		return nil, err
	}
	s.view.Store(view)
	s.viewedAt = time.Now()
	return view, nil
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
	return ctx.Err()
}
