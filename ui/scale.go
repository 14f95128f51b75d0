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
	unit      query.Unit
	rows      int
	low, step int64
	stride    int // rows to a step
}

func newScale(samples []sample, rows int, unit query.Unit) scale {
	low, high := int64(math.MaxInt64), int64(0)
	for _, s := range samples {
		if s.known {
			low, high = min(low, s.Low), max(high, s.High)
		}
	}
	low = min(low, high)
	if unit != query.Halves {
		low = 0 // a count is judged against nothing
	} else if low == high && rows > 2 {
		low, high = max(0, low-1), high+1
	}
	// Of the round steps that fit, the one that uses most of the height wins.
	var best scale
	var bestUse float64
	for magnitude := int64(1); magnitude <= 10*max(1, high); magnitude *= 10 {
		for _, step := range []int64{magnitude, 2 * magnitude, 4 * magnitude, 5 * magnitude} {
			base := low - low%min(step, 2) // a whole degree, unless the steps are halves
			steps := max(1, (high-base+step-1)/step)
			stride := int64(rows-1) / steps
			use := float64((high-low)*stride) / float64(step) * (1 - 0.05*math.Abs(float64(stride-2)))
			if stride > 0 && (best.rows == 0 || use > bestUse) {
				best, bestUse = scale{unit, rows, base, step, int(stride)}, use
			}
		}
	}
	return best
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
	if value < 100_000 {
		return strconv.FormatInt(value, 10)
	}
	scaled, prefix := humanize.ComputeSI(float64(value))
	return strconv.FormatFloat(scaled, 'g', 3, 64) + prefix
}
