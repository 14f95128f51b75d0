package export

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"paygraph/engine"
	"paygraph/internal/query"
)

// The chart is drawn in units of its own, and stretched to the page. Its labels are placed in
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
	Chosen          *mark

	from, span engine.Time
	top        int64 // the median at the upper edge, in halves
}

// A mark is a label at a point, which is in percent from the left and from the top.
type mark struct {
	X, Y  string
	Label string
}

// A badge is the number of a move. It is Rows of its own height below its point, or above it if that is negative.
type badge struct {
	mark
	Rows int

	x, y float64
}

// addBadge puts a badge just above its point. If earlier ones are in the way it goes higher, or near the top, lower.
func (c *chart) addBadge(t engine.Time, median int64, label string) {
	const width, height = 0.06, 0.1 // of a badge, as a share of the chart on a narrow screen
	b := badge{mark: c.mark(t, median, label), Rows: -1, x: c.x(t), y: c.y(median)}
	covers := func(other badge) bool {
		return math.Abs(b.x-other.x) < width && math.Abs(b.y-other.y+height*float64(b.Rows-other.Rows)) < 0.99*height
	}
	for slices.ContainsFunc(c.Moves, covers) {
		b.Rows += int(math.Copysign(1, 0.35-b.y))
	}
	c.Moves = append(c.Moves, b)
}

func (c *chart) x(t engine.Time) float64 {
	return float64(min(max(t-c.from, 0), c.span)) / float64(c.span)
}
func (c *chart) y(median int64) float64 { return 1 - float64(median)/float64(c.top) }

func (c *chart) mark(t engine.Time, median int64, label string) mark {
	return mark{fmt.Sprintf("%.2f", 100*c.x(t)), fmt.Sprintf("%.2f", 100*c.y(median)), label}
}

func newChart(series query.Series, r *report, alerts []query.Event) *chart {
	c := &chart{from: series.At(0).From, span: max(1, series.Open.To-series.At(0).From)}
	columns := c.columns(series)
	for _, column := range columns {
		c.top = max(c.top, column.High)
	}
	step := roundStep(c.top)
	c.top = (c.top/step + 1) * step
	for level := int64(0); level <= c.top; level += step {
		c.Levels = append(c.Levels, c.mark(c.from, level, strings.TrimSuffix(engine.Median(level).String(), ".00")))
	}
	c.draw(columns)
	c.markTimes()
	for _, move := range r.Greatest {
		c.addBadge(move.At, int64(move.High), fmt.Sprint(move.Number))
	}
	for _, alert := range alerts {
		marks := &c.Resolved
		if alert.Kind == query.AlertFired {
			marks = &c.Fired
		}
		// Those that would cover each other are drawn once.
		if m, n := c.mark(c.from+(alert.Clock-c.from)/(c.span/200+1)*(c.span/200+1), 0, when(alert.Clock)), len(*marks); n == 0 || (*marks)[n-1].X != m.X {
			*marks = append(*marks, m)
		}
	}
	if r.Chosen {
		c.Chosen = new(c.mark(r.At.Clock, 0, when(r.At.Clock)))
	}
	return c
}

// columns returns the median's range in each unit of the width. Where no payment came, it stays as it was.
func (c *chart) columns(series query.Series) []query.Range {
	columns := make([]query.Range, 0, chartWidth+1)
	for i := range series.Len() {
		p := series.At(i)
		r, first, last := p.Range(query.Median), int(chartWidth*c.x(p.From)), int(chartWidth*c.x(p.To))
		for n := len(columns); n < first; n++ {
			stays := columns[n-1].Last
			columns = append(columns, query.Steady(stays))
		}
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

// roundStep returns the halves between two levels, so that there are no more than six up to some median.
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
	c.Line, c.Band = fmt.Sprintf("%sH%d", &line, chartWidth), band.String()
}

// markTimes labels up to five round times.
func (c *chart) markTimes() {
	for t, label := range query.RoundTimes(c.from, c.from+c.span, func(step engine.Time, _ int) bool { return 5*step >= c.span }) {
		c.Times = append(c.Times, c.mark(t, 0, label))
	}
}
