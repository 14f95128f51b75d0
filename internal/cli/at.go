package cli

import (
	"context"
	"fmt"
	"strings"

	"paygraph/engine"
	"paygraph/internal/decode/times"
	"paygraph/internal/query"
	"paygraph/internal/text"
)

// An atFlag is the value of --at, which takes what the dashboard's g does.
type atFlag struct {
	typed string
	query.Destination
	isDate bool // it has no time, and stands for the last second of that day
}

func (a *atFlag) parse(ofFeed times.Options) error {
	a.Destination = query.ParseDestination(a.typed, func(typed string) (engine.Time, bool) {
		span, ok := ofFeed.Typed(typed)
		a.isDate = span.Last > span.First
		return span.Last, ok
	})
	if a.Destination == (query.Destination{}) {
		return fmt.Errorf("--at %s: give a date, and perhaps a time, such as 2016-04-07T03:33:19Z; "+
			"or 03:33:19, -5m, +1h or a line", text.Quote(a.typed))
	}
	return nil
}

// needsSpan reports whether the moment depends on when the input's first and last payments are.
func (a *atFlag) needsSpan() bool {
	const tooManyLines = 1e9 // so a greater number is a time
	isLineOrTime := a.Form == query.Absolute && a.Line > 0 && a.Line < tooManyLines
	return isLineOrTime || a.Form == query.TimeOfDay || a.Form == query.Relative
}

// aim sets the target for an input whose payments go from one time to another. Those matter only if it needsSpan.
func (a *atFlag) aim(target *query.Target, first, last engine.Time) {
	switch {
	case a.Form == query.NoTime, a.Line > 0 && a.Seconds < first:
		target.Line = a.Line
	case a.Form == query.Relative && strings.Contains(a.typed, "+"):
		target.Clock = a.From(first)
	default:
		target.Clock = a.From(last)
	}
}

// aimIn sets the target by the first and the last payment of a run.
func (a *atFlag) aimIn(ctx context.Context, run query.Run, target *query.Target) error {
	view, err := run.View(ctx, query.Listing{}, 0)
	if err != nil {
		return err
	}
	if view.Series.Len() > 0 {
		a.aim(target, view.Series.At(0).From, view.Moment.Clock)
	}
	return nil
}
