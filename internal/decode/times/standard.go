package times

import (
	"regexp"
	"strings"
	"time"
)

// A scanner reads a text from left to right. Once it has failed, what it returns means nothing.
type scanner struct {
	rest   string
	failed bool
}

// number reads from least to most digits.
func (s *scanner) number(least, most int) (n int) {
	digits := min(digitsAt(s.rest), most)
	for _, c := range []byte(s.rest[:digits]) {
		n = n*10 + int(c-'0')
	}
	s.rest = s.rest[digits:]
	s.require(digits >= least)
	return n
}

// require makes the scanner fail unless a condition holds.
func (s *scanner) require(condition bool) { s.failed = s.failed || !condition }

// skip passes over a word in any letter case, and reports whether it was there.
func (s *scanner) skip(word string) bool {
	found := len(s.rest) >= len(word) && strings.EqualFold(s.rest[:len(word)], word)
	if found {
		s.rest = s.rest[len(word):]
	}
	return found
}

// yearFirst reads ISO 8601 and its kin: a date such as 2016-04-07, 2016/4/7 or 20160407, and perhaps a time and a zone.
func yearFirst(text string) (w written, ok bool) {
	s := scanner{rest: text}
	w.wall = s.date()
	if s.failed {
		return written{}, false
	}
	if s.rest == "" {
		return w, true
	}

	if !s.skip("T") && !s.skip(", ") && !s.skip(" ") {
		return w, false
	}
	start := len(text) - len(s.rest)
	second, twelveHours := s.timeOfDay()
	w.wall += second
	w.rfc3339 = start == dateSize && !twelveHours
	w.zone, ok = zoneAtEnd(s.rest)
	return w, ok && !s.failed
}

// date reads 2016-04-07, 2016/4/7 or 20160407, and returns its midnight in seconds since 1970.
func (s *scanner) date() int64 {
	year := s.number(4, 4)
	var month, dayOfMonth int
	if s.rest != "" && strings.ContainsAny(s.rest[:1], "-/.") {
		separator := s.rest[:1]
		s.skip(separator)
		month = s.number(1, 2)
		s.require(s.skip(separator))
		dayOfMonth = s.number(1, 2)
	} else {
		month = s.number(2, 2)
		dayOfMonth = s.number(2, 2)
	}
	date := time.Date(year, time.Month(month), dayOfMonth, 0, 0, 0, 0, time.UTC)
	s.require(date.Day() == dayOfMonth && int(date.Month()) == month) // time.Date turns 30 February into March
	return date.Unix()
}

// timeOfDay reads 03:33:19.250, 3:33, 033319 or 3:33 PM, and returns it in seconds. 24:00 is the end
// of the day. A leap second counts as the one before it, since the clock has no name for it.
func (s *scanner) timeOfDay() (seconds int64, twelveHours bool) {
	var hour, minute, second int
	var hasSeconds bool
	if digitsAt(s.rest) > 2 {
		hour = s.number(2, 2)
		minute = s.number(2, 2)
		hasSeconds = digitsAt(s.rest) > 0
	} else {
		hour = s.number(1, 2)
		s.require(s.skip(":"))
		minute = s.number(2, 2)
		hasSeconds = s.skip(":")
	}
	if hasSeconds {
		second = s.number(2, 2)
		s.rest = afterFraction(s.rest)
	}

	pm, twelveHours := s.halfOfDay()
	if twelveHours {
		s.require(1 <= hour && hour <= 12)
		hour %= 12
		if pm {
			hour += 12
		}
	}
	endOfDay := hour == 24 && minute == 0 && second == 0
	s.require(endOfDay || hour < 24 && minute <= 59 && second <= 60)
	return int64(hour*3600 + minute*60 + min(second, 59)), twelveHours
}

// halfOfDay passes over AM or PM, if that is the next word.
func (s *scanner) halfOfDay() (pm, found bool) {
	ahead := scanner{rest: strings.TrimPrefix(s.rest, " ")}
	pm = ahead.skip("PM")
	found = pm || ahead.skip("AM")
	wordEnds := ahead.rest == "" || ahead.rest[0] == ' '
	if !found || !wordEnds {
		return false, false
	}
	s.rest = ahead.rest
	return pm, true
}

// namedMonths are the standard spellings that name their month. A zone may follow any of them.
var namedMonths = func() (layouts []*layout) {
	for _, goLayout := range []string{
		"Mon, 2 Jan 2006 15:04:05",    // HTTP and mail
		"Mon Jan 2 15:04:05 MST 2006", // Twitter, and date(1)
		"Mon Jan 2 15:04:05 2006",     // HTTP, from asctime
		"Monday, 02-Jan-06 15:04:05",  // HTTP, from RFC 850
		"Mon Jan 2 2006 15:04:05",     // JavaScript
		"02/Jan/2006:15:04:05",        // web servers' logs
		"Mon, 2 Jan 2006 15:04",
		"2 Jan 2006 15:04:05", "2 Jan 2006 15:04", "2 Jan 2006",
		"2-Jan-2006 15:04:05", "2-Jan-2006",
		"Jan 2, 2006", "January 2, 2006", "2 January 2006",
		"Jan 2, 2006 3:04:05 PM", "Jan 2, 2006, 3:04:05 PM", "Jan 2, 2006, 3:04 PM",
	} {
		l := fromGoLayout(goLayout)
		l.zoneMayFollow = true
		layouts = append(layouts, l)
	}
	return layouts
}()

var monthName = regexp.MustCompile(`(?i)jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec`)

// namedMonth tries the spelling that fitted last, and then the others.
// The order cannot change the result, because no text fits two spellings with different times.
func (p *Parser) namedMonth(text string) (written, bool) {
	const longest = 100
	if len(text) > longest {
		return written{}, false
	}
	if w, ok := namedMonths[p.lastNamed].parse(text); ok || !monthName.MatchString(text) {
		return w, ok
	}
	for i, l := range namedMonths {
		if w, ok := l.parse(text); ok {
			p.lastNamed = i
			return w, true
		}
	}
	return written{}, false
}
