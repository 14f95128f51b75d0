package export

import (
	"context"
	"io"
	"slices"
	"sort"

	"paygraph/engine"
	"paygraph/internal/query"
)

// Every list of a report has a limit, and so the page has one.
const (
	listedAlerts  = 40
	listedMoves   = 8
	listedUsers   = 15
	histogramRows = 15
)

// A report is all that the page shows.
type report struct {
	Name, Command string
	Whole         *query.Moment // the end of the input
	At            *query.Moment // the moment that the report is about
	Chosen        bool          // the user chose that moment
	Losses        int64

	Chart     *chart
	Greatest  []numberedMove
	Latest    []query.Move  // before a chosen moment, or in an input too short to have greatest ones
	Changes   []query.Event // of the flags, oldest first
	Alerts    []query.Event // likewise
	Unlisted  int           // how many alerts are left out of that list
	KeptSince engine.Time   // the clock of the oldest event, if the run has forgotten earlier ones
	Histogram []bar
	Top       []engine.User
	Culprit   *culprit
	Shapes    []shape // of the last findings at the moment
	Account   []query.Outcome
}

type numberedMove struct {
	Number int
	query.Move
}

type bar struct {
	query.Bucket
	Percent int // of the longest
}

func writeReport(ctx context.Context, w io.Writer, run query.Run, request *Request) (written, error) {
	view, err := run.View(ctx, query.Listing{}, 0)
	if err != nil {
		return written{}, err
	}
	whole, at := view.Moment, request.Moment
	r := &report{
		Name:      view.Status.Name,
		Command:   request.Command,
		Whole:     whole,
		At:        at,
		Chosen:    request.Chosen,
		Losses:    view.Status.Losses,
		Top:       at.ByDegree[:min(len(at.ByDegree), listedUsers)],
		Histogram: barsOf(at),
		Shapes:    shapesOf(at.Findings),
		Account:   whole.ByOutcome(),
	}
	r.listMoves()
	isNoChange := func(e query.Event) bool { return e.Kind != query.Changed }
	r.Changes = slices.DeleteFunc(slices.Clone(view.Events), isNoChange)
	alerts := alertsAmong(view.Events)
	r.Alerts = alertsNear(alerts, at.Clock)
	r.Unlisted = max(0, len(alerts)-listedAlerts)
	if view.EventsForgotten && len(alerts) > 0 {
		r.KeptSince = view.Events[0].Clock
	}
	if view.Series.Len() > 0 {
		r.Chart = newChart(view.Series, r, alerts)
		r.Culprit = findCulprit(ctx, run, r, alerts)
	}
	return written{what: "the report"}, pages.ExecuteTemplate(w, "report.html", r)
}

// listMoves fills in the greatest and the latest moves.
func (r *report) listMoves() {
	for i, move := range r.Whole.Greatest[:min(len(r.Whole.Greatest), listedMoves)] {
		r.Greatest = append(r.Greatest, numberedMove{Number: i + 1, Move: move})
	}
	if r.Chosen || len(r.Greatest) == 0 {
		r.Latest = r.At.Moves[:min(len(r.At.Moves), listedMoves/2)]
	}
}

func alertsAmong(events []query.Event) (alerts []query.Event) {
	for _, e := range events {
		if e.Kind == query.AlertFired || e.Kind == query.AlertResolved {
			alerts = append(alerts, e)
		}
	}
	return alerts
}

// alertsNear returns as many alerts as a report lists. If it can choose, a quarter of them are after t.
func alertsNear(alerts []query.Event, t engine.Time) []query.Event {
	firstAfter := sort.Search(len(alerts), func(i int) bool { return alerts[i].Clock > t })
	end := min(len(alerts), max(listedAlerts, firstAfter+listedAlerts/4))
	return alerts[max(0, end-listedAlerts):end]
}

func barsOf(m *query.Moment) (bars []bar) {
	buckets := m.Buckets(histogramRows)
	most := 1
	for _, b := range buckets {
		most = max(most, b.Users)
	}
	for _, b := range buckets {
		bars = append(bars, bar{Bucket: b, Percent: max(1, 100*b.Users/most)})
	}
	return bars
}

// Traffic returns what a top user has received and sent, or "" if that is not known.
func (r *report) Traffic(name string) string {
	if t, ok := r.At.TrafficOf(name); ok {
		return t.In() + ", " + t.Out()
	}
	return ""
}
