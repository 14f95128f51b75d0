package export

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"paygraph/engine"
	"paygraph/internal/query"
)

// The chart is drawn in units of its own, and stretched to the page. Its labels are positioned in
// percent and are not part of the drawing, so they keep their size on a narrow screen.
const (
	chartWidth  = 1000
	chartHeight = 100
)

// A chart is the median over the whole input.
type chart struct {
	Line, Band string // SVG paths: each column's last value, and its lowest to its highest

	Times, Levels   []mark
	Moves           []badge
	Fired, Resolved []mark
	Changed         []mark
	Chosen          *mark

	from, span engine.Time
	top        int64 // the median at the upper edge, in halves
}

// A mark is a label at a point, which is in percent from the left and from the top.
type mark struct {
	X, Y  string
	Label string
}

// A badge shows the number of a move, near the point of that move.
type badge struct {
	mark
	Rows int // how many of its own heights it lies below its point; negative for above

	x, y float64 // its point, from 0 to 1
}

// overlaps reports whether two badges would cover each other on a narrow screen.
func (b badge) overlaps(other badge) bool {
	const width, height = 0.06, 0.1 // of a badge, as a share of the chart
	across := math.Abs(b.x - other.x)
	down := math.Abs(b.y - other.y + height*float64(b.Rows-other.Rows))
	return across < width && down < 0.99*height
}

// addBadge puts a badge just above its point. If earlier ones are in the way it goes higher, or near the top, lower.
func (c *chart) addBadge(t engine.Time, median int64, label string) {
	const nearTop = 0.35
	b := badge{mark: c.mark(t, median, label), Rows: -1, x: c.x(t), y: c.y(median)}
	for slices.ContainsFunc(c.Moves, b.overlaps) {
		if b.y <= nearTop {
			b.Rows++
		} else {
			b.Rows--
		}
	}
	c.Moves = append(c.Moves, b)
}

// x returns where a time lies, from 0 at the left to 1 at the right.
func (c *chart) x(t engine.Time) float64 {
	return float64(min(max(t-c.from, 0), c.span)) / float64(c.span)
}

// y returns where a median in halves lies, from 0 at the top to 1 at the bottom.
func (c *chart) y(median int64) float64 { return 1 - float64(median)/float64(c.top) }

func (c *chart) mark(t engine.Time, median int64, label string) mark {
	return mark{
		X:     fmt.Sprintf("%.2f", 100*c.x(t)),
		Y:     fmt.Sprintf("%.2f", 100*c.y(median)),
		Label: label,
	}
}

func newChart(series query.Series, r *report, alerts []query.Event) *chart {
	from := series.At(0).From
	c := &chart{from: from, span: max(1, series.Open.To-from)}
	columns := c.columns(series)
	c.chooseLevels(columns)
	c.draw(columns)
	c.markTimes()
	for _, move := range r.Greatest {
		c.addBadge(move.At, int64(move.High), fmt.Sprint(move.Number))
	}
	for _, alert := range alerts {
		c.markAlert(alert)
	}
	for _, change := range r.Changes {
		c.Changed = append(c.Changed, c.mark(max(change.Clock, from), 0, when(change.Clock)))
	}
	if r.Chosen {
		c.Chosen = new(c.mark(r.At.Clock, 0, when(r.At.Clock)))
	}
	return c
}

// chooseLevels sets the upper edge to a round median above all the columns, and labels the round medians up to it.
func (c *chart) chooseLevels(columns []query.Range) {
	var highest int64
	for _, column := range columns {
		highest = max(highest, column.High)
	}
	step := roundStep(highest)
	c.top = (highest/step + 1) * step
	for level := int64(0); level <= c.top; level += step {
		label := strings.TrimSuffix(engine.Median(level).String(), ".00")
		c.Levels = append(c.Levels, c.mark(c.from, level, label))
	}
}

// markAlert marks where an alert fired or was resolved. Marks that would cover each other are drawn once.
func (c *chart) markAlert(alert query.Event) {
	const positions = 200
	marks := &c.Resolved
	if alert.Kind == query.AlertFired {
		marks = &c.Fired
	}
	step := c.span/positions + 1
	rounded := c.from + (alert.Clock-c.from)/step*step
	m := c.mark(rounded, 0, when(alert.Clock))
	if n := len(*marks); n == 0 || (*marks)[n-1].X != m.X {
		*marks = append(*marks, m)
	}
}

// columns returns the median's range in each unit of the width. Where no payment came, it stays as it was.
func (c *chart) columns(series query.Series) []query.Range {
	columns := make([]query.Range, 0, chartWidth+1)
	for i := range series.Len() {
		p := series.At(i)
		first := int(chartWidth * c.x(p.From))
		last := int(chartWidth * c.x(p.To))
		for len(columns) < first {
			columns = append(columns, query.Steady(columns[len(columns)-1].Last))
		}
		r := p.Range(query.Median)
		for x := first; x <= last; x++ {
			if x < len(columns) {
				columns[x] = columns[x].Then(r)
			} else {
				columns = append(columns, r)
			}
		}
	}
	return columns
}

// roundStep returns a round distance between levels, such that at most six levels cover the medians up to top.
// Both are in halves.
func roundStep(top int64) int64 {
	for magnitude := int64(1); ; magnitude *= 10 {
		for _, step := range []int64{2 * magnitude, 4 * magnitude, 10 * magnitude} {
			if top/step < 5 {
				return step
			}
		}
	}
}

func (c *chart) draw(columns []query.Range) {
	var line, band strings.Builder
	fmt.Fprintf(&line, "M0 %.1f", chartHeight*c.y(columns[0].Last))
	for x, column := range columns {
		if x > 0 && column.Last != columns[x-1].Last {
			fmt.Fprintf(&line, "H%dV%.1f", x, chartHeight*c.y(column.Last))
		}
		if column.Low < column.High {
			fmt.Fprintf(&band, "M%d %.1fV%.1f", x, chartHeight*c.y(column.Low), chartHeight*c.y(column.High))
		}
	}
	fmt.Fprintf(&line, "H%d", chartWidth)
	c.Line = line.String()
	c.Band = band.String()
}

// markTimes labels up to five round times.
func (c *chart) markTimes() {
	fits := func(step engine.Time, _ int) bool { return 5*step >= c.span }
	for t, label := range query.RoundTimes(c.from, c.from+c.span, fits) {
		c.Times = append(c.Times, c.mark(t, 0, label))
	}
}
