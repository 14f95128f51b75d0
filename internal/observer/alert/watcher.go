package alert

import (
	"cmp"
	"slices"
	"time"

	"paygraph/engine"
	"paygraph/internal/analysis/patterns"
	"paygraph/internal/batch"
	"paygraph/internal/monitor"
	"paygraph/internal/query"
)

// A Watcher checks rules against a monitor.
type Watcher struct {
	monitor *monitor.Monitor
	notify  func(Alert)
	rules   []progress
	figures query.Figures // the monitor's, as last read
	began   engine.Time   // the first clock; batch.NoTime until there is one

	findingRules []Rule
	found        []*query.Finding // since the last check
}

// A progress is a rule, and how far it has come.
type progress struct {
	Rule
	held     bool      // its condition held after the last line
	since    int64     // the clock when the condition began to hold
	lastHeld int64     // the clock when it last held
	stalled  time.Time // for a share, the wall time since which the clock has stood at lastHeld
	firing   bool
	latest   Alert

	// A rule that fires twice in one second is latched: it stays firing until the clock moves.
	// Otherwise a flickering figure would fire with every payment.
	firedAt *int64 // the clock at the last firing; nil before the first
	latched bool

	deliveredFiring bool // the command last heard that the rule is firing
}

// NewWatcher returns a watcher that calls notify for each alert. The monitor must keep a log of causes.
func NewWatcher(rules []Rule, m *monitor.Monitor, notify func(Alert)) *Watcher {
	w := &Watcher{monitor: m, notify: notify, began: batch.NoTime}
	for i, r := range rules {
		isRepeated := slices.ContainsFunc(rules[:i], func(earlier Rule) bool { return earlier.Text == r.Text })
		switch {
		case isRepeated:
		case r.EachFinding:
			w.findingRules = append(w.findingRules, r)
		default:
			w.rules = append(w.rules, progress{Rule: r})
		}
	}
	if len(w.findingRules) > 0 {
		monitor.Find[*patterns.Finder](m).Listen(func(f *query.Finding) { w.found = append(w.found, f) })
	}
	return w
}

// CheckLine checks the rules after a line, or after a [Watcher.Stride] of them.
func (w *Watcher) CheckLine() {
	clock := w.monitor.Clock()
	if w.began == batch.NoTime {
		w.began = clock
	}
	w.capTimes(clock)
	w.raiseFindings()
	w.figures = w.monitor.Figures()
	for i := range w.rules {
		w.check(&w.rules[i], &w.figures)
	}
}

// capTimes moves the times of the rules back to the clock, if that was set back after a wrong date.
// Without it, a rule that last held in 2066 would never resolve.
func (w *Watcher) capTimes(clock engine.Time) {
	if clock == batch.NoTime {
		return
	}
	w.began = min(w.began, clock)
	for i := range w.rules {
		p := &w.rules[i]
		p.since = min(p.since, int64(clock))
		p.lastHeld = min(p.lastHeld, int64(clock))
	}
}

// awaitsFullWindow reports whether a rule is not checked yet, because the clock has not run for one window.
func (w *Watcher) awaitsFullWindow(p *progress) bool {
	rules := w.monitor.Rules()
	if rules.Window == engine.Forever { // which would never be full
		return false
	}
	return !p.firing && p.needsFullWindow() && w.monitor.Clock()-w.began < rules.Lifetime()
}

// check fires or resolves a rule, if the figures after a line call for that.
func (w *Watcher) check(p *progress, f *query.Figures) {
	value := p.Figure.Of(f)
	hasValue := p.Figure != Idle && (f.Users > 0 || p.Figure.Follows == query.FollowsFaults)
	holds := hasValue && !w.awaitsFullWindow(p) && p.holds(value)
	if holds {
		p.noteHolding(f)
	}
	p.held = holds

	clock := int64(f.Clock)
	firedThisSecond := p.firedAt != nil && *p.firedAt == clock
	withinKeep := clock-p.lastHeld < int64(p.Keep)
	isKept := withinKeep || p.latched && firedThisSecond
	switch {
	case p.firing && !holds && !isKept:
		w.setState(p, Resolved, value)
	case !p.firing && holds && clock-p.since >= int64(p.For):
		p.latched = firedThisSecond
		p.firedAt = new(clock)
		w.setState(p, Firing, value)
	}
}

// noteHolding updates the times of a rule whose condition holds now. p.held must still tell of the line before.
func (p *progress) noteHolding(f *query.Figures) {
	clock := int64(f.Clock)
	begins := !p.held && (!p.firing || p.Keep == 0)
	clockIsNew := f.Payments() <= 1 // there is none before the first payment
	if begins || clockIsNew {
		p.since = clock
	}
	if !p.held || p.lastHeld != clock {
		p.lastHeld = clock
		p.stalled = time.Time{}
	}
}

// CheckIdle checks the rules about idle time, when no line has come for so long.
func (w *Watcher) CheckIdle(idle time.Duration) {
	for i := range w.rules {
		p := &w.rules[i]
		if p.Figure == Idle && !p.firing && p.holds(idle.Seconds()-float64(p.For)) {
			clock := int64(w.monitor.Figures().Clock)
			p.since = clock
			p.lastHeld = clock
			w.setState(p, Firing, idle.Round(time.Millisecond).Seconds())
		}
	}
}

// CheckStalled lets wall time count towards the "for" duration of a rule on a share, while event time stands still.
// It stands still when every line is late or invalid, which is just when such a rule should fire.
func (w *Watcher) CheckStalled(now time.Time) {
	for i := range w.rules {
		p := &w.rules[i]
		if p.Figure.Unit != query.Share || !p.held || p.firing {
			continue
		}
		p.stalled = cmp.Or(p.stalled, now)
		heldFor := p.lastHeld - p.since + int64(now.Sub(p.stalled)/time.Second)
		if heldFor >= int64(p.For) {
			f := w.monitor.Figures()
			p.firedAt = new(int64(f.Clock))
			w.setState(p, Firing, p.Figure.Of(&f))
		}
	}
}

// Rules returns the text of each rule that can be firing.
func (w *Watcher) Rules() (texts []string) {
	for _, p := range w.rules {
		texts = append(texts, p.Text)
	}
	return texts
}

// setState fires or resolves a rule, and tells the listener.
func (w *Watcher) setState(p *progress, state State, value float64) {
	f := w.monitor.Figures()
	a := Alert{
		State:     state,
		Rule:      p.Text,
		Metric:    p.Figure.Name,
		Value:     value,
		Threshold: p.Threshold,
		Since:     engine.Time(p.since),
	}
	a.setMoment(&f)
	w.explain(&a, p.Figure, &f, p.rose(value))
	p.firing = state == Firing
	p.latest = a
	w.notify(a)
}

// resolutionOfGone returns the resolution of an alert whose rule this run does not have.
func (w *Watcher) resolutionOfGone(firing Alert) Alert {
	f := w.monitor.Figures()
	a := Alert{
		State:     Resolved,
		Rule:      firing.Rule,
		Metric:    firing.Metric,
		Value:     firing.Value,
		Threshold: firing.Threshold,
		Since:     firing.Since,
		Cause:     "the rule was removed",
	}
	a.setMoment(&f)
	if figure := figureNamed(a.Metric); figure != nil {
		a.Value = figure.Of(&f)
	}
	return a
}

// setMoment gives an alert the clock and the last line of some figures.
func (a *Alert) setMoment(f *query.Figures) {
	a.Clock = f.Clock
	a.Line = f.Lines()
	a.Place = f.PlaceOf(a.Line)
}

// Firing returns the alerts that are firing.
func (w *Watcher) Firing() (alerts []Alert) {
	for _, p := range w.rules {
		if p.firing {
			alerts = append(alerts, p.latest)
		}
	}
	return alerts
}

// Undelivered yields the latest alert of each rule whose state has changed since the last call.
// Called after every alert, it yields them all. Called after a backlog, it yields only those that still matter.
func (w *Watcher) Undelivered(yield func(Alert) bool) {
	for i := range w.rules {
		if p := &w.rules[i]; p.deliveredFiring != p.firing {
			p.deliveredFiring = p.firing
			if !yield(p.latest) {
				return
			}
		}
	}
}
