package feed

import (
	"cmp"
	"slices"
)

// An absence is the lines of a merged feed that were chosen without one input.
type absence struct {
	input int
	from  int64 // the first line without the input
	until int64 // the first line with it again; zero while the absence lasts
}

// absences are all those that changed the order of the lines, or may yet.
type absences struct {
	open   map[int]int64 // by input: the first line without it
	closed []absence     // oldest first; only ever added to, or replaced
	known  int64         // the first line from which on none was forgotten
}

// keptAbsences is how many are remembered, at least. Lines before those cannot be read again in their order.
const keptAbsences = 4096

func (a *absences) begin(input int, line int64) {
	if a.open == nil {
		a.open = map[int]int64{}
	}
	if _, ok := a.open[input]; !ok {
		a.open[input] = line
	}
}

// end notes that an input takes part again from a line on.
// The absence matters only if the input's next line would have come sooner.
func (a *absences) end(input int, line int64, matters bool) {
	from, wasAbsent := a.open[input]
	if wasAbsent && matters && from < line {
		a.closed = append(a.closed, absence{input: input, from: from, until: line})
	}
	delete(a.open, input)
	if len(a.closed) == 2*keptAbsences {
		a.known = max(a.known, a.closed[keptAbsences-1].until)
		a.closed = slices.Clone(a.closed[keptAbsences:])
	}
}

// forget drops an input that had no line after some line. The order of the lines up to that is then unknown.
func (a *absences) forget(input int, line int64) {
	delete(a.open, input)
	a.known = max(a.known, line+1)
}

// all returns the absences, with the open ones last.
func (a *absences) all() []absence {
	all := slices.Clone(a.closed)
	for input, from := range a.open {
		all = append(all, absence{input: input, from: from})
	}
	return all
}

// A change is an input leaving or joining the merge, before a line.
type change struct {
	line   int64
	input  int
	leaves bool
}

// since returns the changes that matter from a line on, in order. It reports false if some were forgotten.
func (a *absences) since(line int64) (changes []change, ok bool) {
	for _, one := range a.all() {
		if one.until == 0 || one.until > line {
			changes = append(changes, change{line: one.from, input: one.input, leaves: true})
		}
		if one.until > line {
			changes = append(changes, change{line: one.until, input: one.input})
		}
	}
	slices.SortStableFunc(changes, func(a, b change) int { return cmp.Compare(a.line, b.line) })
	return changes, line >= a.known
}

// asOf returns the absences as they were before a line.
func (a *absences) asOf(line int64) (then []absence) {
	for _, one := range a.all() {
		if one.until >= line {
			one.until = 0
		}
		if one.from < line {
			then = append(then, one)
		}
	}
	return then
}

// restore adds an absence of an earlier run.
func (a *absences) restore(one absence) {
	if one.until == 0 {
		a.begin(one.input, one.from)
	} else {
		a.closed = append(a.closed, one)
	}
}
