package ui

import (
	"cmp"
	"context"
	"slices"

	"paygraph/engine"
	"paygraph/internal/query"
)

// A past is a paused screen, and a cursor into the time before it.
type past struct {
	view   *query.View // as it was at the pause
	cursor engine.Time
	line   int64 // if it is not zero, the cursor is after this line, and not at the end of its second

	moment *query.Moment // on show; it lags behind the cursor until the run answers
	shown  query.Target  // of moment
	lost   error         // why it could not be read again

	exporting string // the extension that was chosen, while the cursor's moment has not come yet
	detail    detail

	reading bool // a question is open; no other is asked meanwhile, so a key held down piles up none
	ctx     context.Context
	stop    context.CancelFunc
}

// target names the moment that the user wants.
func (p *past) target(listing query.Listing) query.Target {
	t := query.Target{Line: p.view.Moment.Lines(), Clock: p.cursor, Listing: listing}
	if p.cursor >= p.view.Moment.Clock || p.line > 0 {
		t.Line = cmp.Or(p.line, t.Line)
		t.Clock = query.LastSecond
	}
	return t
}

func (m *model) replaying() bool {
	return m.latest.Status.Playback.Speed != 0 && !m.latest.Status.Ended
}

// togglePause freezes the screen. A replay is stopped instead, so that it can be stepped.
func (m *model) togglePause() {
	switch {
	case m.past != nil, m.held && m.replaying():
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
	p.shown = p.target(now.Listing)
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
	series := p.series()
	p.cursor = series.Before(t + 1)
	p.line = 0
}

// goToLine puts the cursor after a line. Its time is known once the moment has come.
func (m *model) goToLine(line int64) {
	m.pause()
	m.past.line = line
	if line > m.past.view.Moment.Lines() {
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
	find := (*scene).previousMove
	if forward {
		find = (*scene).nextMove
	}
	at, ok := find(m.scene())
	if !ok {
		m.say("the median has no further move that way")
		return
	}
	m.goTo(at)
}

// nextMove returns the time of the first move after the cursor.
func (s *scene) nextMove() (engine.Time, bool) {
	for _, move := range slices.Backward(s.live.Moment.Moves) {
		if move.At > s.cursor {
			return move.At, true
		}
	}
	return 0, false
}

// previousMove returns the time of the last move before the cursor.
func (s *scene) previousMove() (engine.Time, bool) {
	moves := s.view.Moment.Moves
	if n := len(moves); n > 0 && moves[n-1].At >= s.cursor {
		moves = s.Moves // those of the moment on show reach further back
	}
	for _, move := range moves {
		if move.At < s.cursor {
			return move.At, true
		}
	}
	return 0, false
}
