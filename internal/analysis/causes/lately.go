package causes

import (
	"slices"

	"paygraph/engine"
	"paygraph/internal/query"
)

// This file answers for an alert. Its callers ask a log that has the open second too: see [Log.With].

// FirstMoveSince returns the cause of the median's first move since a time.
// It reports false if the median has only dipped within a second since then.
func (l *Log) FirstMoveSince(t engine.Time) (query.Cause, bool) {
	for _, move := range slices.Backward(l.moves.newestFirst()) {
		if move.At >= t {
			return move.Cause, true
		}
	}
	return query.Cause{}, false
}

// Lately returns what has happened lately in a graph that now has so many users.
func (l *Log) Lately(users int) query.Cause {
	c, _ := l.recent.cause(l.clock, users, leader{})
	return c
}

// Gained returns the edges that have lately come to a user, as far as the log has counted them.
func (l *Log) Gained(name string) engine.Leader { return l.recent.user(name).came.of(name) }
