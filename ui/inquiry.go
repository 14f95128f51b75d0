package ui

import (
	"context"
	"time"

	tea "github.com/charmbracelet/bubbletea"
)

// An inquiry keeps a page's answer up to date with the moment on show. The graph keeps no payments, so each answer
// costs the run a reading of the window. The zero value has asked nothing.
type inquiry[Answer any] struct {
	answer *Answer // nil until the first has come
	err    error

	asked   bool
	line    int64              // of the moment that was asked about last
	nextAsk time.Time          // when a live screen may ask again
	cancel  context.CancelFunc // not nil while a question is open
}

// A delivery puts the run's answer where it belongs, on the model's goroutine.
type delivery func()

// A question is asked on another goroutine, so it must not read the model.
type question[Answer any] func(context.Context, *scene) (*Answer, error)

// refresh asks a question about the moment on show, unless that was done already or it is too soon.
func (q *inquiry[Answer]) refresh(m *model, about question[Answer]) tea.Cmd {
	if q.cancel != nil {
		return nil
	}
	s := m.scene()
	hasMoment := !s.loading && s.lost == nil
	tooSoon := !s.paused && s.now.Before(q.nextAsk)
	if !hasMoment || q.asked && (tooSoon || s.Lines() == q.line) {
		return nil
	}
	return q.ask(m, s, about)
}

func (q *inquiry[Answer]) ask(m *model, s *scene, about question[Answer]) tea.Cmd {
	q.asked = true
	q.line = s.Lines()
	ctx, cancel := context.WithCancel(m.ctx)
	q.cancel = cancel
	now := m.now
	return func() tea.Msg {
		answer, err := about(ctx, s)
		// Reading takes a processor from ingestion, so the longer it took, the longer the next question waits.
		nextAsk := now().Add(max(time.Second/2, 5*now().Sub(s.now)))
		if s.paused { // going back to live is to show at once
			nextAsk = time.Time{}
		}
		return delivery(func() {
			if ctx.Err() != nil { // the question was dropped
				return
			}
			cancel()
			q.cancel = nil
			q.answer = answer
			q.err = err
			q.nextAsk = nextAsk
		})
	}
}

// stop implements [asker].
func (q *inquiry[Answer]) stop() {
	if q.cancel != nil {
		q.cancel()
		q.cancel = nil
		q.asked = false
	}
}

// whyNoAnswer says why there is no answer to show, or returns "" if there is one.
func (q *inquiry[Answer]) whyNoAnswer(s *scene) string {
	switch {
	case s.lost != nil:
		return "not kept for this moment: " + s.lost.Error()
	case q.err != nil:
		return "the payments are not known: " + q.err.Error()
	case q.answer == nil:
		return "reading the window again…"
	}
	return ""
}
