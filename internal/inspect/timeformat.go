package inspect

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"paygraph/engine"
	"paygraph/internal/decode/times"
)

// readable returns the test for a value that a parser reads, or would if it knew the zone.
func readable(o times.Options) func(string) bool {
	parser, _ := times.New(o) // the options are valid
	return func(value string) bool {
		_, ok := parser.Parse([]byte(value))
		return ok || parser.UnknownZone(value) != ""
	}
}

// fittingFormats returns the formats that read most of a field, of those that are usual for one of its first values.
func fittingFormats(f *Field) (formats []string) {
	filled := f.filled()
	for _, value := range filled[:min(len(filled), 3)] {
		formats = append(formats, times.FormatsFor(value)...)
	}
	// Even one value in a thousand can show which is the day.
	fewest := math.MaxInt
	failures := map[string]int{}
	for _, format := range formats {
		failures[format] = len(filled) - count(filled, readable(times.Options{Format: format}))
		fewest = min(fewest, failures[format])
	}
	allowed := min(fewest, len(filled)/10)
	formats = slices.DeleteFunc(formats, func(format string) bool { return failures[format] > allowed })
	slices.Sort(formats)
	slices.Reverse(formats) // month first, then day first
	return slices.Compact(formats)
}

// chooseFormat sets the format or the unit that a field of times needs, unless a flag has set one.
func (r *Report) chooseFormat(f *Field) {
	o := &r.Proposal.Decode.Times
	if o.Format != "" || o.Unit != "" || f.mostly(readable(*o)) {
		return
	}
	formats := fittingFormats(f)
	examples := strings.Join(f.examples(), ", ")
	switch {
	case len(formats) == 1:
		o.Format = formats[0]
		r.guess("the times are written as %s, the only usual way that fits them all", o.Format)
	case len(formats) > 1:
		slices.SortStableFunc(formats, func(a, b string) int { return cmp.Compare(sumOfGaps(f, a), sumOfGaps(f, b)) })
		o.Format = formats[0]
		r.ask("Which is the day, and which the month, in %s? "+
			"The command assumes '%s'; the other way is --time-format '%s'.", examples, formats[0], formats[1])
	case f.mostly(times.IsSerialDate) && (f.mostly(hasDecimals) || slices.Contains(wordsOf(f.Label), "date")):
		o.Unit = times.Excel
		r.ask("Are the times %s a spreadsheet's dates? The command assumes so, with --time-unit excel.", examples)
	case f.mostly(times.IsNumber):
		o.Unit = unitFor(f)
		r.ask("What do the times %s count? The command assumes --time-unit %s, from 1970; the units are %s. "+
			"Change --window with it.", examples, o.Unit, strings.Join(times.Units, ", "))
	}
}

// sumOfGaps adds up the gaps between neighbouring times under a format.
// In an ordered file, the sum is larger if the format has day and month the wrong way round.
func sumOfGaps(f *Field, format string) (sum engine.Time) {
	parser, _ := times.New(times.Options{Format: format})
	last := times.NoClock
	for _, value := range f.filled() {
		if t, ok := parser.Parse([]byte(value)); ok {
			if last != times.NoClock {
				sum += max(t.Earlier-last, last-t.Earlier)
			}
			last = t.Earlier
		}
	}
	return sum
}

// unitFor returns the likeliest unit of a field of numbers. That is the unit in its name, if there is one.
// Otherwise small numbers are the days of a simulation, and large ones are seconds.
func unitFor(f *Field) string {
	for _, word := range wordsOf(f.Label) {
		switch strings.TrimSuffix(word, "s") {
		case "day", "hour", "minute", "second":
			return word[:1]
		}
	}
	const stepDigits = 3
	if f.mostly(func(value string) bool { return len(value) <= stepDigits }) {
		return "d"
	}
	return "s"
}

// chooseZone sets the zone that a field of times names by an abbreviation, unless one is set.
// If the times name no zone, it says that they are taken for UTC.
func (r *Report) chooseZone(f *Field) {
	o := &r.Proposal.Decode.Times
	if o.Zone != "" {
		return
	}
	parser, _ := times.New(*o)
	for _, value := range f.filled() {
		name := strings.ToUpper(parser.UnknownZone(value))
		if name == "" {
			continue
		}
		o.Zone = usualZone(name)
		if o.Zone != "" {
			r.ask("Which zone is %s? The command assumes --time-zone %s.", name, o.Zone)
		}
		return
	}

	// A time that has no zone of its own is another instant in another zone.
	elsewhere, _ := times.New(times.Options{Format: o.Format, Unit: o.Unit, Zone: "+01:00"})
	lacksZone := func(value string) bool {
		here, _ := parser.Parse([]byte(value))
		there, _ := elsewhere.Parse([]byte(value))
		return here != there && strings.Contains(value, ":")
	}
	if slices.ContainsFunc(f.filled(), lacksZone) {
		r.guess("times without a zone are in UTC; if the clocks changed where they were written, add --time-zone")
	}
}

// usualZone returns the best-known zone that uses an abbreviation, or "".
func usualZone(abbreviation string) string {
	for _, zone := range []string{
		"America/New_York", "America/Chicago", "America/Denver", "America/Los_Angeles",
		"Europe/London", "Europe/Berlin", "Europe/Athens", "Europe/Moscow",
		"Asia/Kolkata", "Asia/Tokyo", "Asia/Seoul", "Asia/Hong_Kong", "Australia/Sydney", "Pacific/Auckland",
	} {
		parser, _ := times.New(times.Options{Zone: zone})
		if _, ok := parser.Parse([]byte("2016-04-07 12:00 " + abbreviation)); ok {
			return zone
		}
	}
	return ""
}
