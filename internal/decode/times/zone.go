package times

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"
	_ "time/tzdata" // for a system that has no zone database

	"paygraph/engine"
	"paygraph/internal/text"
)

// A written is a time taken apart: what a clock on the wall showed, and the zone that was given.
type written struct {
	wall    int64 // as if it were UTC, in seconds since 1970
	zone    zone
	rfc3339 bool // the date and the time of day are where RFC 3339 has them, and the hour is out of 24
}

// A zone is what a time says of its zone. The zero value says nothing.
type zone struct {
	hasOffset bool
	offset    int64  // seconds east of UTC
	name      string // EST or America/New_York, which matters only without an offset
}

// and returns the zone of a time that has both z and more, such as "-0500 EST". An offset decides.
func (z zone) and(more zone) zone {
	if z.hasOffset {
		return z
	}
	return more
}

func isLetter(r rune) bool { return 'a' <= r|0x20 && r|0x20 <= 'z' }

// cutZone reads the zone that a text starts with: Z, +02:00, -0700, +02, UTC, GMT-5, EST or America/New_York.
func cutZone(text string) (z zone, rest string, ok bool) {
	rest = strings.TrimLeftFunc(text, isLetter)
	name := text[:len(text)-len(rest)]
	switch strings.ToUpper(name) {
	case "Z":
		return zone{hasOffset: true}, rest, true
	case "", "UTC", "GMT", "UT":
		if offset, after, ok := cutOffset(rest); ok {
			return zone{hasOffset: true, offset: offset}, after, true
		}
		return zone{hasOffset: true}, rest, name != ""
	}
	if strings.HasPrefix(rest, "/") {
		name = text[:strings.IndexAny(text+" ", " ]")]
	}
	return zone{name: name}, text[len(name):], len(name) >= 3
}

// cutOffset reads +2, +02, +530, +0530 or +05:30.
func cutOffset(text string) (seconds int64, rest string, ok bool) {
	if text == "" || text[0] != '+' && text[0] != '-' {
		return 0, text, false
	}
	s := scanner{rest: text[1:]}
	var hours, minutes int
	if digitsAt(s.rest) > 2 {
		n := s.number(3, 4)
		hours, minutes = n/100, n%100
	} else {
		hours = s.number(1, 2)
		if s.skip(":") {
			minutes = s.number(2, 2)
		}
	}
	seconds = int64(hours*3600 + minutes*60)
	if text[0] == '-' {
		seconds = -seconds
	}
	return seconds, s.rest, !s.failed && hours <= 24 && minutes <= 60 // the limits of package time
}

// zoneAtEnd reads all that follows a time of day: perhaps a zone, and after an offset perhaps a name too.
func zoneAtEnd(text string) (z zone, ok bool) {
	text = strings.TrimLeft(text, " ")
	for text != "" {
		var more zone
		inside, after, closed := strings.Cut(text[1:], "]")
		switch {
		case text[0] == '[' && closed: // RFC 9557
			more, ok = bracketed(strings.TrimPrefix(inside, "!"), z)
			text = after
		case text[0] == '(' && strings.HasSuffix(text, ")"): // a comment, as in mail and JavaScript
			return z, z.hasOffset
		default:
			more, text, ok = cutZone(text)
			isFirst := z == zone{}
			namesOffset := z.hasOffset && more.offset == 0 // as PDT does in "-0700 PDT"
			ok = ok && (isFirst || namesOffset)
		}
		if !ok {
			return z, false
		}
		z = z.and(more)
		text = strings.TrimLeft(text, " ")
	}
	return z, true
}

// bracketed reads the zone in the brackets that end a time. If an offset came before, the brackets may hold anything.
func bracketed(inside string, before zone) (zone, bool) {
	z, rest, ok := cutZone(inside)
	isOnlyZone := ok && rest == "" && before == zone{}
	return z, before.hasOffset || isOnlyZone
}

// loadZone returns the zone that --time-zone names.
func loadZone(name string) (*time.Location, error) {
	if z, rest, ok := cutZone(name); ok && rest == "" && z.hasOffset {
		return time.FixedZone("", int(z.offset)), nil
	}
	// These three stand for the machine's own zone.
	if name != "Local" && name != "localtime" && name != "posixrules" {
		if location, err := time.LoadLocation(name); err == nil {
			return location, nil
		}
	}
	const advice = "give a name such as America/New_York, or an offset such as +02:00"
	return nil, fmt.Errorf("--time-zone %s is not known; %s", text.Quote(name), advice)
}

// loadedZones caches the zones that times have named, since loading one reads a file.
var loadedZones sync.Map

// location returns the zone whose rules apply to w, and the abbreviation that w gives, if any.
func (w written) location(fallback *time.Location) (location *time.Location, abbreviation string, ok bool) {
	name := w.zone.name
	if !strings.Contains(name, "/") {
		return fallback, name, true
	}
	if known, ok := loadedZones.Load(name); ok {
		return known.(*time.Location), "", true
	}
	location, err := time.LoadLocation(name)
	if err == nil {
		loadedZones.Store(name, location)
	}
	return location, "", err == nil
}

const day = 24 * 60 * 60

// in returns the instant of w. The fallback is the zone for a time that names none, or only an abbreviation.
func (w written) in(fallback *time.Location) (Reading, bool) {
	if w.zone.hasOffset {
		return exactly(engine.Time(w.wall - w.zone.offset)), true
	}
	location, abbreviation, ok := w.location(fallback)
	if !ok {
		return Reading{}, false
	}
	zoneAt := func(t int64) (fits bool, offset int64) {
		name, seconds := time.Unix(t, 0).In(location).Zone()
		return abbreviation == "" || strings.EqualFold(name, abbreviation), int64(seconds)
	}

	// The clocks change at most once in two days, so the offset is that of the day before or of the day after.
	var instants [2]engine.Time
	found := instants[:0]
	for _, near := range [...]int64{w.wall - day, w.wall + day} {
		_, offset := zoneAt(near)
		if fits, actual := zoneAt(w.wall - offset); fits && actual == offset {
			found = append(found, engine.Time(w.wall-offset))
		}
	}
	if len(found) > 0 {
		return Reading{slices.Min(found), slices.Max(found)}, true
	}
	// Either the clocks skipped this time, or it says EST in July. Use the most recent offset that fits.
	for _, before := range [...]int64{day, 120 * day, 240 * day} {
		if fits, offset := zoneAt(w.wall - before); fits {
			return exactly(engine.Time(w.wall - offset)), true
		}
	}
	return Reading{}, false
}

// sameOffsetAllDay reports whether every time on w's day that is written with the same zone has the same offset.
func (w written) sameOffsetAllDay(fallback *time.Location) bool {
	if w.zone.hasOffset {
		return true
	}
	location, abbreviation, _ := w.location(fallback)
	early := time.Unix(w.wall-3*day, 0).In(location)
	_, change := early.ZoneBounds()
	name, _ := early.Zone()
	noChangeNear := change.IsZero() || change.Unix() > w.wall+3*day
	nameFits := abbreviation == "" || strings.EqualFold(name, abbreviation)
	return noChangeNear && nameFits
}
