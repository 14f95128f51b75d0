package export

import (
	"context"
	_ "embed"
	"html/template"
	"io"
	"slices"
	"strings"

	"paygraph/engine"
	"paygraph/internal/query"
	"paygraph/internal/text"
)

//go:embed report.html
var reportSource string

var reportPage = template.Must(template.New("report").Funcs(template.FuncMap{
	"number": text.Number[int],
	"count":  text.Number[int64],
	"name":   label,
	"safe":   func(s string) string { return text.Printable(text.Clip(s, 400)) },
	"when":   when,
	"span":   text.Duration,
}).Parse(reportSource))

func label(name string) string { return text.Printable(query.Label(name)) }

func when(t engine.Time) string { return t.UTC().Format("2006-01-02 15:04:05") }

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
	At            *query.Moment
	Chosen        bool
	Warning       string
	Losses        int64

	Chart     *chart
	Greatest  []numberedMove
	Latest    []query.Move  // before a chosen moment, or in an input too short to have greatest ones
	Alerts    []query.Event // oldest first
	Unlisted  int           // alerts before and after those
	KeptSince engine.Time   // if the run has forgotten earlier alerts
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

func writeReport(ctx context.Context, w io.Writer, run query.Run, request *Request) (string, error) {
	view, err := run.View(ctx, "", 0)
	if err != nil {
		return "", err
	}
	whole, at := view.Moment, request.Moment
	r := &report{
		Name:      view.Status.Name,
		Command:   text.Printable(text.Clip(request.Command, 4000)),
		Whole:     whole,
		At:        at,
		Chosen:    request.Chosen,
		Warning:   whole.Warning(whole.Rules),
		Losses:    view.Status.Losses,
		Top:       at.ByDegree[:min(len(at.ByDegree), listedUsers)],
		Histogram: barsOf(at),
		Shapes:    shapesOf(at.Findings),
		Account:   whole.ByOutcome(),
	}
	for i, move := range whole.Greatest[:min(len(whole.Greatest), listedMoves)] {
		r.Greatest = append(r.Greatest, numberedMove{i + 1, move})
	}
	if r.Chosen || len(r.Greatest) == 0 {
		r.Latest = at.Moves[:min(len(at.Moves), listedMoves/2)]
	}
	isNoAlert := func(e query.Event) bool { return e.Kind != query.AlertFired && e.Kind != query.AlertResolved }
	alerts := slices.DeleteFunc(slices.Clone(view.Events), isNoAlert)
	r.Alerts = alertsNear(alerts, at.Clock)
	r.Unlisted = max(0, len(alerts)-listedAlerts)
	if view.EventsForgotten && len(alerts) > 0 {
		r.KeptSince = view.Events[0].Clock
	}
	if view.Series.Len() > 0 {
		r.Chart = newChart(view.Series, r, alerts)
		r.Culprit = findCulprit(ctx, run, r, request.User, alerts)
	}
	return "the report", reportPage.Execute(w, r)
}

// alertsNear returns as many alerts as are listed, around a time.
func alertsNear(alerts []query.Event, t engine.Time) []query.Event {
	after, _ := slices.BinarySearchFunc(alerts, t+1, func(e query.Event, t engine.Time) int { return int(e.Clock - t) })
	end := min(len(alerts), max(listedAlerts, after+listedAlerts/4))
	return alerts[max(0, end-listedAlerts):end]
}

func barsOf(m *query.Moment) (bars []bar) {
	buckets, most := m.Buckets(histogramRows), 1
	for _, b := range buckets {
		most = max(most, b.Users)
	}
	for _, b := range buckets {
		bars = append(bars, bar{b, max(1, 100*b.Users/most)})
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

// Title returns the names of the inputs without their folders.
func (r *report) Title() string {
	names := strings.Split(r.Name, ", ")
	for i, name := range names {
		names[i] = name[strings.LastIndexByte(strings.TrimRight(name, "/"), '/')+1:]
	}
	return text.Printable(text.Clip(strings.Join(names, ", "), 80))
}
