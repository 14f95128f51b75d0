package times

import (
	"regexp"
	"slices"
	"strings"

	"paygraph/internal/text"
)

var (
	dayAndMonth   = regexp.MustCompile(`^\d{1,2}[/.-]\d{1,2}[/.-]\d{2,4}\b`)
	timeOfDayOnly = regexp.MustCompile(`(?i)^\d{1,2}:\d\d(:\d\d([.,]\d+)?)? ?([AP]M)?$`)

	// dateParts captures the parts of a time that starts with its day and month, in either order.
	dateParts = regexp.MustCompile(`(?i)^\d{1,2}([/.-])\d{1,2}[/.-](\d\d|\d{4})` + // separator, year
		`(?:(T|,? +)\d{1,2}:\d\d` + // what stands between the date and the time of day
		`(:\d\d(?:[.,]\d+)?)?` + // seconds
		`( ?[AP]M)?` + // half of the day
		`( ?(?:[+-]\d|[A-Z]).*)?)?$`) // zone
)

// Explain says why a value is not a time, and which flag would read it.
func (p *Parser) Explain(value string) string {
	quoted := text.Quote(value)
	if name := p.UnknownZone(value); name != "" {
		return quoted + " " + p.explainZone(name)
	}
	if p.options.Format != "" {
		return quoted + " " + p.explainWithFormat(value)
	}
	return quoted + " " + p.explainWithoutFormat(value)
}

func (p *Parser) explainZone(name string) string {
	problem := "names a zone, " + text.Clip(name, 60)
	if p.options.Zone == "" {
		return problem + ", which can mean several offsets; say which with --time-zone, such as America/New_York"
	}
	return problem + ", which is not an abbreviation of --time-zone " + p.options.Zone
}

func (p *Parser) explainWithFormat(value string) string {
	problem := "does not fit --time-format '" + p.options.Format + "'"
	if swapped := p.Swapped(value); swapped != "" {
		return problem + ", but with day and month swapped it fits '" + swapped + "'"
	}
	return problem
}

func (p *Parser) explainWithoutFormat(value string) string {
	const whichIsWhich = "does not say which is the day and which the month"
	fitting := FormatsFor(value)
	ambiguous := dayAndMonth.MatchString(value)
	switch {
	case ambiguous && len(fitting) == 0:
		return whichIsWhich + "; add a --time-format such as '%m/%d/%Y %H:%M:%S'"
	case ambiguous:
		return whichIsWhich + "; add --time-format '" + strings.Join(fitting, "' or '") + "'"
	case len(fitting) > 0 && p.unit == 0:
		return "may be a date or a count; for a date add --time-format '" + fitting[0] + "', for a count --time-unit"
	case IsSerialDate(value) && p.unit == 0:
		return "may be a spreadsheet's date, which --time-unit excel reads; the other units count from 1970"
	case IsNumber(value) && p.unit == 0:
		return "is not a likely epoch time; say what it counts with --time-unit, such as s or d"
	case IsTimeOfDay(value):
		return "is a time of day without a date; name the field of the date with --date-field"
	}
	return "is not a real time in RFC 3339, epoch seconds or milliseconds; --time-format reads other forms"
}

// IsNumber reports whether a value is a bare number, which --time-unit would read.
func IsNumber(value string) bool { return isNumber([]byte(value)) }

// IsTimeOfDay reports whether a value is a time without a date.
func IsTimeOfDay(value string) bool { return timeOfDayOnly.MatchString(spaces.Replace(value)) }

// UnknownZone returns the name of a value's zone, if that is all that keeps it from being read.
func (p *Parser) UnknownZone(value string) string {
	w, ok := p.takeApart(value)
	if !ok {
		return ""
	}
	if _, known := w.in(p.zone); known {
		return ""
	}
	return w.zone.name
}

// These swap the day and the month in a format. A pair that changes nothing keeps a later pair from matching inside it.
var (
	swapInStrftime = strings.NewReplacer(
		"%%", "%%",
		"%d", "%m", "%m", "%d",
		"%-d", "%-m", "%-m", "%-d",
		"%e", "%m",
		"%D", "%d/%m/%y", "%x", "%d/%m/%y",
	)
	swapInGoLayout = strings.NewReplacer(
		"2006", "2006", "15", "15",
		"02", "01", "01", "02",
		"1", "2", "2", "1",
	)
)

func swapDayAndMonth(format string) string {
	if isStrftime(format) {
		return swapInStrftime.Replace(format)
	}
	return swapInGoLayout.Replace(format)
}

// Swapped returns the parser's format with day and month swapped, if that fits a value and the format itself does not.
func (p *Parser) Swapped(value string) string {
	if p.layout == nil {
		return ""
	}
	if p.swapped == nil {
		p.swappedFormat = swapDayAndMonth(p.options.Format)
		p.swapped, _ = compile(p.swappedFormat) // it cannot fail, since the format itself compiled
	}
	value = spaces.Replace(value)
	if p.swapped.fits(value) && !p.layout.fits(value) {
		return p.swappedFormat
	}
	return ""
}

// FormatsFor returns the usual formats that fit a value which cannot be read without a format.
// One with the month first comes before one with the day first.
func FormatsFor(value string) []string {
	value = spaces.Replace(value)
	return slices.DeleteFunc(likelyFormats(value), func(format string) bool {
		l, _ := compile(format) // every likely format compiles
		return !l.fits(value)
	})
}

// likelyFormats returns the formats that have the shape of a value.
func likelyFormats(value string) []string {
	m := dateParts.FindStringSubmatch(value)
	if m == nil {
		return []string{"%Y%m%d%H%M%S", "%Y%m%d%H%M", "%Y%m%d"}
	}
	separator, year, between, seconds, half, zone := m[1], m[2], m[3], m[4], m[5], m[6]
	rest := separator + "%Y"
	if len(year) == 2 {
		rest = separator + "%y"
	}
	if between != "" && half != "" {
		rest += between + "%I:%M"
	} else if between != "" {
		rest += between + "%H:%M"
	}
	rest += directiveFor(seconds, ":%S") + directiveFor(half, "%p") + directiveFor(zone, "%Z")
	return []string{
		"%m" + separator + "%d" + rest,
		"%d" + separator + "%m" + rest,
	}
}

// directiveFor returns a directive with the spaces that a part of a value starts with, or nothing for an empty part.
func directiveFor(part, directive string) string {
	if part == "" {
		return ""
	}
	leadingSpaces := strings.TrimSuffix(part, strings.TrimLeft(part, " "))
	return leadingSpaces + directive
}
