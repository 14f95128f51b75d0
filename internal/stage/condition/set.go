package condition

import (
	"iter"
	"slices"

	"paygraph/internal/batch"
	"paygraph/internal/decode"
	"paygraph/internal/decode/money"
	"paygraph/internal/text/names"
)

// A Set is the conditions of one flag, which must all hold. It never changes, so any goroutine may use it.
type Set struct {
	flag  string
	tests []*test
}

// IsEmpty reports whether the set has no condition.
func (s Set) IsEmpty() bool { return len(s.tests) == 0 }

// WithoutTimes returns the conditions that do not ask for a payment's time.
func (s Set) WithoutTimes() Set {
	s.tests = slices.DeleteFunc(slices.Clone(s.tests), func(t *test) bool { return t.matchesTime != nil })
	return s
}

func (s Set) fields() (fields []decode.Wanted) {
	for _, t := range s.tests {
		for _, name := range t.fields {
			fields = append(fields, decode.Wanted{Name: name, Flag: s.flag, IsAmount: t.matchesNumber != nil})
		}
	}
	return fields
}

// A Verdict is what a set says of a row.
type Verdict uint8

// The verdicts, from the best to the worst. A set gives the worst that any of its conditions gives.
const (
	Holds    Verdict = iota
	Unknown          // the row is no payment, and lacks what a condition asks about
	NoNumber         // a condition fails because the row has other text where it wants a number
	Fails
)

// Judge yields the verdict on each row of a batch that is a payment, or invalid. The names must be folded.
func (s Set) Judge(b *batch.Batch) iter.Seq2[int, Verdict] {
	judges := make([]judge, len(s.tests))
	for i, t := range s.tests {
		judges[i] = newJudge(t, b)
	}
	return func(yield func(int, Verdict) bool) {
		for row, outcome := range b.Outcomes {
			if outcome != batch.Pending && outcome != batch.Invalid {
				continue
			}
			verdict := Holds
			for i := 0; i < len(judges) && verdict != Fails; i++ {
				verdict = max(verdict, judges[i].verdict(row, outcome == batch.Pending))
			}
			if !yield(row, verdict) {
				return
			}
		}
	}
}

// A judge is a test at work on one batch.
type judge struct {
	*test
	batch   *batch.Batch
	columns [][]batch.Span // for each of the test's fields
	folder  names.Folder
}

func newJudge(t *test, b *batch.Batch) judge {
	j := judge{test: t, batch: b}
	for _, name := range t.fields {
		j.columns = append(j.columns, b.Field(name))
	}
	if t.folding != nil {
		j.folder.Folding = *t.folding
	}
	return j
}

func (j *judge) verdict(row int, isPayment bool) Verdict {
	if j.matchesTime != nil {
		if !isPayment {
			return Unknown
		}
		return j.verdictIf(j.matchesTime(j.batch.Times[row]))
	}

	verdict := j.verdictIf(false)
	for i := range j.columns {
		value := j.value(i, row, isPayment)
		switch {
		case len(value) == 0 && !isPayment:
			verdict = Unknown
		case len(value) == 0:
			return j.verdictIf(j.matchesEmpty)
		case j.matchesNumber != nil:
			number, _ := money.Parse(value, j.decimalComma)
			if number.Valid() && j.matchesNumber(number) {
				return j.verdictIf(true)
			}
			if !number.Valid() && verdict == Fails {
				verdict = NoNumber
			}
		case j.matchesText(value):
			return j.verdictIf(true)
		}
	}
	return verdict
}

// verdictIf returns the verdict on a row for which the positive form of the condition matches, or does not.
func (j *judge) verdictIf(matches bool) Verdict {
	if matches == j.isNegative {
		return Fails
	}
	return Holds
}

// value returns what a row has in one of the test's fields, as the test compares it.
func (j *judge) value(field, row int, isPayment bool) []byte {
	if isPayment && j.parties != nil { // whose names are folded already
		if j.parties[field] == actor {
			return j.batch.Actor(row)
		}
		return j.batch.Target(row)
	}
	value := j.batch.Trimmed(j.columns[field][row])
	if j.folding == nil {
		return value
	}
	return j.folder.Fold(value)
}
