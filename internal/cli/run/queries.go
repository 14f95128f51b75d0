package run

import (
	"context"
	"fmt"
	"math"

	"paygraph/internal/observer"
	"paygraph/internal/observer/history"
	"paygraph/internal/query"
	"paygraph/internal/text/names"
)

// ViewOptions say what a run keeps for its viewers.
type ViewOptions struct {
	History history.Limits
	Events  int     // how many alerts, rotations and the like are kept; zero is enough for a dashboard
	Speed   float64 // if not zero, the input is replayed at this multiple of its event time

	GraphOnly bool // nothing is asked but the graph of a window, so the sums of the top users are not kept
}

// queries is a [query.Run] in this process. Each question goes to the observer that can answer it.
type queries struct {
	query.Present
	*observer.Views
	*history.History
	play  func(query.Action)
	names func(era int) names.Folding
}

func (q *queries) fold(name string, at query.Target) string { return q.names(q.EraAt(at)).Fold(name) }

// User folds the name, which may have been typed, as the names of the feed were at that moment.
func (q *queries) User(ctx context.Context, name string, at query.Target) (*query.User, error) {
	return q.History.User(ctx, q.fold(name, at), at)
}

// Graph does the same.
func (q *queries) Graph(ctx context.Context, user string, at query.Target) (*query.Graph, error) {
	return q.History.Graph(ctx, q.fold(user, at), at)
}

// Trace does the same.
func (q *queries) Trace(ctx context.Context, name string, hops int, at query.Target) (*query.Trace, error) {
	return q.History.Trace(ctx, q.fold(name, at), hops, at)
}

// dossierReach is how much input a run that is still going reads again for a dossier.
// A service may have read for years.
const dossierReach = 1 << 30

// Dossier does the same, and reads up to the present.
func (q *queries) Dossier(ctx context.Context, name string, at query.Target) (*query.Dossier, error) {
	now := q.Status()
	stretch := history.Stretch{Until: now.Lines(), Bytes: dossierReach}
	if now.Ended {
		stretch.Bytes = math.MaxInt64
	}
	return q.History.Dossier(ctx, q.fold(name, at), at, stretch)
}

// Record refuses a line that the run has not read, which the history would look for in the input.
func (q *queries) Record(ctx context.Context, line int64) (*query.Record, error) {
	if line < 1 || line > q.Status().Lines() {
		return nil, fmt.Errorf("there is no %s", query.LineName(line, ""))
	}
	return q.History.Record(ctx, line)
}

func (q *queries) Play(action query.Action) { q.play(action) }

// Moment answers from the present for a target that the run has not passed, since the history knows only the past.
func (q *queries) Moment(ctx context.Context, target query.Target) (*query.Moment, error) {
	if now := q.Status(); !target.Whole && target.Line >= now.Lines() && target.Clock >= now.Clock {
		view, err := q.View(ctx, target.Listing, 0)
		if err != nil {
			return nil, err
		}
		if target.Line >= view.Moment.Lines() && target.Clock >= view.Moment.Clock {
			return view.Moment, nil
		}
	}
	target.Line = min(target.Line, q.Status().Lines())
	return q.History.Moment(ctx, target)
}
