package ui

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"paygraph/engine"
	"paygraph/internal/query"
	"paygraph/internal/text"
)

var moveColumns = []column{{ink: faint, yields: 2}, {}, {ink: plain, yields: 1}, {ink: plain, elastic: 19}}

var whyPanel = &panel{digit: "3", weight: 3, list: whyItMoved}

// whyItMoved lists the median's moves with their causes, and rotations and alerts between them, newest first.
func whyItMoved(s *scene) content {
	c := content{title: "Why it moved", empty: s.empty("the median has not moved")}
	c.columns = moveColumns
	between := newEventRows(s)
	for _, move := range s.Moves {
		c.rows = append(c.rows, between.takeSince(move.At)...)
		if s.matches(move.Cause.Who()) {
			c.rows = append(c.rows, s.moveRow(move))
		}
	}
	c.rows = append(c.rows, between.takeSince(math.MinInt64)...)
	return c
}

// eventRows hands out the rows that stand between the moves, newest first: the events, and the run's resumption.
type eventRows struct {
	scene      *scene
	events     []query.Event // those not yet taken, oldest first
	resumption bool          // its row is still to be taken
}

func newEventRows(s *scene) *eventRows {
	resumedLine := s.view.Status.ResumedLine
	hadResumed := resumedLine > 0 && resumedLine <= s.Lines()
	return &eventRows{scene: s, events: s.view.Events, resumption: hadResumed && s.filter == ""}
}

// takeSince returns the remaining rows whose clock is t or later.
func (r *eventRows) takeSince(t engine.Time) (rows []row) {
	if resumed := r.scene.view.Status.ResumedClock; r.resumption && resumed >= t {
		rows = append(r.takeEventsSince(resumed+1), r.scene.resumeRow())
		r.resumption = false
	}
	return append(rows, r.takeEventsSince(t)...)
}

func (r *eventRows) takeEventsSince(t engine.Time) (rows []row) {
	s := r.scene
	for i, e := range slices.Backward(r.events) {
		if e.Clock < t {
			break
		}
		r.events = r.events[:i]
		if e.Clock <= s.Clock && s.matches(e.Text, e.User, eventWords[e.Kind]) {
			rows = append(rows, s.eventRow(e))
		}
	}
	return rows
}

func (s *scene) moveRow(move query.Move) row {
	sign, colour := direction(move.To > move.From)
	if move.Flips > 0 {
		sign, colour = "~", faint
	}
	user, at := move.Culprit()
	account := move.Account()
	return row{
		cells: []string{s.stamp(move.At), sign, move.Change(), account},
		names: upToName(account, user),
		sign:  colour,
		key:   strconv.FormatInt(int64(move.First), 10),
		link:  link{at: &at, user: user},
	}
}

func (s *scene) resumeRow() row {
	line, clock := s.view.Status.ResumedLine, s.view.Status.ResumedClock
	account := "resumed after line " + text.Number(line)
	if s.Resumed.Line == line && !s.Resumed.HasLog {
		account += "; paygraph explain reaches further back"
	}
	return row{
		cells: []string{s.clockStamp(clock), "▶", "state", account},
		sign:  faint,
		key:   "resume",
		link:  link{at: &clock},
	}
}

var eventWords = [...]string{
	query.Rotation:      "input",
	query.AlertFired:    "alert",
	query.AlertResolved: "resolved",
	query.CommandReport: "command",
	query.Outage:        "server",
	query.Outputs:       "output",
	query.Changed:       "flags",
}

func (s *scene) eventRow(e query.Event) row {
	mark := eventMark(e.Kind)
	account := e.Text
	rule, rest, _ := strings.Cut(e.Text, "; ")
	if e.Fired() && (rule == "finding" || strings.HasPrefix(rule, "finding ")) { // the rest names the kind again
		account = rest
	}
	return row{
		cells: []string{s.clockStamp(e.Clock), string(mark.sign), eventWords[e.Kind], account},
		sign:  mark.tone.ink(),
		key:   e.Wall.String() + e.Text,
		link:  link{at: &e.Clock, user: e.User},
	}
}
