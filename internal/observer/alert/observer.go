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

	queued []Alert // those for which an earlier run had yet to run the command

	live     bool // the run has got past its backlog
	stopping bool // the run was told to stop

	// resumedLive is set while the run catches up after a live run that was killed. Those lines are no backlog:
	// they may have raised alerts for which the command was not run.
	resumedLive bool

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
		report := func(message string) {
			a.status.Announce(query.CommandReport, a.status.Status().Clock, message)
		}
		ran := func() { a.inbox.Post(a.inbox.MarkUnsaved) }
		a.command = StartCommand(a.commandLine, Timeout, report, ran)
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

// Limit returns how many rows may be applied before the rules are checked again.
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
	a.noteEndOfBacklog(s)
	pipeIsSilent := a.pipe.lasts && s.LastLine.IsZero() // and so it has no backlog
	if !a.inBacklog() || pipeIsSilent {
		a.deliver()
	}
	return pipeline.Soon, nil
}

// noteEndOfBacklog marks the run as live once it has caught up, and saves that at once, in case the run is killed.
func (a *Observer) noteEndOfBacklog(s *query.Status) {
	// A merge that waits for a quiet input is not catching up, and yet the others' backlog is still to come.
	caughtUp := !s.CatchingUp && s.Behind == 0 && !s.LastLine.IsZero()
	if caughtUp {
		a.resumedLive = false
	}
	servesCommand := a.command != nil && a.follows
	if servesCommand && !a.live && !a.inBacklog() {
		a.live = true
		a.inbox.SaveNow()
	}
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

// changed records and announces an alert. Unless it comes from a backlog, the command gets it too.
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
	a.status.Update(func(s *query.Status) {
		s.Rules = a.Rules()
		s.Alerts = firing
	})
}

// inBacklog reports whether the lines being read are old ones, whose alerts should wake no one.
// Those of a replay count as new.
func (a *Observer) inBacklog() bool {
	s := a.status.Current()
	readsOldLines := s.CatchingUp || a.pipe.lasts
	isReplay := s.Playback.Speed != 0
	return readsOldLines && !isReplay && !a.resumedLive
}

// deliver sends the command each change of state that it has not heard of.
func (a *Observer) deliver() {
	if a.command == nil {
		return
	}
	for alert := range a.Undelivered {
		a.command.Send(alert)
		a.inbox.MarkUnsaved()
	}
}

// A pipeBacklog tells when a pipe has caught up. A pipe does not say how much is waiting in it,
// so its backlog is taken to last while event time runs faster than wall time.
type pipeBacklog struct {
	lasts    bool
	lookedAt time.Time
	clock    engine.Time // at that look
}

// look ends the backlog if the clock has moved by a second at most since the last look.
func (p *pipeBacklog) look(s *query.Status) {
	if !p.lasts || s.LastLine.IsZero() || time.Since(p.lookedAt) < pipeline.Soon {
		return
	}
	isFirstLook := p.lookedAt.IsZero()
	p.lasts = isFirstLook || s.Clock-p.clock > 1
	p.lookedAt = time.Now()
	p.clock = s.Clock
}
