package ui

import (
	"math"
	"strings"

	"github.com/guptarohit/asciigraph"

	"paygraph/internal/decode/money"
	"paygraph/internal/query"
	"paygraph/internal/text"
)

const (
	spikeSign  = '┊'
	gapSign    = '╌'
	cursorSign = '╎'
)

var chartPanel = &panel{digit: "1", weight: 7, draw: chart}

// chart draws a figure over time.
func chart(s *scene, inner size) content {
	c := content{title: s.figure.Title, notes: []string{"whole run", text.Seconds(s.span())}}
	if s.figure.Unit == query.Currency && s.view.Status.Money.Currency() != "" {
		c.title += " in " + money.Label(s.view.Status.Money.Currency())
	}
	if s.span() < s.length() {
		c.notes = []string{text.Seconds(s.span()) + " of " + text.Seconds(s.length())}
	}
	columns := inner.width - labelWidth
	axisRows := min(2, (inner.height+1)/4)
	if s.view.Series.Len() == 0 || columns < 2 || inner.height < 2 {
		c.notes = nil
		if s.view.Series.Len() == 0 {
			c.empty = "no payment yet"
		}
		return c
	}
	t := s.timeline(columns)
	samples := t.samples(s.series, s.figure)
	isSlowFeed := s.figure == query.Rate && s.series.Pace() > 1
	if isSlowFeed && t.perColumn() > 1 {
		c.title = "Payments in each " + text.Seconds(t.perColumn())
		samples = t.counts(s.series)
	}
	grid := plot(samples, newScale(samples, inner.height-axisRows, s.figure.Unit))
	if x, ok := t.visible(s.cursor); ok && s.paused {
		grid.markCursor(labelWidth + x)
	}
	c.lines = append(grid.lines(), s.axis(t, samples, axisRows).lines()...)
	return c
}

// plot draws each column's last value as a line, and its extremes as whiskers.
func plot(samples []sample, scale scale) canvas {
	grid := plotLine(samples, scale)
	grid.drawWhiskers(samples, scale)
	return grid
}

// plotLine draws the labels of the scale, and a line through each column's last value.
func plotLine(samples []sample, scale scale) canvas {
	// asciigraph draws a column for each step from one value to the next, so it needs one value more.
	// It is given whole rows, so that it rounds nothing.
	levels := make([]float64, len(samples)+1)
	for x, s := range samples {
		levels[x+1] = math.NaN()
		if s.known {
			levels[x+1] = float64(scale.level(s.Last))
		}
	}
	levels[0] = levels[1]
	top := scale.rows - 1
	drawn := asciigraph.Plot(levels,
		asciigraph.Height(top),
		asciigraph.LowerBound(0),
		asciigraph.UpperBound(float64(top)),
		asciigraph.Offset(2),
		asciigraph.YAxisValueFormatter(scale.label))

	grid := newCanvas(labelWidth+len(samples), scale.rows)
	for y, line := range strings.Split(drawn, "\n") {
		runes := []rune(line)
		grid.write(0, y, string(runes[1:labelWidth+1]), dimTone)
		grid.write(labelWidth, y, string(runes[labelWidth+1:]), dataTone)
	}
	return grid
}

// drawWhiskers fills each column from its lowest value to its highest, and breaks the line in a gap.
func (c canvas) drawWhiskers(samples []sample, scale scale) {
	top := scale.rows - 1
	for x, s := range samples {
		if !s.known {
			continue
		}
		for level := scale.level(s.Low); level <= scale.level(s.High); level++ {
			p := &c[top-level][labelWidth+x]
			switch {
			case p.sign == ' ':
				*p = point{spikeSign, dataTone}
			case p.sign == '─' && s.gap:
				*p = point{gapSign, dimTone}
			}
		}
	}
}

// markCursor draws a line at a column, and dims what came later.
func (c canvas) markCursor(x int) {
	for _, row := range c {
		row[x].tone = markTone
		if row[x].sign == ' ' {
			row[x].sign = cursorSign
		}
		for i := x + 1; i < len(row); i++ {
			row[i].tone = dimTone
		}
	}
}
