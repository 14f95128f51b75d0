package ui

import (
	"fmt"

	"paygraph/engine"
	"paygraph/internal/query"
	"paygraph/internal/text"
)

var moveColumns = []column{{ink: faint}, {}, {ink: plain, optional: true}, {ink: plain, elastic: 22}}

var whyPanel = &panel{draw: whyItMoved}

// whyItMoved lists the median's moves with their causes, and rotations and alerts between them, newest first.
func whyItMoved(s *scene, _ size) content {
	c := content{title: "Why it moved", empty: s.empty("the median has not moved")}
	c.columns = moveColumns
	events := s.view.Events
	eventsFrom := func(t engine.Time) {
		for ; len(events) > 0 && events[len(events)-1].Clock >= t; events = events[:len(events)-1] {
			if e := events[len(events)-1]; e.Clock <= s.Clock && s.filter.Matches(e.Text) {
				c.rows = append(c.rows, s.eventRow(e))
			}
		}
	}
	run := s.view.Status
	resumed := run.ResumedLine > 0 && run.ResumedLine <= s.Lines() && s.filter == ""
	resumedFrom := func(t engine.Time) {
		if resumed && run.ResumedClock >= t {
			eventsFrom(run.ResumedClock + 1)
			c.rows, resumed = append(c.rows, s.resumeRow()), false
		}
	}
	for _, move := range s.Moves {
		resumedFrom(move.At)
		eventsFrom(move.At)
		if s.filter.Matches(move.Cause.Who()) {
			c.rows = append(c.rows, s.moveRow(move))
		}
	}
	resumedFrom(-wholeRun)
	eventsFrom(-wholeRun)
	return c
}

func (s *scene) moveRow(move query.Move) row {
	sign, colour := direction(move.To > move.From)
	if move.Flips > 0 {
		sign, colour = "~", faint
	}
	user, at := move.Culprit()
	to := link{at: &at, user: user}
	return row{[]string{s.stamp(move.At), sign, move.Change(), move.Account()}, colour, fmt.Sprint(move.First), to}
}

func (s *scene) resumeRow() row {
	line, clock := s.view.Status.ResumedLine, s.view.Status.ResumedClock
	account := "resumed after line " + text.Number(line)
	if s.Resumed.Line == line && !s.Resumed.HasLog {
		account += "; paygraph explain reaches further back"
	}
	return row{[]string{s.clockStamp(clock), "▶", "state", account}, faint, "resume", link{at: &clock}}
}

func (s *scene) eventRow(e query.Event) row {
	mark, when := eventMark(e.Kind), s.clockStamp(e.Clock)
	kind := [...]string{
		query.Rotation: "input", query.AlertFired: "alert", query.AlertResolved: "resolved", query.CommandReport: "command", query.Outage: "server", query.Outputs: "output",
	}[e.Kind]
	return row{[]string{when, string(mark.sign), kind, e.Text}, mark.tone.ink(), e.Wall.String() + e.Text, link{at: &e.Clock, user: e.User}}
}
