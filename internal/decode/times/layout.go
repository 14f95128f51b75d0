package times

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/ncruces/go-strftime"
)

// A layout is a compiled --time-format. Package time reads the date and the time of day. The zones are cut
// out first, because that package drops the offset of GMT-5, and looks abbreviations up in the machine's zone.
type layout struct {
	parts         []string // of a Go layout, with a zone between each two
	twelveHours   bool
	zoneMayFollow bool
}

var (
	goZone    = regexp.MustCompile(`MST|[Z-]07(:?00){0,2}`)
	halfOfDay = regexp.MustCompile(`(?i)([\d ]|^)[ap](m\b|\.m\.)`)

	// goFraction matches seconds with a fraction. A layout that leaves it out accepts a fraction of any length.
	goFraction = regexp.MustCompile(`5[.,](0+|9+)\b`)
)

func fromGoLayout(goLayout string) *layout {
	goLayout = strings.ReplaceAll(goLayout, "pm", "PM")
	l := &layout{parts: goZone.Split(goLayout, -1), twelveHours: strings.Contains(goLayout, "PM")}
	for i := range l.parts {
		l.parts[i] = goFraction.ReplaceAllString(l.parts[i], "5")
	}
	return l
}

// padded matches a field of two digits that no other digit touches. As in strptime, such a field may have one digit.
var padded = regexp.MustCompile(`(^|[^\d_])0([1-5])($|[^\d])`)

func isStrftime(format string) bool { return strings.Contains(format, "%") }

// compile takes a strftime or a Go layout.
func compile(format string) (*layout, error) {
	format = spaces.Replace(format)
	if !isStrftime(format) {
		return fromGoLayout(format), nil
	}
	goLayout, err := strftime.Layout(strings.NewReplacer("%%", "%%", "%-H", "%H", "%-j", "%j").Replace(format))
	l := fromGoLayout(goLayout)
	for i := range l.parts {
		for range 2 { // two fields share the separator between them
			l.parts[i] = padded.ReplaceAllString(l.parts[i], "$1$2$3")
		}
	}
	return l, err
}

// compileChecked refuses a format that would lose the date of a time, or keep a wrong hour or minute.
func compileChecked(format string) (*layout, error) {
	l, err := compile(format)
	if err != nil || !l.readsBack(format) {
		const examples = "'%m/%d/%Y %H:%M:%S' or '02/01/2006 15:04:05'"
		return nil, fmt.Errorf("--time-format %s does not describe a whole date and time; write one such as %s",
			strconv.Quote(format), examples)
	}
	return l, nil
}

// readsBack reports whether a time that is written in l's format is read again, to the minute, the hour or the day.
func (l *layout) readsBack(format string) bool {
	want := time.Date(2016, 11, 23, 17, 48, 0, 0, time.UTC)
	example := want.Format(format)
	if isStrftime(format) {
		example = strftime.Format(format, want)
	}
	w, ok := l.parse(spaces.Replace(example))
	if !ok {
		return false
	}
	precisions := []time.Duration{time.Minute, time.Hour, 24 * time.Hour}
	return slices.ContainsFunc(precisions, func(d time.Duration) bool { return w.wall == want.Truncate(d).Unix() })
}

func (l *layout) fits(text string) bool {
	_, ok := l.parse(text)
	return ok
}

func (l *layout) parse(text string) (w written, ok bool) {
	if l.twelveHours {
		text = upperAMPM(text)
	}
	soFar := l.parts[0]
	for _, part := range l.parts[1:] {
		// The zone starts where the text goes on past the layout so far.
		_, after, ok := parseStart(soFar, text)
		z, rest, isZone := cutZone(after)
		if !ok || !isZone {
			return w, false
		}
		// Package time takes the spaces before the zone and after it for one.
		text = text[:len(text)-len(after)] + rest
		soFar += part
		w.zone = w.zone.and(z)
	}
	t, after, ok := parseStart(soFar, text)
	if !ok {
		return w, false
	}
	if after != "" {
		if !l.zoneMayFollow {
			return w, false
		}
		z, isZone := zoneAtEnd(after)
		if !isZone {
			return w, false
		}
		w.zone = w.zone.and(z)
		t, _, ok = parseStart(soFar, text[:len(text)-len(after)])
	}
	w.wall = t.Unix()
	return w, ok
}

// upperAMPM rewrites am, p.m. and their like as AM and PM, the only spellings that a compiled layout reads.
func upperAMPM(text string) string {
	if strings.Contains(text, "AM") || strings.Contains(text, "PM") {
		return text
	}
	return halfOfDay.ReplaceAllStringFunc(text, func(half string) string {
		return strings.ToUpper(strings.ReplaceAll(half, ".", ""))
	})
}

// parseStart is [time.Parse] for a text that may go on after the layout. If it does, only the rest is returned.
func parseStart(goLayout, text string) (t time.Time, rest string, ok bool) {
	t, err := time.ParseInLocation(goLayout, text, time.UTC)
	e, failed := errors.AsType[*time.ParseError](err)
	if failed && e.LayoutElem == "" && strings.HasPrefix(e.Message, ": extra text") {
		return t, e.ValueElem, true
	}
	return t, "", err == nil
}
