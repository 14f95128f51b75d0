package query

import (
	"strconv"
	"strings"
	"time"

	"paygraph/engine"
	"paygraph/internal/text"
)

// A Destination is a moment as someone has typed it. A bare number may be read both as a line and as a time.
type Destination struct {
	Line    int64 // zero if it is no line
	Form    TimeForm
	Seconds engine.Time
}

// A TimeForm says what the seconds of a [Destination] count from.
type TimeForm uint8

// The forms.
const (
	NoTime    TimeForm = iota
	Absolute           // 2016-04-07 03:36:05
	TimeOfDay          // 03:36:05, in UTC
	Relative           // -5m or +1h
)

// ParseDestination reads a line, a time of day or a signed duration. It gives any other text to parseDate.
// The result is the zero value if the text is none of those.
func ParseDestination(typed string, parseDate func(string) (engine.Time, bool)) Destination {
	typed = strings.TrimSpace(typed)
	if seconds, ok := parseOffset(typed); ok {
		return Destination{Form: Relative, Seconds: seconds}
	}
	if seconds, ok := parseTimeOfDay(typed); ok {
		return Destination{Form: TimeOfDay, Seconds: seconds}
	}
	d := Destination{Line: parseLine(typed)}
	if t, ok := parseDate(typed); ok {
		d.Form = Absolute
		d.Seconds = t
	}
	return d
}

// From returns the destination's time, for someone who is at another time.
func (d Destination) From(here engine.Time) engine.Time {
	switch d.Form {
	case TimeOfDay:
		return here/Day*Day + d.Seconds
	case Relative:
		return here + d.Seconds
	default:
		return d.Seconds
	}
}

func parseOffset(typed string) (engine.Time, bool) {
	if len(typed) < len("-1s") || typed[0] != '-' && typed[0] != '+' {
		return 0, false
	}
	span, err := text.ParseDuration(typed[1:])
	if typed[0] == '-' {
		span = -span
	}
	return engine.Time(span / time.Second), err == nil
}

func parseTimeOfDay(typed string) (engine.Time, bool) {
	for _, layout := range []string{time.TimeOnly, "15:04"} {
		if t, err := time.Parse(layout, strings.TrimSuffix(typed, "Z")); err == nil {
			return engine.Time(3600*t.Hour() + 60*t.Minute() + t.Second()), true
		}
	}
	return 0, false
}

// parseLine reads a line's number in any way that the dashboard shows one. It returns zero for another text.
func parseLine(typed string) int64 {
	digits := strings.TrimLeft(strings.TrimPrefix(typed, "line"), " #")
	line, err := strconv.ParseUint(strings.ReplaceAll(digits, ",", ""), 10, 62)
	if err != nil {
		return 0
	}
	return int64(line)
}
