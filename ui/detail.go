package ui

import (
	tea "github.com/charmbracelet/bubbletea"

	"paygraph/engine"
	"paygraph/internal/query"
)

// A detail is finer points for the stretch of the chart around the cursor. A run merges its old points. If a merged
// point is wider than a column, the chart would be flat where the log lists moves, so the lines are read again.
type detail struct {
	from, to engine.Time // the stretch that was asked for last
	points   []query.Point
	reading  bool
}

// series returns the points to chart.
func (p *past) series() query.Series { return p.view.Series.With(p.detail.points) }

// A detailAnswer is the run's answer to a question for detail.
type detailAnswer struct {
	past   *past
	points []query.Point
}

func (a detailAnswer) deliver() {
	a.past.detail.points = a.points
	a.past.detail.reading = false
}

// needsDetail reports whether a chart of some span has merged points that are too wide, and no detail for them.
func (p *past) needsDetail(span engine.Time) bool {
	const columns = 100
	all := &p.view.Series
	leftmost := all.At(max(0, all.Find(p.cursor-span/2)))
	isFineEnough := leftmost.Seconds == 1 || columns*(leftmost.To-leftmost.From) < span
	wasAsked := p.detail.from <= p.cursor-span && p.cursor+span <= p.detail.to
	return !isFineEnough && !wasAsked
}

func (m *model) detailIfNeeded() tea.Cmd {
	p := m.past
	if p == nil || p.detail.reading || p.view.Series.Len() == 0 {
		return nil
	}
	span := m.scene().span()
	if !p.needsDetail(span) {
		return nil
	}
	// It asks for more than is on screen, so that a few steps need no other question.
	p.detail.from = p.cursor - 2*span
	p.detail.to = p.cursor + 2*span
	p.detail.reading = true

	all := &p.view.Series
	from := all.At(max(0, all.Find(p.detail.from))).From
	to := query.Target{Line: p.view.Moment.Lines(), Clock: all.At(all.Find(p.detail.to)).To}
	ctx, run := p.ctx, m.run
	return func() tea.Msg {
		points, _ := run.Detail(ctx, from, to) // if the lines are gone, the merged points stay, and the moment says so
		return detailAnswer{past: p, points: points}
	}
}
