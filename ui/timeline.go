package ui

import (
	"math"
	"slices"
	"time"

	"paygraph/engine"
	"paygraph/internal/query"
)

const wholeRun = math.MaxInt64

var zooms = []engine.Time{
	query.Minute, 2 * query.Minute, 5 * query.Minute, 10 * query.Minute, 30 * query.Minute, query.Hour, 3 * query.Hour, 6 * query.Hour,
	query.Day, 7 * query.Day, 30 * query.Day, 90 * query.Day, query.Year, 3 * query.Year, wholeRun,
}

// fittingZoom returns the zoom that the chart opens on: ten windows, and a hundred pauses of a slow feed.
// A window of an hour or more is for looking at history, and gets a hundred.
func (s *scene) fittingZoom() engine.Time {
	window, windows := engine.Time(s.view.Moment.Rules.Window/time.Second), engine.Time(10)
	if window >= query.Hour {
		windows = 100
	}
	i, _ := slices.BinarySearch(zooms, max(10*query.Minute, windows*window, 100*s.view.Series.Pace()))
	return zooms[i]
}

// length returns the seconds of the whole run, but at least a minute.
func (s *scene) length() engine.Time {
	if s.view.Series.Len() == 0 {
		return query.Minute
	}
	return max(query.Minute, s.view.Moment.Clock-s.view.Series.At(0).From+1)
}

// span returns the seconds that the chart shows.
func (s *scene) span() engine.Time { return min(s.zoom, s.length()) }

// nextZoom returns the next zoom that makes a difference.
func (s *scene) nextZoom(out bool) engine.Time {
	i, _ := slices.BinarySearch(zooms, s.span())
	switch {
	case !out:
		return zooms[max(0, i-1)]
	case zooms[i] >= s.length() || zooms[i+1] >= s.length():
		return wholeRun
	}
	return zooms[i+1]
}

// A timeline maps seconds to the chart's columns. Columns are counted from the run's
// first second, so that each keeps its seconds as the chart scrolls.
type timeline struct {
	origin, span engine.Time
	columns      int
	skipped      int64 // columns to the left of the screen
}

// timeline ends with the run, or half a chart after the cursor.
func (s *scene) timeline(columns int) timeline {
	t := timeline{origin: s.view.Series.At(0).From, span: s.span(), columns: columns}
	end := min(s.view.Moment.Clock, max(s.cursor+t.span/2, t.origin+t.span-1))
	t.skipped = max(0, t.last(end)+1-int64(columns))
	return t
}

// first and last return the columns of a second. They may be off the screen.
func (t timeline) first(at engine.Time) int64 {
	return int64(at-t.origin)*int64(t.columns)/int64(t.span) - t.skipped
}

func (t timeline) last(at engine.Time) int64 { return max(t.first(at), t.first(at+1)-1) }

// timeAt returns the last second that starts in a column or before it.
func (t timeline) timeAt(column int) engine.Time {
	return t.origin + engine.Time(((int64(column)+t.skipped+1)*int64(t.span)-1)/int64(t.columns))
}

// visible returns the column of a second, if it is on the screen.
func (t timeline) visible(at engine.Time) (int, bool) {
	c := t.last(at)
	return int(c), at >= t.origin && c >= 0 && c < int64(t.columns)
}

// A sample is what a column of the chart shows.
type sample struct {
	query.Range
	known bool // the run had begun, and not ended
	gap   bool // no payment came for a while, and the value is the one from before
}

// leastGap returns the longest pause that is no gap for a feed.
func leastGap(run query.Series) engine.Time { return 10 * run.Pace() }

// perColumn returns the seconds that a column stands for, rounded up.
func (t timeline) perColumn() engine.Time {
	return (t.span + engine.Time(t.columns) - 1) / engine.Time(t.columns)
}

// counts is samples for the payments of a feed that has under one a second. Each column has their number.
func (t timeline) counts(run query.Series) []sample {
	samples := t.samples(run, query.Rate)
	payments := make([]float64, t.columns)
	for i := max(0, run.Find(t.timeAt(-1))); i < run.Len() && t.first(run.At(i).From) < int64(t.columns); i++ {
		p := run.At(i)
		first, last := t.first(p.From), t.first(p.To)
		for c := max(0, first); c <= min(last, int64(t.columns)-1); c++ {
			payments[c] += float64(p.Payments) / float64(last-first+1)
		}
	}
	for c := range samples {
		samples[c].Range = query.Steady(int64(payments[c] + 0.5))
	}
	return samples
}

// samples keeps each column's extremes, so that a spike of one second shows at any zoom.
func (t timeline) samples(run query.Series, figure *query.Figure) []sample {
	samples, longest := make([]sample, t.columns), max(leastGap(run), t.perColumn())
	cover := func(from, to engine.Time, r query.Range, gap bool) {
		for c := max(0, t.first(from)); c <= min(t.last(to), int64(t.columns)-1); c++ {
			if s := &samples[c]; s.known {
				s.Range, s.gap = s.Then(r), s.gap || gap
			} else {
				*s = sample{r, true, gap}
			}
		}
	}
	for i := max(0, run.Find(t.timeAt(-1))); i < run.Len(); i++ {
		p := run.At(i)
		if t.first(p.From) >= int64(t.columns) {
			break
		}
		r := p.Range(figure)
		if r == query.Unknown {
			continue
		}
		if i+1 == run.Len() {
			if figure.Unit != query.PerSecond || i == 0 { // the rate of a second that is not over would be a false dip
				cover(p.From, p.To, r, false)
			}
			break
		}
		cover(p.From, p.To, r, false)
		if next := run.At(i + 1).From; next > p.To+1 {
			if figure.Unit == query.PerSecond {
				r.Last = 0
			}
			cover(p.To+1, next-1, query.Steady(r.Last), next-p.To > longest)
		}
	}
	return samples
}
