package query

import (
	"cmp"
	"fmt"

	"paygraph/engine"
	"paygraph/internal/text"
)

// Order counts how often an ignored payment is later or earlier than the ignored one before it.
// After a wrong date their times go on rising. In a file that is out of order they do not.
type Order struct {
	Rose, Fell int64
	Last       engine.Time
}

// Add counts an ignored payment. The first is compared with time zero, so it usually counts as a rise.
func (o *Order) Add(t engine.Time) {
	if t > o.Last {
		o.Rose++
	} else if t < o.Last {
		o.Fell++
	}
	o.Last = t
}

// convincingLate is how many late payments it takes to suggest a fault in the input.
const convincingLate = 3

// longRun is how many payments that are ahead may rather be a part of the input that is out of its place.
const longRun = 10

// believedDateAdvice is for a wrong date that was believed. Editing the file would make a service read it all again.
const believedDateAdvice = "if that date is wrong, restart a run that has a --state, or else remove the lines with it"

// Warnings returns [Figures.Warning], if there is one, and then those of the marks.
func (f *Figures) Warnings(rules engine.Rules) (warnings []string) {
	if warning := f.Warning(rules); warning != "" {
		warnings = append(warnings, warning)
	}
	return append(warnings, f.Marks.Warnings()...)
}

// Warning says why the medians may be wrong although the input was read, and what to do.
// It is "" if nothing suggests that they are.
func (f *Figures) Warning(rules engine.Rules) string {
	if f.Swapped != "" {
		return "--time-format seems to have day and month swapped, " +
			"so days up to the 12th were misread and later ones are invalid; use '" + f.Swapped + "'"
	}
	return f.warningOfTimes(rules, f.WrongDates.InWords())
}

// WarningOfTotals is [Figures.Warning] for the totals of accounts, which ignore no payment for its time.
func (f *Figures) WarningOfTotals(rules engine.Rules) string {
	if f.Swapped != "" {
		return f.Warning(rules)
	}
	warning := f.warningOfTimes(rules, f.WrongDates.withoutVerdict())
	if warning == "" {
		return ""
	}
	return warning + "; payments that are late or ahead are in the times, counts and sums, but in no degree or finding"
}

// warningOfTimes tells of a wrong date or a wrong order, or is "". It is given the words for the [WrongDates].
func (f *Figures) warningOfTimes(rules engine.Rules, ahead string) string {
	wrongDate := cmp.Or(f.ranAway(rules), ahead)
	ignored := f.Late + f.Ahead
	manyIgnored := ignored >= convincingLate && 4*ignored >= f.Payments()
	if !manyIgnored {
		return wrongDate
	}

	const sort = "add --sort to a batch run"
	const maybeSort = "; if the input is not in the order of its times, " + sort
	late := fmt.Sprintf("%s of %s are late", text.Number(ignored), text.Count(f.Payments(), "payment"))
	if f.Ahead > 0 {
		late += " or ahead"
	}
	rose, fell := f.Order.Rose, f.Order.Fell
	mostLate := 2*ignored > f.Payments()
	switch {
	case fell > 1 && fell >= 2*rose:
		return late + ", because the input has its newest first; " + sort
	case fell > 1 && 3*fell >= rose:
		return late + ", because the input is not in the order of its times; " + sort + ", or use a longer --window"
	case wrongDate != "" && (fell > 0 || f.Ahead >= longRun):
		return wrongDate + maybeSort
	case fell > 1 && mostLate:
		return late + maybeSort
	}
	return wrongDate
}

// WrongDates sum up the payments that were ahead.
type WrongDates struct {
	Count       int64
	First, Last Place // each has its line
	LastTime    engine.Time
}

// InWords names the lines. It is "" if there are none.
func (w *WrongDates) InWords() string {
	switch w.Count {
	case 0:
		return ""
	case 1:
		return fmt.Sprintf("%s was ignored: it is dated %s, far ahead of the payments around it",
			w.Last.name(), w.LastTime)
	}
	return fmt.Sprintf("%s from %s to %s were ignored: they are dated far ahead of those around them, the last %s",
		text.Count(w.Count, "payment"), w.First.name(), w.Last.name(), w.LastTime)
}

// withoutVerdict is [WrongDates.InWords], but does not say that the lines were ignored.
func (w *WrongDates) withoutVerdict() string {
	switch w.Count {
	case 0:
		return ""
	case 1:
		return fmt.Sprintf("%s is dated %s, far ahead of the payments around it", w.Last.name(), w.LastTime)
	}
	return fmt.Sprintf("%s from %s to %s are dated far ahead of those around them, the last %s",
		text.Count(w.Count, "payment"), w.First.name(), w.Last.name(), w.LastTime)
}

// CurrentWarning is [Figures.Warning], unless that is only about payments that were ahead over a minute ago.
func (f *Figures) CurrentWarning(rules engine.Rules) string {
	warning := f.Warning(rules)
	if f.Recent.Ahead == 0 && warning == f.WrongDates.InWords() {
		return ""
	}
	return warning
}

// ranAway names the line whose date was believed and made later payments late, and says what to do.
// It is "" if no line did.
func (f *Figures) ranAway(rules engine.Rules) string {
	// One late payment after a real gap is no sign of a wrong date, unless the clock has not moved since.
	j := f.Jump
	gap := j.To - j.From
	clockStuck := j.Late > 0 && f.Clock == j.To
	farJump := j.Late >= convincingLate && gap > 2*rules.Lifetime()
	if clockStuck || farJump {
		return fmt.Sprintf("%s moved the clock %s ahead, to %s, and made %s late; %s",
			f.LineName(j.Line), text.Seconds(gap), j.To, text.Count(j.Late, "payment"), skewAdvice(gap, rules))
	}
	onlyFirstCounted := f.NewEdges == 1 && f.Repeats == 0
	if onlyFirstCounted && f.Late >= convincingLate {
		return fmt.Sprintf("%s set the clock to %s, and all %s since are late; %s",
			f.LineName(f.ClockLine), f.Clock, text.Count(f.Late, "payment"), believedDateAdvice)
	}
	return ""
}

// skewAdvice says how --max-skew would have stopped the clock from jumping a gap, or what to do since it did not.
func skewAdvice(gap engine.Time, rules engine.Rules) string {
	skew := engine.Time(rules.MaxSkew.Seconds())
	switch {
	case skew > 0 && gap > skew:
		return "the lines just after it stayed with that date; " + believedDateAdvice
	case skew > 0 || gap <= Hour:
		return "a --max-skew below " + text.Seconds(gap) + " guards against that"
	}
	return believedDateAdvice + "; if --max-skew is 0, as in run.sh, --max-skew 1h guards against a wrong date"
}
