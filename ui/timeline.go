package ui

import (
	"paygraph/engine"
)

// A timeline maps seconds to the chart's columns. Columns are counted from the run's
// first second, so that each keeps its seconds as the chart scrolls.
type timeline struct {
	origin, span engine.Time
	columns      int
	skipped      int64 // columns to the left of the screen
}

// timeline returns the stretch on show. It ends with the run, or half a chart after the cursor.
func (s *scene) timeline(columns int) timeline {
	t := timeline{origin: s.view.Series.At(0).From, span: s.span(), columns: columns}
	end := min(s.view.Moment.Clock, max(s.cursor+t.span/2, t.origin+t.span-1))
	t.skipped = max(0, t.lastColumn(end)+1-int64(columns))
	return t
}

// firstColumn and lastColumn return the columns of a second. They may be off the screen.
func (t timeline) firstColumn(at engine.Time) int64 {
	return int64(at-t.origin)*int64(t.columns)/int64(t.span) - t.skipped
}

func (t timeline) lastColumn(at engine.Time) int64 {
	return max(t.firstColumn(at), t.firstColumn(at+1)-1)
}

// timeAt returns the last second that starts in a column or before it.
func (t timeline) timeAt(column int) engine.Time {
	return t.origin + engine.Time(((int64(column)+t.skipped+1)*int64(t.span)-1)/int64(t.columns))
}

// visible returns the column of a second, if it is on the screen.
func (t timeline) visible(at engine.Time) (int, bool) {
	c := t.lastColumn(at)
	return int(c), at >= t.origin && c >= 0 && c < int64(t.columns)
}

// perColumn returns the seconds that a column stands for, rounded up.
func (t timeline) perColumn() engine.Time {
	return (t.span + engine.Time(t.columns) - 1) / engine.Time(t.columns)
}
