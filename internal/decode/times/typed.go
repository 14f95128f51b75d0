package times

import (
	"strings"

	"paygraph/engine"
)

// A Span is the seconds that a typed time stands for: one, or all those of a day.
type Span struct{ First, Last engine.Time }

// Side returns -1, 0 or 1, as a time is before the span, in it or after it.
func (s Span) Side(t engine.Time) int {
	switch {
	case t < s.First:
		return -1
	case t > s.Last:
		return 1
	}
	return 0
}

// Typed reads a time that a user has typed about a feed with these options: as the feed writes them, or in a standard
// spelling. One without a zone is in the zone of the feed.
func (o Options) Typed(typed string) (Span, bool) {
	typed = strings.TrimSpace(typed)
	for _, options := range []Options{o, {Zone: o.Zone}} {
		p, err := New(options)
		if err != nil {
			break
		}
		reading, ok := p.Parse([]byte(typed))
		if ok {
			return Span{First: reading.Earlier, Last: p.endOf(typed, reading.Earlier)}, true
		}
	}
	return Span{}, false
}

// endOf returns the last second of the day if a text is a date alone, and else the time at which it starts.
func (p *Parser) endOf(text string, start engine.Time) engine.Time {
	isCount := p.layout == nil && isNumber([]byte(text))
	if isCount || strings.Contains(text, ":") || strings.Contains(text, "T00") {
		return start
	}
	date, _ := p.takeApart(text)
	if date.wall%day != 0 {
		return start
	}
	date.wall += day - 1
	end, _ := date.in(p.zone)
	return end.Later
}
