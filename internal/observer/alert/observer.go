package alert

import (
	"cmp"
	"slices"
	"time"

	"paygraph/internal/batch"
	"paygraph/internal/feed"
	"paygraph/internal/monitor"
	"paygraph/internal/observer"
	"paygraph/internal/pipeline"
	"paygraph/internal/query"
	"paygraph/internal/text"
)

// An Observer checks the rules as a run goes on, announces each alert, and delivers it to the --on-alert command.
type Observer struct {
	pipeline.Base
	*Watcher
	status *observer.Status
	inbox  *pipeline.Inbox

	record      func([]byte)
	commandLine string
	follows     bool
	command     *Command // nil if there is no command line, and before Start

	// An earlier run has left these.
	queued []Alert      // those for which it had yet to run the command
	gone   []storedRule // its rules that this run does not have, until they are resolved

	held        []Alert // of the findings in a backlog
	live        bool    // the run is in no backlog, so a later run has none
	pastBacklog bool    // nor can one come any more

	applying bool // a block has begun and not ended
	pipe     pipeBacklog
}

// Options say which alerts a run has.
type Options struct {
	Rules   []Rule
	Command string // for the shell; may be empty
	Pipe    bool   // some input is a pipe
	Follow  bool
}

// NewObserver returns the observer for some rules. With none it only ends the alerts of an earlier run.
func NewObserver(o Options, m *monitor.Monitor, status *observer.Status, inbox *pipeline.Inbox) *Observer {
	a := &Observer{
		status:      status,
		inbox:       inbox,
		record:      func([]byte) {},
		commandLine: o.Command,
		follows:     o.Follow,
		pipe:        pipeBacklog{lasts: o.Pipe},
	}
	a.Watcher = NewWatcher(o.Rules, m, a.changed)
	return a
}

// Record has each alert put in a file too, as a line of JSON.
func (a *Observer) Record(put func([]byte)) { a.record = put }

// Start starts the command, and shows the alerts that an earlier run left firing.
func (a *Observer) Start(feed.Cursor) error {
	// The state of an earlier release lacks the first clock. If an edge has left the window, that has run long enough.
	if a.began == batch.NoTime && a.monitor.Figures().Evicted > 0 {
		a.began = a.monitor.Clock() - a.monitor.Rules().Lifetime()
	}
	a.startCommand()
	a.showFiring()
	return nil
}

// Begin notes that the input is not idle.
func (a *Observer) Begin(*feed.Block) error {
	a.resolveGone()
	a.applying = true
	return nil
}

// Limit returns how many rows may be applied before the rules are checked again.
func (a *Observer) Limit(left batch.Rows) int { return max(1, a.Stride(left)) }

// Applied checks the rules.
func (a *Observer) Applied(step batch.Rows) error {
	isRecord := func(o batch.Outcome) bool { return o != batch.Blank && o != batch.Header }
	if slices.ContainsFunc(step.Outcomes[step.From:step.To], isRecord) {
		a.CheckLine()
	}
	if a.inBacklog() {
		a.forgetOldFindings(a.monitor.Clock())
	}
	return nil
}

// End notes that the input may be idle again.
func (a *Observer) End(*feed.Block) error {
	a.applying = false
	return nil
}

// Tick does what depends on wall time: idle rules, and the end of a backlog.
func (a *Observer) Tick() (time.Duration, error) {
	a.resolveGone()
	if a.command == nil && len(a.rules) == 0 {
		return pipeline.Forever, nil
	}
	defer a.showDelivery()
	s := a.status.Current()
	if s.Ended {
		a.deliver()
		return pipeline.Forever, nil
	}
	a.pipe.look(s)
	if !a.applying {
		a.CheckIdle(time.Since(cmp.Or(s.LastLine, s.Started)))
	}
	if a.follows && !s.CatchingUp {
		a.CheckStalled(time.Now())
	}
	a.noteEndOfBacklog(s)
	pipeIsSilent := a.pipe.lasts && s.LastLine.IsZero() // and so it has no backlog
	if !a.inBacklog() || pipeIsSilent {
		a.deliver()
	}
	return pipeline.Soon, nil
}

// resolveGone resolves each rule that was firing when the last run ended, and that this run does not have.
func (a *Observer) resolveGone() {
	for _, rule := range a.gone {
		alert := rule.Latest.restored()
		if rule.Firing {
			alert = a.resolutionOfGone(alert)
			a.announce(alert)
		}
		if rule.Delivered && a.command != nil {
			a.send(alert)
		}
	}
	a.gone = nil
}

// Drain implements [pipeline.Drainer].
func (a *Observer) Drain() {
	if a.command != nil {
		a.command.Drain()
	}
}

// Finish waits for the command.
func (a *Observer) Finish(pipeline.Ending) error {
	if a.command != nil {
		a.command.Close()
		a.command = nil
	}
	return nil
}

// changed records and announces an alert. Unless it comes from a backlog, the command gets it too.
func (a *Observer) changed(alert Alert) {
	a.announce(alert)
	switch {
	case alert.Metric != findingMetric:
		a.showFiring()
	case a.command != nil:
		a.hold(alert)
	}
	if !a.inBacklog() {
		a.deliver()
	}
}

func (a *Observer) announce(alert Alert) {
	kind := query.AlertFired
	if alert.State == Resolved {
		kind = query.AlertResolved
	}
	a.record(text.JSON(alert, ""))
	a.status.Tell(query.Event{
		Kind:  kind,
		Clock: alert.Clock,
		Text:  alert.Rule + "; " + alert.Account(),
		Line:  alert.Line,
		User:  alert.User,
	})
	a.inbox.MarkUnsaved()
}

func (a *Observer) showFiring() {
	var firing []query.Alert
	for _, alert := range a.Firing() {
		firing = append(firing, query.Alert{Rule: alert.Rule, Since: alert.Since, Account: alert.Account()})
	}
	a.status.Update(func(s *query.Status) {
		s.Rules = a.Rules()
		s.Alerts = firing
	})
}
