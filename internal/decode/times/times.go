// Package times reads the time of a payment: in any standard spelling, as a number, or by a layout.
// It guesses nothing, and no result depends on the zone of the machine.
package times

import (
	"encoding/binary"
	"errors"
	"strings"
	"time"
	"unicode/utf8"

	"paygraph/engine"
)

// Options say how times are written. The zero value reads every spelling that is unambiguous, in UTC.
type Options struct {
	Format string // strftime or a Go layout; if set, the only form accepted
	Unit   string // of bare numbers, one of [Units]; if empty, a number must be a likely epoch time
	Zone   string // for times that have none, and for its abbreviations

	AlsoStandard bool // a time that does not fit Format may be in ISO 8601
}

// A Reading is what a text says the time is. In the hour that repeats when
// clocks go back there are two answers; otherwise Earlier and Later are equal.
type Reading struct{ Earlier, Later engine.Time }

func exactly(t engine.Time) Reading { return Reading{t, t} }

// Ambiguous reports whether there are two answers.
func (r Reading) Ambiguous() bool { return r.Earlier != r.Later }

// NoClock is the clock before the first payment. Of two answers, the earlier is nearer to it.
const NoClock = Min - 1

// Nearest returns the answer that is nearer to a clock, or the earlier if neither is.
func (r Reading) Nearest(clock engine.Time) engine.Time {
	if r.Later-clock < clock-r.Earlier {
		return r.Later
	}
	return r.Earlier
}

// Min and Max bound the years 0 to 9999, which RFC 3339 can write.
const (
	Min engine.Time = -62_167_219_200
	Max engine.Time = 253_402_300_799
)

// A Parser reads times. It caches parts of the last time, to read the next ones quickly.
// The cache never changes a result.
type Parser struct {
	options Options
	layout  *layout // nil without a format
	unit    time.Duration
	zone    *time.Location

	// The last time in RFC 3339 form, if the clocks do not change on its day.
	date, suffix string      // "2016-04-07T" and "Z"
	midnight     engine.Time // of that date

	last        string // the last time in any other form
	lastReading Reading
	lastNamed   int // the one of namedMonths that read it

	swapped       *layout // see [Parser.Swapped]; nil until it is needed
	swappedFormat string
}

// New returns a parser, or says which flag is wrong.
func New(o Options) (*Parser, error) {
	location, err := loadZone(o.Zone)
	if err != nil {
		return nil, err
	}
	if o.Unit != "" && o.Format != "" {
		return nil, errors.New("give --time-unit for numbers or --time-format for text, not both")
	}
	p := &Parser{options: o, zone: location}
	switch {
	case o.Unit != "":
		p.unit, err = unitOf(o.Unit)
	case o.Format == epochFormat:
		p.unit = time.Second
	case o.Format != "":
		p.layout, err = compileChecked(o.Format)
	}
	return p, err
}

// epochFormat is the format that takes any number for seconds.
const epochFormat = "%s"

const (
	dateSize  = len("2006-01-02T")
	stampSize = len("2006-01-02T15:04:05")
)

// Parse reads a time that has no spaces around it.
func (p *Parser) Parse(text []byte) (Reading, bool) {
	r, ok := p.read(text)
	return r, ok && len(text) > 0 && Min <= r.Earlier && r.Later <= Max
}

func (p *Parser) read(text []byte) (Reading, bool) {
	sameDate := len(text) >= stampSize && len(p.date) == dateSize && string(text[:dateSize]) == p.date[:dateSize]
	if sameDate {
		if second, ok := secondOfDay(text[dateSize:]); ok && p.sameSuffix(text[stampSize:]) {
			return exactly(p.midnight + second), true
		}
	}
	if string(text) == p.last {
		return p.lastReading, true
	}
	if p.layout == nil && isNumber(text) {
		return p.readNumber(text)
	}
	last := string(text)
	w, ok := p.takeApart(last)
	if !ok {
		return Reading{}, false
	}
	r, ok := w.in(p.zone)
	if !ok {
		return Reading{}, false
	}
	p.last = last
	p.lastReading = r
	if w.rfc3339 && len(text) >= stampSize && w.sameOffsetAllDay(p.zone) {
		if second, ok := secondOfDay(text[dateSize:]); ok {
			p.date = last[:dateSize]
			p.suffix = string(afterFraction(text[stampSize:]))
			p.midnight = r.Earlier - second
		}
	}
	return r, true
}

func (p *Parser) readNumber(text []byte) (Reading, bool) {
	if p.options.Unit != Excel {
		t, ok := p.number(text)
		return exactly(t), ok
	}
	w, ok := serialDate(text)
	if !ok {
		return Reading{}, false
	}
	return w.in(p.zone)
}

// spaces are those that the date formats of browsers and operating systems put before AM and PM.
var spaces = strings.NewReplacer("\u202f", " ", "\u00a0", " ")

// takeApart splits a text into its date and time of day, and its zone.
func (p *Parser) takeApart(text string) (written, bool) {
	if strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) {
		text = spaces.Replace(text)
	}
	if p.layout != nil {
		if w, ok := p.layout.parse(text); ok {
			return w, true
		}
	}
	switch {
	case digitsAt(text) >= 4 && (p.options.Format == "" || p.options.AlsoStandard):
		return yearFirst(text)
	case p.options.Format != "":
		return written{}, false
	}
	return p.namedMonth(text)
}

// sameSuffix reports whether the text after a time's seconds has the zone of the cached date.
func (p *Parser) sameSuffix(text []byte) bool {
	if len(text) == 1 && len(p.suffix) == 1 {
		return text[0] == p.suffix[0]
	}
	return string(afterFraction(text)) == p.suffix
}

// digitsAt returns how many digits a text starts with.
func digitsAt[Text string | []byte](text Text) int {
	n := 0
	for n < len(text) && text[n]-'0' <= 9 {
		n++
	}
	return n
}

// afterFraction returns a text without the ".250" or ",5" that it starts with.
func afterFraction[Text string | []byte](text Text) Text {
	if len(text) > 1 && (text[0] == '.' || text[0] == ',') {
		if n := digitsAt(text[1:]); n > 0 {
			return text[1+n:]
		}
	}
	return text
}

// secondOfDay reads the 15:04:05 at the start of text.
func secondOfDay(text []byte) (engine.Time, bool) {
	// After the exclusive or, each digit is its value and each colon is zero. Adding
	// the limits sets the high bit of any byte that is more than it may be.
	const (
		zeros  = 0x30303a30303a3030 // "00:00:00"
		limits = 0x767a7f767a7f767d
		highs  = 0x8080808080808080
	)
	w := binary.LittleEndian.Uint64(text) ^ zeros
	pairs := w*10 + w>>8 // each byte is now ten times its digit, plus the next digit
	hour, minute, second := pairs&0xff, pairs>>24&0xff, pairs>>48&0xff
	return engine.Time(hour*3600 + minute*60 + second), (w|(w+limits))&highs == 0 && hour < 24
}
