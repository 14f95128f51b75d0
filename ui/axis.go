package ui

import (
	"paygraph/engine"
	"paygraph/internal/query"
)

const (
	rotationSign = '↻'
	changeSign   = '◆'
	firedSign    = '!'
	resolvedSign = '✓'
)

// axis draws the times under the chart, and marks the events and the cursor.
// With two rows it has a ruler above the times. With one, a time gives way to a mark.
func (s *scene) axis(t timeline, samples []sample, rows int) canvas {
	c := newCanvas(labelWidth+t.columns, rows)
	if rows == 0 {
		return c
	}
	if rows > 1 {
		c.drawRuler(samples)
	}
	c.drawEvents(t, s.view.Events)
	if x, ok := t.visible(s.cursor); ok && s.paused {
		c[0][labelWidth+x] = point{'▲', markTone}
	}
	c.drawTimes(t)
	return c
}

// drawRuler draws the line of the axis, which is broken where the feed had a gap.
func (c canvas) drawRuler(samples []sample) {
	c.write(labelWidth-1, 0, "└", dimTone)
	for x, sample := range samples {
		c[0][labelWidth+x] = point{'─', dimTone}
		if sample.gap {
			c[0][labelWidth+x] = point{gapSign, warningTone}
		}
	}
}

// drawTimes labels round times in the last row, and puts a tick on the ruler if there is one.
func (c canvas) drawTimes(t timeline) {
	const betweenLabels = 4
	fits := func(step engine.Time, labelLength int) bool {
		columns := int64(step) * int64(t.columns) / int64(t.span)
		return columns >= int64(labelLength+betweenLabels)
	}
	from := max(t.origin, t.timeAt(-1)+1)
	to := t.timeAt(t.columns - 1)
	for at, label := range query.RoundTimes(from, to, fits) {
		x := labelWidth + int(t.firstColumn(at))
		if len(c) > 1 && x < len(c[0]) && (c[0][x].sign == '─' || c[0][x].sign == gapSign) {
			c.write(x, 0, "┬", dimTone)
		}
		start := x - len(label)/2
		if c.isBlank(start, len(c)-1, len(label)) {
			c.write(start, len(c)-1, label, dimTone)
		}
	}
}

// drawEvents marks the events of the inputs and the alerts. No other mark covers that of an alert that fired.
func (c canvas) drawEvents(t timeline, events []query.Event) {
	for _, e := range events {
		if e.Kind == query.CommandReport || e.Kind == query.Outputs {
			continue
		}
		x, ok := t.visible(e.Clock)
		if ok && c[0][labelWidth+x].sign != firedSign {
			c[0][labelWidth+x] = eventMark(e.Kind)
		}
	}
}

func eventMark(kind query.EventKind) point {
	return [...]point{
		query.Rotation:      {rotationSign, warningTone},
		query.AlertFired:    {firedSign, badTone},
		query.AlertResolved: {resolvedSign, goodTone},
		query.CommandReport: {'$', warningTone},
		query.Outage:        {'✗', warningTone},
		query.Outputs:       {rotationSign, dimTone},
		query.Changed:       {changeSign, markTone},
	}[kind]
}
