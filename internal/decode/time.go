package decode

import (
	"encoding/binary"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/ncruces/go-strftime"

	"paygraph/engine"
)

// A timeParser reads times, and remembers enough of the last to read its neighbours quickly.
type timeParser struct {
	format string

	date, zone string      // of the last time in RFC 3339 form: "2016-04-07T" and "Z"
	midnight   engine.Time // of that date in that zone

	last     string // the last time in any other form
	lastTime engine.Time
}

const (
	dateSize  = len("2006-01-02T")
	stampSize = len("2006-01-02T15:04:05")

	// The years 0 to 9999, which RFC 3339 can write.
	minTime, maxTime engine.Time = -62_167_219_200, 253_402_300_799
)

func (p *timeParser) parse(text []byte) (engine.Time, bool) {
	t, ok := p.read(text)
	return t, ok && len(text) > 0 && minTime <= t && t <= maxTime
}

func (p *timeParser) read(text []byte) (engine.Time, bool) {
	if len(text) >= stampSize && len(p.date) == dateSize && string(text[:dateSize]) == p.date[:dateSize] {
		if second, ok := secondOfDay(text[dateSize:]); ok && p.sameZone(text[stampSize:]) {
			return p.midnight + second, true
		}
	}
	if string(text) == p.last {
		return p.lastTime, true
	}
	if n, ok := number(text); ok && p.format == "" {
		return epoch(n)
	} else if ok && p.format == epochFormat {
		return n, true
	}
	t, ok := parseTime(p.format, string(text))
	if !ok {
		return 0, false
	}
	p.last, p.lastTime = string(text), t
	if p.format == "" && len(text) >= stampSize {
		if second, ok := secondOfDay(text[dateSize:]); ok {
			p.date, p.zone, p.midnight = p.last[:dateSize], string(afterFraction(text[stampSize:])), t-second
		}
	}
	return t, true
}

func (p *timeParser) sameZone(text []byte) bool {
	if len(text) == 1 && len(p.zone) == 1 {
		return text[0] == p.zone[0]
	}
	return string(afterFraction(text)) == p.zone
}

func afterFraction(text []byte) []byte {
	if len(text) > 1 && (text[0] == '.' || text[0] == ',') {
		if n := leadingDigits(text[1:]); n > 0 {
			return text[1+n:]
		}
	}
	return text
}

// secondOfDay reads the 15:04:05 at the start of text.
func secondOfDay(text []byte) (engine.Time, bool) {
	// After the exclusive or, each digit is its value and each colon is zero. Adding
	// the limits sets the high bit of any byte that is more than it may be.
	const zeros, limits, highs = 0x30303a30303a3030, 0x767a7f767a7f767d, 0x8080808080808080
	w := binary.LittleEndian.Uint64(text) ^ zeros
	pairs := w*10 + w>>8
	hour, minute, second := pairs&0xff, pairs>>24&0xff, pairs>>48&0xff
	return engine.Time(hour*3600 + minute*60 + second), (w|(w+limits))&highs == 0 && hour < 24
}

// number reads up to 13 digits, and drops a fraction after them.
func number(text []byte) (n engine.Time, ok bool) {
	digits := leadingDigits(text)
	if digits == 0 || digits > 13 || len(afterFraction(text[digits:])) > 0 {
		return 0, false
	}
	for _, c := range text[:digits] {
		n = n*10 + engine.Time(c-'0')
	}
	return n, true
}

// epoch takes a number for seconds from 1973 to 2286, or for milliseconds from 1973 on. Another
// could as well be a spreadsheet's count of days, or a date such as 20160407 or 201604070333.
func epoch(n engine.Time) (engine.Time, bool) {
	const packedCentury = 20
	if n >= 1e11 {
		return n / 1000, n/1e10 != packedCentury
	}
	return n, 1e8 <= n && n < 1e10
}

// epochFormat is the --time-format that takes any number for seconds.
const epochFormat = "%s"

// zones are the ways to end a time. A name other than UTC or GMT is not among them, since PST or IST can mean several offsets.
var zones = [...]string{"Z07:00", "", "Z0700", "Z07", " Z07:00", " Z0700", " Z07", " UTC", " GMT", " Z0700 UTC"}

func parseTime(format, text string) (engine.Time, bool) {
	if format != "" {
		t, err := parseWith(format, text)
		return engine.Time(t.Unix()), err == nil
	}
	if len(text) < stampSize-1 || text[4] != '-' || text[7] != '-' {
		return 0, false
	}
	text = strings.ToUpper(text)
	layout := "2006-01-02T15:04:05"
	if text[dateSize-1] == ' ' {
		layout = "2006-01-02 15:04:05"
	}
	for _, zone := range zones {
		if t, err := time.Parse(layout+zone, text); err == nil {
			return engine.Time(t.Unix()), true
		}
	}
	return 0, false
}

// ParseTime reads a time in any of the forms that a feed may have without --time-format.
func ParseTime(text string) (engine.Time, bool) { return new(timeParser).parse([]byte(text)) }

func parseWith(format, text string) (t time.Time, err error) {
	if strings.Contains(format, "%") {
		t, err = strftime.Parse(unpadded.Replace(format), text)
	} else {
		t, err = time.ParseInLocation(format, text, time.UTC)
	}
	// Go gives a zone name that it does not know an offset of zero.
	if name, offset := t.Zone(); err == nil && offset == 0 && name != "" && name != "UTC" && name != "GMT" && t.Location() != time.Local {
		err = fmt.Errorf("the offset of %s is not known", name)
	}
	return t, err
}

// unpadded lets days and months have one digit, as strptime does.
var unpadded = strings.NewReplacer("%%", "%%", "%m/", "%-m/", "%d/", "%-d/", "%m.", "%-m.", "%d.", "%-d.", "%d ", "%-d ", "%m-", "%-m-", "%d-", "%-d-", "%I:", "%-I:")

// validateTimeFormat checks that a format keeps a time's date, hour and minute.
func validateTimeFormat(format string) error {
	if format == "" || format == epochFormat {
		return nil
	}
	want := time.Date(2016, 11, 23, 17, 48, 0, 0, time.UTC)
	written := want.Format(format)
	if strings.Contains(format, "%") {
		written = strftime.Format(format, want)
	}
	if got, err := parseWith(format, written); err != nil || !got.Equal(want) {
		return fmt.Errorf("--time-format %s does not describe a whole date and time; write one such as '%%m/%%d/%%Y %%H:%%M:%%S' or '02/01/2006 15:04:05'", strconv.Quote(format))
	}
	return nil
}
