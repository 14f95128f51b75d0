package ui

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"paygraph/engine"
	"paygraph/internal/query"
)

// rewindIfNeeded asks the run for the moment under the cursor, unless that is on show or on its way.
func (m *model) rewindIfNeeded() tea.Cmd {
	p := m.past
	if p == nil || p.reading {
		return nil
	}
	target := p.target(m.listing())
	if target == p.shown {
		return nil
	}
	if p.viewHas(target) {
		p.moment = p.view.Moment
		p.shown = target
		p.lost = nil
		p.cursor = p.view.Moment.Clock
		return nil
	}
	p.reading = true
	ctx, run := p.ctx, m.run
	return func() tea.Msg {
		moment, err := run.Moment(ctx, target)
		return momentAnswer{past: p, target: target, moment: moment, err: err}
	}
}

// viewHas reports whether a target is the moment of the pause, so that the run need not be asked.
func (p *past) viewHas(target query.Target) bool {
	paused := p.view.Moment
	sameLine := target.Clock == query.LastSecond && target.Line == paused.Lines()
	sameUsers := target.Listing == paused.Listing || paused.Users == 0
	return sameLine && sameUsers
}

// A momentAnswer is the run's answer to a question about the past.
type momentAnswer struct {
	past   *past
	target query.Target
	moment *query.Moment
	err    error
}

// byLine reports whether the question named an earlier line, and not a time.
func (a momentAnswer) byLine() bool {
	return a.target.Clock == query.LastSecond && a.target.Line < a.past.view.Moment.Lines()
}

// takeMoment shows an answer, and starts an export that was waiting for it.
func (m *model) takeMoment(a momentAnswer) (cmd tea.Cmd) {
	a.deliver()
	if a.past != m.past { // the user has left that pause
		return nil
	}
	if m.past.exporting != "" {
		cmd = m.export(m.past.exporting)
	}
	if a.err != nil && a.byLine() {
		m.say("that line cannot be shown: " + a.err.Error())
	}
	return cmd
}

func (a momentAnswer) deliver() {
	p := a.past
	p.reading = false
	p.shown = a.target
	p.lost = nil
	switch {
	case a.err == nil:
		p.moment = a.moment
		if a.byLine() && a.target.Line == p.line {
			p.cursor = max(a.moment.Clock, p.view.Series.At(0).From)
		}
	case a.byLine():
		p.line = 0
	case a.target.Clock == query.LastSecond: // only the listing was new, and the panels apply its filter too
		p.moment = p.view.Moment
	default:
		p.moment = fromSeries(p.view, a.target.Clock)
		p.lost = a.err
	}
}

// fromSeries returns what a view still knows of a second that cannot be read again.
func fromSeries(view *query.View, t engine.Time) *query.Moment {
	point := view.Series.At(view.Series.Find(t))
	m := &query.Moment{Rules: view.Moment.Rules}
	m.Clock = point.To
	m.Median = engine.Median(point.Range(query.Median).Last)
	m.Users = int(point.Range(query.Users).Last)
	m.Edges = int(point.Range(query.Edges).Last)
	isLater := func(move query.Move) bool { return move.First > m.Clock }
	m.Moves = slices.DeleteFunc(slices.Clone(view.Moment.Moves), isLater)
	return m
}
