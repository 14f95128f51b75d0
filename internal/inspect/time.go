package inspect

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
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
	fewest, failures := math.MaxInt, map[string]int{}
	for _, format := range formats {
		failures[format] = len(filled) - count(filled, readable(times.Options{Format: format}))
		fewest = min(fewest, failures[format])
	}
	formats = slices.DeleteFunc(formats, func(format string) bool { return failures[format] > min(fewest, len(filled)/10) })
	slices.Sort(formats)
	slices.Reverse(formats) // month first, then day first
	return slices.Compact(formats)
}

// holdsTimes reports whether a field has dates, which need no more than a format.
func holdsTimes(f Field) bool {
	return f.mostly(readable(times.Options{})) || len(fittingFormats(&f)) > 0
}

// steps returns how often a field of numbers rises from one record to the next, and how often it falls.
func (f *Field) steps() (rises, falls int) {
	last := math.NaN()
	for _, value := range f.filled() {
		n, _ := strconv.ParseFloat(value, 64)
		if n > last {
			rises++
		} else if n < last {
			falls++
		}
		last = n
	}
	return rises, falls
}

// chooseTime chooses the field of the time, and says how to read it.
func (r *Report) chooseTime() bool {
	o := &r.Proposal.Decode
	if o.Time == "" {
		f, grounds := r.findTime()
		if f == nil {
			return false
		}
		o.Time = f.Name
		if clock := r.timeOfDayFor(f); clock != nil && o.Date == "" {
			o.Date, o.Time = f.Name, clock.Name
			r.guess("the date is %s and the time of day %s", f.describe(), clock.describe())
		} else {
			r.guess("the time is %s, %s", f.describe(), grounds)
		}
	}
	f := *r.given(o.Time)
	if date := r.given(o.Date); date != nil {
		f.Values = slices.Clone(f.Values)
		for i := range f.Values {
			f.Values[i] = strings.TrimSpace(date.Values[i] + " " + f.Values[i])
		}
	}
	r.askAboutStrays()
	r.chooseReading(&f)
	return true
}

// findTime returns the field that is likeliest to be the time, or its date, and why.
func (r *Report) findTime() (_ *Field, grounds string) {
	o := &r.Proposal.Decode
	keep := func(test func(Field) bool) []Field {
		return slices.DeleteFunc(r.unchosen(), func(f Field) bool { return !test(f) })
	}
	if o.Date != "" {
		return first(keep(func(f Field) bool { return f.mostly(times.IsTimeOfDay) })), "by its values"
	}
	dated := keep(func(f Field) bool { return holdsTimes(f) || o.Times.Format != "" && f.mostly(readable(o.Times)) })
	numeric := keep(func(f Field) bool { return f.mostly(times.IsNumber) })
	// An envelope, as from Docker or kcat, has a time of its own: that at which it was logged.
	if beside := slices.DeleteFunc(slices.Clone(dated), func(f Field) bool { return !r.besideNames(&f) }); len(beside) > 0 && len(beside) < len(dated) {
		return cmp.Or(byName(beside, timeRole), &beside[0]), "which is beside the actor and the target"
	}
	if f := byName(dated, timeRole); f != nil {
		return f, "by its name and its values"
	}
	if f := byName(numeric, timeRole); f != nil && (len(dated) == 0 || dated[0].mostly(times.IsNumber)) {
		return f, "by its name"
	}

	// Ids can pass for epoch times, but only times are in order. Text that reads as a date needs no such proof.
	disorder := func(f Field) float64 {
		if !f.mostly(times.IsNumber) {
			return -1
		}
		rises, falls := f.steps()
		return float64(min(rises, falls)+1) / float64(rises+falls+1)
	}
	// Of those in order, one that counts the rows rises every time by one, and says nothing.
	inOrder := keep(func(f Field) bool { return f.mostly(times.IsNumber) && disorder(f) < 0.2 && !f.countsRows() })
	for _, fields := range [][]Field{dated, inOrder} {
		slices.SortStableFunc(fields, func(a, b Field) int { return cmp.Compare(disorder(a), disorder(b)) })
	}
	if len(dated) > 0 {
		return &dated[0], "by its values"
	}
	return first(inOrder), "because its numbers are in order"
}

// besideNames reports whether a field is inside the same part of a record as the likely actor and target.
func (r *Report) besideNames(f *Field) bool {
	part, _, nested := strings.Cut(f.Name, ".")
	inside := func(given string, role role) bool {
		name := cmp.Or(r.given(given), byName(r.Fields, role))
		return name != nil && strings.HasPrefix(name.Name, part+".")
	}
	return nested && inside(r.Proposal.Decode.Actor, actorRole) && inside(r.Proposal.Decode.Target, targetRole)
}

func first(fields []Field) *Field {
	if len(fields) == 0 {
		return nil
	}
	return &fields[0]
}

// countsRows reports whether a field is called an id, and seems to number the records.
func (f *Field) countsRows() bool {
	_, isID := role{words: []string{"id", "index"}}.doubt(f.Label)
	return isID && f.onlyRises()
}

func (f *Field) onlyRises() bool {
	rises, _ := f.steps()
	return rises == len(f.Values)-1
}

// timeOfDayFor returns the field that has the time of day, if a field has only dates.
func (r *Report) timeOfDayFor(date *Field) *Field {
	if !date.mostly(func(value string) bool { return !strings.Contains(value, ":") && !times.IsNumber(value) }) {
		return nil
	}
	return first(slices.DeleteFunc(r.unchosen(), func(f Field) bool { return !f.mostly(times.IsTimeOfDay) }))
}

// chooseReading sets the format, the unit and the zone that a field of times needs, and that no flag has set.
func (r *Report) chooseReading(f *Field) {
	o, examples := &r.Proposal.Decode.Times, strings.Join(f.examples(), ", ")
	if formats := fittingFormats(f); o.Format == "" && o.Unit == "" && !f.mostly(readable(*o)) {
		switch {
		case len(formats) == 1:
			o.Format = formats[0]
			r.guess("the times are written as %s, the only usual way that fits them all", o.Format)
		case len(formats) > 1:
			slices.SortStableFunc(formats, func(a, b string) int { return cmp.Compare(roughness(f, a), roughness(f, b)) })
			o.Format = formats[0]
			r.ask("Which is the day, and which the month, in %s? The command assumes '%s'; the other way is --time-format '%s'.", examples, formats[0], formats[1])
		case f.mostly(spreadsheetDay.MatchString):
			r.Problem = "the times, such as " + f.examples()[0] + ", seem to be a spreadsheet's days since 1900; format that column as dates, and save it again"
		case f.mostly(times.IsNumber):
			o.Unit = unitFor(f)
			r.ask("What do the times %s count? The command assumes --time-unit %s, from 1970; the units are %s. Change --window with it.", examples, o.Unit, strings.Join(times.Units, ", "))
		}
	}

	parser, _ := times.New(*o)
	for _, value := range f.filled() {
		if name := strings.ToUpper(parser.UnknownZone(value)); name != "" && o.Zone == "" {
			if o.Zone = usualZone(name); o.Zone != "" {
				r.ask("Which zone is %s? The command assumes --time-zone %s.", name, o.Zone)
			}
			return
		}
	}
	// A time that has no zone of its own is another instant in another zone.
	elsewhere, _ := times.New(times.Options{Format: o.Format, Unit: o.Unit, Zone: "+01:00"})
	if o.Zone == "" && slices.ContainsFunc(f.filled(), func(value string) bool {
		here, _ := parser.Parse([]byte(value))
		there, _ := elsewhere.Parse([]byte(value))
		return here != there && strings.Contains(value, ":")
	}) {
		r.guess("times without a zone are in UTC; if the clocks changed where they were written, add --time-zone")
	}
}

// spreadsheetDay matches the number that a spreadsheet has for a time from 1982 to 2064.
var spreadsheetDay = regexp.MustCompile(`^[3-5]\d{4}\.\d{3,}$`)

var (
	halfOfDay    = regexp.MustCompile(`^(?i:[ap]m)$`)
	abbreviation = regexp.MustCompile(`^[A-Z]{1,3}[SD]T$`)
)

// askAboutStrays points out a field that has a part of the time, which no flag can join to it.
func (r *Report) askAboutStrays() {
	for _, f := range r.unchosen() {
		switch {
		case f.mostly(halfOfDay.MatchString):
			r.Problem = "AM and PM are in " + f.describe() + ", apart from the time; join the two, as with a delimiter other than blanks"
		case f.mostly(abbreviation.MatchString) && r.Proposal.Decode.Times.Zone == "" && usualZone(f.filled()[0]) != "":
			r.Proposal.Decode.Times.Zone = usualZone(f.filled()[0])
			r.ask("Are the times in the zone of %s? The command assumes --time-zone %s.", f.describe(), r.Proposal.Decode.Times.Zone)
		}
	}
}

// roughness adds up the gaps between neighbouring times under a format. Swapping day and month makes those of an ordered file larger.
func roughness(f *Field, format string) (sum engine.Time) {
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

// unitFor returns the likeliest unit of a field of numbers: the one in its name, days for a few hundred steps of a simulation, and else seconds.
func unitFor(f *Field) string {
	for _, word := range wordsOf(f.Label) {
		switch word = strings.TrimSuffix(word, "s"); word {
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

// usualZone returns the best-known zone that uses an abbreviation, or "".
func usualZone(abbreviation string) string {
	for _, zone := range []string{
		"America/New_York", "America/Chicago", "America/Denver", "America/Los_Angeles", "Europe/London", "Europe/Berlin",
		"Europe/Athens", "Europe/Moscow", "Asia/Kolkata", "Asia/Tokyo", "Asia/Seoul", "Asia/Hong_Kong", "Australia/Sydney", "Pacific/Auckland",
	} {
		parser, _ := times.New(times.Options{Zone: zone})
		if _, ok := parser.Parse([]byte("2016-04-07 12:00 " + abbreviation)); ok {
			return zone
		}
	}
	return ""
}
