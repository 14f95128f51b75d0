package ui

import (
	"cmp"
	"time"

	"paygraph/engine"
	"paygraph/internal/query"
)

// A scene is all that the panels draw from.
type scene struct {
	*query.Moment              // the one on show
	view          *query.View  // the run around it, frozen while paused
	live          *query.View  // the newest
	series        query.Series // of view, with any detail
	now           time.Time

	paused  bool
	cursor  engine.Time // where the user wants to be; the moment may still be on its way
	rewound bool        // the cursor is before the end of the run
	loading bool        // the moment under the cursor has not come yet
	lost    error       // why the moment could not be read again, and has only the chart's figures

	filter  query.Filter
	matches func(texts ...string) bool // says whether the filter keeps a row
	orders  orders
	figure  *query.Figure // on the chart
	zoom    engine.Time
}

func (m *model) scene() *scene {
	s := &scene{
		Moment:  m.latest.Moment,
		view:    m.latest,
		live:    m.latest,
		series:  m.latest.Series,
		now:     m.now(),
		cursor:  m.latest.Moment.Clock,
		filter:  m.search.filter(),
		matches: m.search.matches,
		orders:  m.orders,
		figure:  m.figure,
		zoom:    m.zoom,
	}
	if p := m.past; p != nil {
		s.Moment = p.moment
		s.view = p.view
		s.series = p.series()
		s.paused = true
		s.cursor = p.cursor
		s.rewound = p.cursor < p.view.Moment.Clock
		s.loading = p.shown != p.target(p.shown.Listing)
		s.lost = p.lost
	}
	s.zoom = cmp.Or(s.zoom, s.fittingZoom())
	return s
}

// stamp writes a time as briefly as the clock beside it allows.
func (s *scene) stamp(t engine.Time) string { return s.stampBeside(t, s.Clock) }

// stampBeside has the date if the time is a day or more from the clock, or if the window holds more than a day.
func (s *scene) stampBeside(t, clock engine.Time) string {
	holdsDays := s.Rules.Window > 24*time.Hour && s.length() > query.Day
	if max(clock-t, t-clock) >= query.Day || holdsDays {
		return t.UTC().Format("2006-01-02 15:04")
	}
	return t.UTC().Format(time.TimeOnly)
}

// clockStamp is stamp for a reading of the clock, which shows nothing before the first payment.
func (s *scene) clockStamp(t engine.Time) string {
	if t == 0 {
		return ""
	}
	return s.stamp(t)
}

// empty says why a list has no rows. That is the usual reason, unless the moment is lost or a filter is set.
func (s *scene) empty(usually string) string {
	switch {
	case s.lost != nil:
		return "not kept for this moment"
	case s.filter != "":
		return "nothing matches /" + string(s.filter)
	}
	return usually
}

// emptyHistory is [scene.empty] for a list of what has happened, which a resumed run may know only in part.
func (s *scene) emptyHistory(usually string) string {
	if s.Resumed.Line > 0 {
		usually = "none since the resume"
	}
	return s.empty(usually)
}
