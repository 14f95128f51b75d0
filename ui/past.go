package ui

import (
	"cmp"
	"context"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"paygraph/engine"
	"paygraph/internal/query"
)

// A past is a paused screen, and a cursor into the time before it.
type past struct {
	view   *query.View // as it was at the pause
	cursor engine.Time
	line   int64 // if it is not zero, the cursor is after this line, and not at the end of its second

	moment *query.Moment
	shown  query.Target // of moment
	lost   error        // why it could not be read again

	exporting string // the extension that was chosen, while the cursor's moment has not come yet
	detail    detail

	reading bool // a moment was asked for; one at a time, so that a key held down does not pile up questions
	ctx     context.Context
	stop    context.CancelFunc
}

// target names the moment that the user wants.
func (p *past) target(filter query.Filter) query.Target {
	t := query.Target{Line: p.view.Moment.Lines(), Clock: p.cursor, Filter: filter}
	if p.cursor >= p.view.Moment.Clock || p.line > 0 {
		t.Line, t.Clock = cmp.Or(p.line, t.Line), query.LastSecond
	}
	return t
}

func (m *model) replaying() bool {
	return m.latest.Status.Playback.Speed != 0 && !m.latest.Status.Ended
}

// togglePause freezes the screen. A replay is stopped instead, so that it can be stepped.
func (m *model) togglePause() {
	switch {
	case m.past != nil || m.held && m.replaying():
		m.goLive()
	case m.replaying():
		m.hold(true)
	default:
		m.pause()
	}
}

func (m *model) hold(held bool) {
	m.held = held
	if held {
		m.run.Play(query.Hold)
	} else {
		m.run.Play(query.Resume)
	}
}

func (m *model) pause() {
	if m.past != nil {
		return
	}
	now := m.latest.Moment
	p := &past{view: m.latest, cursor: now.Clock, moment: now}
	p.shown = p.target(now.Filter)
	p.ctx, p.stop = context.WithCancel(m.ctx)
	m.past = p
	m.hold(true)
}

func (m *model) unpause() {
	if m.past != nil {
		m.past.stop()
		m.past = nil
	}
}

func (m *model) goLive() {
	m.unpause()
	m.hold(false)
}

func (m *model) stepReplay() {
	m.unpause()
	m.held = true
	m.run.Play(query.Step)
}

// goTo puts the cursor at the end of a second, or at the nearest that the run has.
func (m *model) goTo(t engine.Time) {
	if m.latest.Series.Len() == 0 {
		return
	}
	m.pause()
	p := m.past
	if t > p.view.Moment.Clock || p.view.Series.Len() == 0 {
		p.view = m.latest
	}
	p.cursor, p.line = new(p.series()).Before(t+1), 0
}

// goToLine puts the cursor after a line. Its time is known once the moment has come.
func (m *model) goToLine(line int64) {
	m.pause()
	if m.past.line = line; line > m.past.view.Moment.Lines() {
		m.past.view = m.latest
	}
}

// move takes the cursor at least so many seconds on or back, to one that had a payment.
func (m *model) move(seconds engine.Time) {
	s := m.scene()
	all := m.latest.Series
	if m.past != nil {
		all = all.With(m.past.detail.points)
	}
	switch {
	case all.Len() == 0:
	case seconds < 0:
		m.goTo(s.cursor + seconds)
	case s.paused:
		m.goTo(max(all.After(s.cursor+seconds-1), s.cursor+1))
	}
}

// jump takes the cursor to the median's move before it, or after it.
func (m *model) jump(forward bool) {
	s := m.scene()
	moves, found := s.view.Moment.Moves, -1
	if forward {
		moves = m.latest.Moment.Moves
	} else if n := len(moves); n > 0 && moves[n-1].At >= s.cursor {
		moves = s.Moves // they reach further back
	}
	for i, move := range moves { // newest first
		if forward && move.At > s.cursor || !forward && move.At < s.cursor && found < 0 {
			found = i
		}
	}
	if found < 0 {
		m.say("the median has no further move that way")
		return
	}
	m.goTo(moves[found].At)
}

// rewound is the answer to a question about the past.
type rewound struct {
	past   *past
	target query.Target
	moment *query.Moment
	err    error
}

func (r rewound) byLine() bool {
	return r.target.Clock == query.LastSecond && r.target.Line < r.past.view.Moment.Lines()
}

func (m *model) rewindIfNeeded() tea.Cmd {
	p := m.past
	if p == nil || p.reading {
		return nil
	}
	target := p.target(m.search.filter())
	switch {
	case target == p.shown:
		return nil
	case target.Clock == query.LastSecond && target.Line == p.view.Moment.Lines() && (target.Filter == p.view.Moment.Filter || p.view.Moment.Users == 0):
		p.moment, p.shown, p.lost, p.cursor = p.view.Moment, target, nil, p.view.Moment.Clock
		return nil
	}
	p.reading = true
	ctx, run := p.ctx, m.run
	return func() tea.Msg {
		moment, err := run.Moment(ctx, target)
		return rewound{p, target, moment, err}
	}
}

func (r rewound) deliver() {
	p := r.past
	p.reading, p.shown, p.lost = false, r.target, nil
	switch {
	case r.err == nil:
		if p.moment = r.moment; r.byLine() && r.target.Line == p.line {
			p.cursor = max(r.moment.Clock, p.view.Series.At(0).From)
		}
	case r.byLine():
		p.line = 0
	case r.target.Clock == query.LastSecond: // only the filter was new, and the panels apply that too
		p.moment = p.view.Moment
	default:
		p.moment, p.lost = fromSeries(p.view, r.target.Clock), r.err
	}
}

// fromSeries returns what a view still knows of a second that cannot be read again.
func fromSeries(run *query.View, t engine.Time) *query.Moment {
	point := run.Series.At(run.Series.Find(t))
	last := func(figure *query.Figure) int { return int(point.Range(figure).Last) }
	m := &query.Moment{Rules: run.Moment.Rules}
	m.Clock, m.Median, m.Users, m.Edges = point.To, engine.Median(last(query.Median)), last(query.Users), last(query.Edges)
	m.Moves = slices.DeleteFunc(slices.Clone(run.Moment.Moves), func(move query.Move) bool { return move.First > m.Clock })
	return m
}
