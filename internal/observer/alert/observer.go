package alert

import (
	"cmp"
	"time"

	"paygraph/engine"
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

	queued []Alert // by an earlier run

	// live says that the run has got past its backlog. So has one that resumes a live run which was killed:
	// the lines that it reads again may have raised alerts for which the command was not run.
	live, resumedLive, stopping bool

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

// NewObserver returns the observer for some rules.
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
	if a.commandLine != "" {
		a.command = StartCommand(a.commandLine, Timeout, func(report string) {
			a.status.Announce(query.CommandReport, a.status.Status().Clock, report)
		}, func() { a.inbox.Post(a.inbox.MarkUnsaved) })
		for _, alert := range a.queued {
			a.command.Send(alert)
		}
	}
	a.showFiring()
	return nil
}

// Begin notes that the input is not idle.
func (a *Observer) Begin(*feed.Block) error {
	a.applying = true
	return nil
}

// Limit lets as many payments go together as cannot change any rule.
func (a *Observer) Limit(left batch.Rows) int { return max(1, a.Stride(left)) }

// Applied checks the rules.
func (a *Observer) Applied(step batch.Rows) error {
	if last := step.Outcomes[step.To-1]; last.IsPayment() || last == batch.Invalid {
		a.Line()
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
	s := a.status.Current()
	if s.Ended {
		a.deliver()
		return pipeline.Forever, nil
	}
	a.pipe.look(s)
	if !a.applying {
		a.Idle(time.Since(cmp.Or(s.LastLine, s.Started)))
	}
	if a.follows && !s.CatchingUp {
		a.Stalled(time.Now())
	}
	// A merge that waits for a quiet input is not catching up, and yet the others' backlog is still to come.
	caughtUp := !s.CatchingUp && s.Behind == 0 && !s.LastLine.IsZero()
	a.resumedLive = a.resumedLive && !caughtUp
	if !a.live && !a.inBacklog() && a.command != nil && a.follows {
		a.live = true
		a.inbox.SaveNow()
	}
	// A pipe that has given nothing has no backlog.
	if !a.inBacklog() || a.pipe.lasts && s.LastLine.IsZero() {
		a.deliver()
	}
	return pipeline.Soon, nil
}

// Drain implements [pipeline.Drainer].
func (a *Observer) Drain() {
	a.stopping = true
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

func (a *Observer) changed(alert Alert) {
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
	a.showFiring()
	a.inbox.MarkUnsaved()
	if !a.inBacklog() {
		a.deliver()
	}
}

func (a *Observer) showFiring() {
	var firing []query.Alert
	for _, alert := range a.Firing() {
		firing = append(firing, query.Alert{Rule: alert.Rule, Since: alert.Since, Account: alert.Account()})
	}
	a.status.Update(func(s *query.Status) { s.Rules, s.Alerts = a.Rules(), firing })
}

// inBacklog reports whether the lines being read are old ones, whose alerts should wake no one.
// Those of a replay count as new.
func (a *Observer) inBacklog() bool {
	s := a.status.Current()
	return (s.CatchingUp || a.pipe.lasts) && s.Playback.Speed == 0 && !a.resumedLive
}

func (a *Observer) deliver() {
	if a.command == nil {
		return
	}
	for alert := range a.Undelivered {
		a.command.Send(alert)
		a.inbox.MarkUnsaved()
	}
}

// A pipe does not say how much is waiting in it. Its backlog lasts until its clock stops outrunning the wall's.
type pipeBacklog struct {
	lasts    bool
	lookedAt time.Time
	clock    engine.Time // at that look
}

func (p *pipeBacklog) look(s *query.Status) {
	if p.lasts && !s.LastLine.IsZero() && time.Since(p.lookedAt) >= pipeline.Soon {
		p.lasts = p.lookedAt.IsZero() || s.Clock-p.clock > 1
		p.lookedAt, p.clock = time.Now(), s.Clock
	}
}
