package inspect

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"paygraph/internal/decode/times"
)

// holdsTimes reports whether a field has dates, which need no more than a format.
func holdsTimes(f Field) bool {
	return f.mostly(readable(times.Options{})) || len(fittingFormats(&f)) > 0
}

func holdsNumbers(f Field) bool    { return f.mostly(times.IsNumber) }
func holdsTimesOfDay(f Field) bool { return f.mostly(times.IsTimeOfDay) }

// chooseTime chooses the field of the time, and says how to read it.
func (r *Report) chooseTime() bool {
	o := &r.Proposal.Decode
	if o.Time == "" {
		f, grounds := r.findTime()
		if f == nil {
			return false
		}
		o.Time = f.Name
		if timeOfDay := r.timeOfDayFor(f); timeOfDay != nil && o.Date == "" {
			o.Date = f.Name
			o.Time = timeOfDay.Name
			r.guess("the date is %s and the time of day %s", f.describe(), timeOfDay.describe())
		} else {
			r.guess("the time is %s, %s", f.describe(), grounds)
		}
	}
	f := *r.fieldNamed(o.Time)
	if date := r.fieldNamed(o.Date); date != nil {
		f.Values = slices.Clone(f.Values)
		for i := range f.Values {
			f.Values[i] = strings.TrimSpace(date.Values[i] + " " + f.Values[i])
		}
	}
	r.checkTimeParts()
	r.chooseFormat(&f)
	r.chooseZone(&f)
	return true
}

// findTime returns the field that is likeliest to be the time, or its date, and why.
func (r *Report) findTime() (_ *Field, grounds string) {
	o := &r.Proposal.Decode
	unchosen := r.unchosen()
	if o.Date != "" {
		return first(where(unchosen, holdsTimesOfDay)), "by its values"
	}
	dated := where(unchosen, func(f Field) bool {
		return holdsTimes(f) || o.Times.Format != "" && f.mostly(readable(o.Times))
	})

	// An envelope, as from Docker or kcat, has a time of its own: that at which it was logged.
	beside := where(dated, r.besideUsers)
	if len(beside) > 0 && len(beside) < len(dated) {
		return cmp.Or(byName(beside, timeRole), &beside[0]), "which is beside the actor and the target"
	}
	if f := byName(dated, timeRole); f != nil {
		return f, "by its name and its values"
	}
	if len(dated) == 0 || holdsNumbers(dated[0]) {
		if f := byName(where(unchosen, holdsNumbers), timeRole); f != nil {
			return f, "by its name"
		}
	}

	// Ids can pass for epoch times, but only times are in order.
	if len(dated) > 0 {
		f := mostOrdered(dated)
		if len(dated) > 1 && !holdsNumbers(dated[1]) {
			r.ask("Is the time %s, or %s? The command assumes the first; choose with --time-field.",
				f.describe(), dated[1].describe())
		}
		return f, "by its values"
	}
	inOrder := where(unchosen, func(f Field) bool {
		isRowNumber := rowNumberRole.suits(f) && f.onlyRises()
		return holdsNumbers(f) && disorder(f) < 0.2 && !isRowNumber
	})
	return mostOrdered(inOrder), "because its numbers are in order"
}

// disorder returns about what share of a field's steps go against its usual direction.
// Text that reads as a date needs no order to prove it a time, so it gets less than any field of numbers.
func disorder(f Field) float64 {
	if !holdsNumbers(f) {
		return -1
	}
	rises, falls := f.steps()
	return float64(min(rises, falls)+1) / float64(rises+falls+1)
}

// mostOrdered returns the first of the fields with the least disorder, or nil if there are none.
func mostOrdered(fields []Field) *Field {
	slices.SortStableFunc(fields, func(a, b Field) int { return cmp.Compare(disorder(a), disorder(b)) })
	return first(fields)
}

// besideUsers reports whether a field is inside the same part of a record as the likely actor and target.
func (r *Report) besideUsers(f Field) bool {
	part, _, nested := strings.Cut(f.Name, ".")
	inside := func(given string, role role) bool {
		user := cmp.Or(r.fieldNamed(given), byName(r.Fields, role))
		return user != nil && strings.HasPrefix(user.Name, part+".")
	}
	return nested && inside(r.Proposal.Decode.Actor, actorRole) && inside(r.Proposal.Decode.Target, targetRole)
}

// timeOfDayFor returns the field that has the time of day, if a field has only dates.
func (r *Report) timeOfDayFor(date *Field) *Field {
	if !date.mostly(func(value string) bool { return !strings.Contains(value, ":") && !times.IsNumber(value) }) {
		return nil
	}
	return first(where(r.unchosen(), holdsTimesOfDay))
}

var (
	halfOfDay    = regexp.MustCompile(`^(?i:[ap]m)$`)
	abbreviation = regexp.MustCompile(`^[A-Z]{1,3}[SD]T$`)
)

// checkTimeParts points out a field that has a part of the time, which no flag can join to it: AM or PM, or a zone.
func (r *Report) checkTimeParts() {
	o := &r.Proposal.Decode.Times
	for _, f := range r.unchosen() {
		switch {
		case f.mostly(halfOfDay.MatchString):
			r.Problem = "AM and PM are in " + f.describe() + ", apart from the time; " +
				"join the two, as with a delimiter other than blanks"
		case o.Zone == "" && f.mostly(abbreviation.MatchString):
			o.Zone = usualZone(f.filled()[0])
			if o.Zone != "" {
				r.ask("Are the times in the zone of %s? The command assumes --time-zone %s.", f.describe(), o.Zone)
			}
		}
	}
}
