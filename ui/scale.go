package ui

import (
	"fmt"
	"math"
	"strconv"

	"github.com/dustin/go-humanize"

	"paygraph/engine"
	"paygraph/internal/query"
)

// labelWidth is the chart's left margin: a label, a space and the axis.
const labelWidth = 7

// A scale maps values to the chart's rows, so that every label is a round value that the figure can have.
type scale struct {
	unit   query.Unit
	rows   int
	low    int64 // the value at the bottom
	step   int64 // from one label to the next
	stride int   // rows to a step
}

// newScale tries round steps, and returns the scale in which the samples use most of the height.
func newScale(samples []sample, rows int, unit query.Unit) scale {
	low, high := chartedRange(samples, rows, unit)
	var best scale
	var bestScore float64
	for magnitude := int64(1); magnitude <= 10*max(1, high); magnitude *= 10 {
		for _, step := range []int64{magnitude, 2 * magnitude, 4 * magnitude, 5 * magnitude} {
			base := low - low%min(step, 2) // a whole degree, unless the steps are halves
			steps := max(1, (high-base+step-1)/step)
			stride := int64(rows-1) / steps
			rowsUsed := float64((high-low)*stride) / float64(step)
			score := rowsUsed * (1 - 0.05*math.Abs(float64(stride-2))) // a label on every other row reads best
			if stride > 0 && (best.rows == 0 || score > bestScore) {
				best = scale{unit: unit, rows: rows, low: base, step: step, stride: int(stride)}
				bestScore = score
			}
		}
	}
	return best
}

// chartedRange returns the values that a chart must cover.
func chartedRange(samples []sample, rows int, unit query.Unit) (low, high int64) {
	low = math.MaxInt64
	for _, s := range samples {
		if s.known {
			low = min(low, s.Low)
			high = max(high, s.High)
		}
	}
	low = min(low, high)
	switch {
	case unit != query.Halves: // every figure but the median is drawn from zero
		return 0, high
	case low == high && rows > 2: // a flat line gets room above and below
		return max(0, low-1), high + 1
	}
	return low, high
}

// level returns a value's row, counted from the bottom.
func (s scale) level(value int64) int {
	return int((2*(value-s.low)*int64(s.stride) + s.step) / (2 * s.step))
}

func (s scale) label(level float64) string {
	label := ""
	if row := int(math.Round(level)); row%s.stride == 0 {
		label = s.format(s.low + int64(row/s.stride)*s.step)
	}
	return fmt.Sprintf("%*s ", labelWidth-2, label)
}

// format writes a value in five characters or fewer.
func (s scale) format(value int64) string {
	if s.unit == query.Share {
		return strconv.FormatFloat(100*s.unit.Value(value), 'g', 3, 64) + "%"
	}
	if s.unit == query.Halves {
		if exact := engine.Median(value).String(); value < 2000 {
			return exact[:min(len(exact), labelWidth-2)]
		}
		value /= 2
	}
	if s.unit == query.Currency {
		if value < 100*100 {
			return strconv.FormatFloat(s.unit.Value(value), 'f', -1, 64)
		}
		value /= 100
	}
	if value < 100_000 {
		return strconv.FormatInt(value, 10)
	}
	scaled, prefix := humanize.ComputeSI(float64(value))
	return strconv.FormatFloat(scaled, 'g', 3, 64) + prefix
}
