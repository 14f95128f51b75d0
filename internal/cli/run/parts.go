package run

import (
	"cmp"
	"slices"

	"paygraph/internal/analysis"
	"paygraph/internal/analysis/account"
	"paygraph/internal/analysis/amounts"
	"paygraph/internal/analysis/causes"
	"paygraph/internal/analysis/duplicates"
	"paygraph/internal/analysis/marks"
	"paygraph/internal/analysis/patterns"
	"paygraph/internal/analysis/series"
	"paygraph/internal/batch"
	"paygraph/internal/feed"
	"paygraph/internal/monitor"
	"paygraph/internal/observer"
	"paygraph/internal/observer/accounts"
	"paygraph/internal/observer/alert"
	"paygraph/internal/observer/history"
	"paygraph/internal/query"
	"paygraph/internal/sink"
	"paygraph/internal/stage"
	"paygraph/internal/state"
	"paygraph/internal/text/names"
)

// This file has the parts of a run, in the order in which a line meets them. A part that is not needed is left out.

// An optional is an entry of a list, and whether the run needs it.
type optional[Part any] struct {
	needed bool
	part   Part
}

func needed[Part any](list []optional[Part]) (parts []Part) {
	for _, entry := range list {
		if entry.needed {
			parts = append(parts, entry.part)
		}
	}
	return parts
}

// stagesInOrder returns those that need the times of an input's earlier batches.
func (c *Config) stagesInOrder() []batch.Stage {
	// A line that will be filtered must have no say in the hour that repeats, so it is filtered here already.
	hasZone := c.Decode.Times.Zone != ""
	early := c.tests.Where.WithoutTimes()
	return needed([]optional[batch.Stage]{
		{hasZone && !early.IsEmpty(), stage.Names{Folding: c.Names}},
		{hasZone && !early.IsEmpty(), stage.Where{Set: early}},
		{hasZone, stage.RepeatedHour{Unordered: c.Sort}},
	})
}

// stages returns the others that the batches of each input go through. After them comes the guard against wrong dates.
func (c *Config) stages() []batch.Stage {
	d := &c.Decode
	return needed([]optional[batch.Stage]{
		{true, stage.Names{Folding: c.Names}},
		{!c.tests.Where.IsEmpty(), stage.Where{Set: c.tests.Where}},
		{!c.tests.ReverseWhen.IsEmpty(), stage.Reverse{Set: c.tests.ReverseWhen}},
		{d.Amount != "", stage.Money{Amount: d.Amount, Currency: d.CurrencyField(), DecimalComma: d.DecimalComma}},
		{d.ID != "", stage.ID{Field: d.ID}},
		{c.ceiling != 0, stage.Ceiling{Time: c.ceiling}},
	})
}

// NewMonitor returns the run's monitor, which has read nothing.
func (c *Config) NewMonitor() (*monitor.Monitor, error) {
	// The graph's account of each second costs time, so only a run that asks for it has an analysis that watches.
	isViewed := c.View != nil
	isWatched := isViewed || len(c.Alerts) > 0 || c.Snapshots != ""
	isPriced := c.Decode.Amount != ""
	// A viewer shows the sums of the top users from the finder's window, and the run that resumes a state may have one.
	showsSums := isPriced && (isViewed && !c.View.GraphOnly || c.State != "")
	return monitor.New(c.Rules, needed([]optional[analysis.Analysis]{
		{true, account.New(c.Rules, isWatched)},
		{true, new(marks.Counter)},
		{c.Decode.ID != "" || c.hadIDs, duplicates.New(c.Rules.Lifetime())},
		{isPriced, amounts.New(c.Rules.Lifetime(), c.Decode.DecimalComma)},
		{c.Patterns.Sought() || showsSums, patterns.New(c.Patterns, c.Rules.Lifetime())},
		{isWatched, causes.New(c.Rules)},
		{isViewed, series.New()},
	})...)
}

// Sinks returns those that the run has a path for.
func (c *Config) Sinks() []Sink {
	all := []Sink{
		{"--output", c.Output, sink.Medians},
		{"--rejects", c.Rejects, sink.Rejects},
		{"--snapshots", c.Snapshots, sink.SnapshotsEvery(c.SnapshotEvery)},
		{"--findings", c.Findings, sink.Findings},
		{"--alerts", c.AlertLog, nil},
	}
	return slices.DeleteFunc(all, func(s Sink) bool { return s.Path == "" })
}

// addObservers makes the observers. The loop tells them of each step in this order, and has them finish in the reverse.
func (r *Run) addObservers(c *Config) {
	m := r.loop.Monitor
	inbox := &r.loop.Inbox

	// First the status, which most of the others read.
	r.observe(r.status)

	if len(c.Alerts) > 0 || c.State != "" { // a state may have alerts of rules that are gone
		alerts := alert.NewObserver(c.alertOptions(), m, r.status, inbox)
		if c.AlertLog != "" {
			alerts.Record(r.files.Add("--alerts", c.AlertLog).Put)
		}
		r.observe(alerts)
	}

	// The files come before their sinks, so that they are ready before those start, and open until those have finished.
	r.observe(r.files)
	for _, s := range c.Sinks() {
		if s.new != nil {
			r.observe(s.new(r.files.Add(s.Flag, s.Path), m))
		}
	}

	// After the sinks, so that --rejects has the line at which the run fails.
	if c.Strict {
		r.observe(observer.Strict{})
	}
	if c.Follow {
		r.observe(observer.Warner(r.status))
		r.observe(observer.FlagChecker(r.status, c.Mistyped))
	}
	if c.Accounts {
		r.accounts = accounts.New(m, c.Patterns)
		r.observe(r.accounts)
	}
	r.observe(observer.Trimmer(m))

	switch {
	case c.View != nil:
		r.addViewObservers(c.View)
		r.queries.names = func(int) names.Folding { return c.Names }
	case c.State != "":
		r.addHistory(history.UnviewedLimits)
	}
}

func (r *Run) addViewObservers(o *ViewOptions) {
	r.queries = &queries{Present: r.status, play: func(query.Action) {}}
	if o.Speed != 0 {
		pacer := observer.NewPacer(o.Speed, r.status, &r.loop.Inbox)
		r.queries.play = pacer.Play
		r.observe(pacer)
	}
	r.queries.History = r.addHistory(o.History)

	// Last the views, which show what all the others have made of a step.
	r.queries.Views = observer.NewViews(r.status, &r.loop.Inbox, cmp.Or(o.Events, 1000))
	r.observe(r.queries.Views)
}

// sections returns those of the state, in the order in which they are restored: the settings, the monitor and the
// feed, and then each observer that has one, since the history holds cursors of the feed.
func (r *Run) sections(settings state.Section) []state.Section {
	all := []state.Section{settings}
	all = append(all, r.loop.Monitor.Sections()...)
	all = append(all, r.feed.(feed.Durable))
	for _, o := range r.loop.Observers {
		if section, ok := o.(state.Section); ok {
			all = append(all, section)
		}
	}
	return all
}
