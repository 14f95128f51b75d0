package query

import (
	"iter"
	"time"

	"paygraph/engine"
)

// Spans of event time.
const (
	Minute engine.Time = 60
	Hour               = 60 * Minute
	Day                = 24 * Hour
	Year               = 365 * Day

	month = 30 * Day // stands for a month of the calendar
)

// steps are the round spans between two labels of a chart.
var steps = []engine.Time{
	5, 10, 15, 30,
	Minute, 2 * Minute, 5 * Minute, 10 * Minute, 15 * Minute, 30 * Minute,
	Hour, 2 * Hour, 3 * Hour, 6 * Hour, 12 * Hour,
	Day, 2 * Day, 7 * Day, 14 * Day,
	month, 3 * month, 6 * month, 12 * month,
}

// RoundTimes yields the round times from one time to another, each with its label. It takes the shortest
// step that fits accepts. That function gets a step, and the length that the labels would have.
func RoundTimes(from, to engine.Time, fits func(step engine.Time, label int) bool) iter.Seq2[engine.Time, string] {
	step := steps[0]
	for i := 1; !fits(step, len(layoutOf(step, to-from))); i++ {
		if i < len(steps) {
			step = steps[i]
		} else {
			step *= 2
		}
	}
	layout := layoutOf(step, to-from)
	return func(yield func(engine.Time, string) bool) {
		for t := nextRoundTime(from-1, step); t <= to; t = nextRoundTime(t, step) {
			if !yield(t, t.UTC().Format(layout)) {
				return
			}
		}
	}
}

// nextRoundTime returns the first multiple of a step after t. A step of months follows the calendar.
func nextRoundTime(t, step engine.Time) engine.Time {
	months := int(step / month)
	if months == 0 {
		return (t + step) / step * step
	}
	sinceYearZero := 12*t.UTC().Year() + int(t.UTC().Month()) - 1
	next := (sinceYearZero + months) / months * months
	return engine.Time(time.Date(next/12, time.Month(next%12+1), 1, 0, 0, 0, 0, time.UTC).Unix())
}

func layoutOf(step, span engine.Time) string {
	switch {
	case step < Minute:
		return time.TimeOnly
	case step >= 12*month:
		return "2006"
	case step >= month:
		return "Jan 2006"
	case step >= Day:
		return time.DateOnly
	case span > Day:
		return "Jan 2 15:04"
	}
	return "15:04"
}
