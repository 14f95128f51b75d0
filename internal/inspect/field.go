package inspect

import (
	"math"
	"slices"
	"strconv"

	"paygraph/internal/decode/times"
	"paygraph/internal/text"
)

// A Field is a column, or a path in JSON, with its values in some of the records.
type Field struct {
	Name   string   // as a flag takes it; never empty
	Label  string   // what the file calls it, which may be nothing
	Values []string // by record; empty where there is none

	later int // how many more values are in the later elements of a list that the path goes into
}

// mostFields bounds the work on a record that has thousands.
const mostFields = 300

// describe returns "column 2" or the quoted name.
func (f *Field) describe() string {
	if times.IsNumber(f.Name) {
		return "column " + f.Name
	}
	return text.Quote(f.Name)
}

// examples returns a few different values of a field, clipped.
func (f *Field) examples() []string {
	examples := []string{}
	for i := 0; i < len(f.Values) && len(examples) < 3; i++ {
		if value := text.Clip(f.Values[i], 28); value != "" && !slices.Contains(examples, value) {
			examples = append(examples, value)
		}
	}
	return examples
}

// filled returns the values that are not empty.
func (f *Field) filled() []string {
	return slices.DeleteFunc(slices.Clone(f.Values), func(v string) bool { return v == "" })
}

// distinct returns the set of the values that are not empty.
func (f *Field) distinct() map[string]bool {
	set := map[string]bool{}
	for _, value := range f.filled() {
		set[value] = true
	}
	return set
}

// mostly reports whether a field has values, of which nine in ten pass a test.
func (f *Field) mostly(test func(string) bool) bool {
	filled := f.filled()
	allowed := (len(filled) + 8) / 10
	failures := 0
	for _, value := range filled {
		if !test(value) {
			failures++
			if failures > allowed {
				return false
			}
		}
	}
	return len(filled) > failures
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

// onlyRises reports whether each of a field's values is a greater number than the one before.
func (f *Field) onlyRises() bool {
	rises, _ := f.steps()
	return rises == len(f.Values)-1
}

// where returns the fields that pass a test, in a new slice.
func where(fields []Field, test func(Field) bool) []Field {
	return slices.DeleteFunc(slices.Clone(fields), func(f Field) bool { return !test(f) })
}

// first returns the first of some fields, or nil if there are none.
func first(fields []Field) *Field {
	if len(fields) == 0 {
		return nil
	}
	return &fields[0]
}

// count returns how many values pass a test.
func count[T any](all []T, test func(T) bool) (n int) {
	for _, one := range all {
		if test(one) {
			n++
		}
	}
	return n
}
