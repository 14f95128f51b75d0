package ui

import (
	"math"
	"slices"
	"time"

	"paygraph/engine"
	"paygraph/internal/query"
)

const wholeRun = math.MaxInt64

// zooms are the spans that the chart can show.
var zooms = []engine.Time{
	query.Minute, 2 * query.Minute, 5 * query.Minute, 10 * query.Minute, 30 * query.Minute,
	query.Hour, 3 * query.Hour, 6 * query.Hour,
	query.Day, 7 * query.Day, 30 * query.Day, 90 * query.Day,
	query.Year, 3 * query.Year,
	wholeRun,
}

// fittingZoom returns the zoom that the chart opens on. It covers ten minutes, ten windows and a hundred of the
// feed's long pauses. A window of an hour or more is for looking at history, so then it covers a hundred windows.
func (s *scene) fittingZoom() engine.Time {
	window := engine.Time(s.view.Moment.Rules.Window / time.Second)
	windows := engine.Time(10)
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
