package query

import (
	"fmt"

	"paygraph/engine"
	"paygraph/internal/text"
)

// Order counts how often a late payment is later or earlier than the late one before it.
// After a wrong date their times go on rising. In a file that is out of order they do not.
type Order struct {
	Rose, Fell int64
	LastLate   engine.Time
}

// Add counts a late payment. The first is compared with time zero, so it usually counts as a rise.
func (o *Order) Add(t engine.Time) {
	if t > o.LastLate {
		o.Rose++
	} else if t < o.LastLate {
		o.Fell++
	}
	o.LastLate = t
}

// convincingLate is how many late payments it takes to suggest a fault in the input.
const convincingLate = 3

// Warning says why the medians may be wrong although the input was read, and what to do.
// It is "" if nothing suggests that they are.
func (f *Figures) Warning(rules engine.Rules) string {
	if f.Swapped != "" {
		return "--time-format seems to have day and month swapped, " +
			"so days up to the 12th were misread and later ones are invalid; use '" + f.Swapped + "'"
	}
	wrongDate := f.WrongDate(rules)
	manyLate := f.Late >= convincingLate && 4*f.Late >= f.Payments()
	if !manyLate {
		return wrongDate
	}

	const maybeSort = "; if the input is not in the order of its times, add --sort"
	late := fmt.Sprintf("%s of %s are late", text.Number(f.Late), text.Count(f.Payments(), "payment"))
	rose, fell := f.Order.Rose, f.Order.Fell
	mostLate := 2*f.Late > f.Payments()
	switch {
	case fell > 1 && fell >= 2*rose:
		return late + ", because the input has its newest first; add --sort"
	case fell > 1 && 3*fell >= rose:
		return late + ", because the input is not in the order of its times; add --sort, or a longer --window"
	case fell > 0 && wrongDate != "":
		return wrongDate + maybeSort
	case fell > 1 && mostLate:
		return late + maybeSort
	}
	return wrongDate
}

// WrongDate names the line whose date made later payments late, and says what to do. It is "" if no line did.
func (f *Figures) WrongDate(rules engine.Rules) string {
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
		return fmt.Sprintf("%s set the clock to %s, and all %s since are late; "+
			"--max-skew cannot guard the first payment, so remove that line if its date is wrong",
			f.LineName(f.ClockLine), f.Clock, text.Count(f.Late, "payment"))
	}
	return ""
}

// skewAdvice says how --max-skew would have stopped the clock from jumping a gap, or why it did not.
func skewAdvice(gap engine.Time, rules engine.Rules) string {
	skew := engine.Time(rules.MaxSkew.Seconds())
	switch {
	case skew > 0 && gap > skew:
		return "--max-skew took three such payments in a row for a real gap"
	case skew > 0 || gap <= Hour:
		return "a --max-skew below " + text.Seconds(gap) + " guards against that"
	}
	return "--max-skew 1h guards against a wrong date"
}
