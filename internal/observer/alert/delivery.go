package alert

import (
	"cmp"
	"slices"
	"time"

	"paygraph/engine"
	"paygraph/internal/pipeline"
	"paygraph/internal/query"
	"paygraph/internal/text"
)

// This file says which alerts the command hears. The lines that are there at the first start are a backlog, whose
// alerts should wake no one: at its end the command hears only what still matters. From then on it hears every alert.

// startCommand starts the command with the alerts that an earlier run left waiting.
func (a *Observer) startCommand() {
	report := func(message string) { a.status.Announce(query.CommandReport, a.status.Status().Clock, message) }
	if a.commandLine == "" {
		if len(a.queued) > 0 {
			waiting := text.Count(len(a.queued), "waiting alert")
			report("there is no --on-alert any more, so it will not hear of " + waiting)
		}
		return
	}
	tried := func() { a.inbox.Post(a.inbox.MarkUnsaved) }
	a.command = StartCommand(a.commandLine, usualPatience, report, tried)
	for _, alert := range a.queued {
		a.command.Send(alert)
	}
	a.queued = nil
	a.showDelivery()
}

func (a *Observer) showDelivery() {
	if a.command == nil {
		return
	}
	if now := a.command.Delivery(); now != a.status.Current().Delivery {
		a.status.Update(func(s *query.Status) { s.Delivery = now })
	}
}

// inBacklog reports whether the lines being read are old ones. Those of a replay count as new.
func (a *Observer) inBacklog() bool {
	s := a.status.Current()
	readsOldLines := s.CatchingUp || a.pipe.lasts
	isReplay := s.Playback.Speed != 0
	return readsOldLines && !isReplay && !a.pastBacklog
}

// noteEndOfBacklog marks the run as live once it has caught up, and saves that at once, in case the run is killed.
func (a *Observer) noteEndOfBacklog(s *query.Status) {
	if a.command == nil || a.pastBacklog {
		return
	}
	live := !a.inBacklog()
	if live && !a.live {
		a.inbox.SaveNow()
	}
	a.live = live
	// The backlog may be yet to come: before the first line, and in a merge that waits for a quiet input.
	a.pastBacklog = live && s.Behind == 0 && !s.LastLine.IsZero()
}

// hold keeps the alert of a finding for the next delivery, unless the finding leaves the window before that.
func (a *Observer) hold(alert Alert) {
	a.forgetOldFindings(alert.Clock)
	a.held = append(a.held, alert)
	a.held = a.held[max(0, len(a.held)-queueSize):]
}

func (a *Observer) forgetOldFindings(clock engine.Time) {
	for len(a.held) > 0 && clock-a.held[0].Clock >= a.monitor.Rules().Lifetime() {
		a.held = a.held[1:]
	}
}

// deliver sends the command each change of state and each finding that it has not heard of, in their order.
func (a *Observer) deliver() {
	if a.command == nil {
		return
	}
	due := slices.AppendSeq(a.held, a.Undelivered)
	a.held = nil
	slices.SortStableFunc(due, func(x, y Alert) int { return cmp.Compare(x.Line, y.Line) })
	for _, alert := range due {
		a.send(alert)
	}
}

func (a *Observer) send(alert Alert) {
	if a.follows {
		alert.WallTime = engine.Time(time.Now().Unix())
	}
	a.command.Send(alert)
	a.inbox.MarkUnsaved()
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
