package alert

import (
	"cmp"
	"slices"
	"time"

	"paygraph/engine"
	"paygraph/internal/monitor"
	"paygraph/internal/query"
)

// A Watcher checks rules against a monitor.
type Watcher struct {
	monitor *monitor.Monitor
	notify  func(Alert)
	rules   []progress
	figures query.Figures // the monitor's, as last read
}

// A progress is a rule, and how far it has come.
type progress struct {
	Rule
	held     bool      // its condition did, after the last line
	since    int64     // the clock when it began to
	lastHeld int64     // and when it last did
	stalled  time.Time // since when it has held with the clock at lastHeld; only for a share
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
	w := &Watcher{monitor: m, notify: notify}
	for _, r := range rules {
		if !slices.ContainsFunc(w.rules, func(p progress) bool { return p.Text == r.Text }) {
			w.rules = append(w.rules, progress{Rule: r})
		}
	}
	return w
}

// Line checks the rules after a payment or an invalid line.
func (w *Watcher) Line() {
	w.figures = w.monitor.Figures()
	for i := range w.rules {
		w.check(&w.rules[i], &w.figures)
	}
}

func (w *Watcher) check(p *progress, f *query.Figures) {
	value, clock := p.Figure.Of(f), int64(f.Clock)
	hasValue := p.Figure != Idle && (f.Users > 0 || p.Figure.Follows == query.FollowsFaults)
	holds := hasValue && p.holds(value)

	begins := !p.held && (!p.firing || p.Keep == 0)
	clockIsNew := f.Payments() <= 1 // there is none before the first payment
	if holds && (begins || clockIsNew) {
		p.since = clock
	}
	if holds && (!p.held || p.lastHeld != clock) {
		p.lastHeld = clock
		p.stalled = time.Time{}
	}
	p.held = holds

	firedThisSecond := p.firedAt != nil && *p.firedAt == clock
	isKept := clock-p.lastHeld < int64(p.Keep) || p.latched && firedThisSecond
	switch {
	case p.firing && !holds && !isKept:
		w.change(p, Resolved, value)
	case !p.firing && holds && clock-p.since >= int64(p.For):
		p.latched = firedThisSecond
		p.firedAt = new(clock)
		w.change(p, Firing, value)
	}
}

// Idle checks the rules about idle time, when no line has come for so long.
func (w *Watcher) Idle(idle time.Duration) {
	for i := range w.rules {
		p := &w.rules[i]
		if p.Figure == Idle && !p.firing && p.holds(idle.Seconds()-float64(p.For)) {
			clock := int64(w.monitor.Figures().Clock)
			p.since, p.lastHeld = clock, clock
			w.change(p, Firing, idle.Round(time.Millisecond).Seconds())
		}
	}
}

// Stalled lets wall time count towards the for of a rule on a share, while event time stands still.
// Event time does so when every line is late or invalid, which is just what such a rule is about.
func (w *Watcher) Stalled(now time.Time) {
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
			w.change(p, Firing, p.Figure.Of(&f))
		}
	}
}

// Rules returns the text of each rule.
func (w *Watcher) Rules() (texts []string) {
	for _, p := range w.rules {
		texts = append(texts, p.Text)
	}
	return texts
}

func (w *Watcher) change(p *progress, state State, value float64) {
	f := w.monitor.Figures()
	a := Alert{
		State:     state,
		Rule:      p.Text,
		Metric:    p.Figure.Name,
		Value:     value,
		Threshold: p.Threshold,
		Clock:     f.Clock,
		Since:     engine.Time(p.since),
		Line:      f.Lines(),
		Place:     f.PlaceOf(f.Lines()),
	}
	w.explain(&a, p.Figure, &f, p.rose(value))
	p.firing = state == Firing
	p.latest = a
	w.notify(a)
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

// Undelivered yields the latest alert of each rule whose state is not the one that it last yielded.
// Used after every alert it yields them all; used after a backlog, only what still matters.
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
