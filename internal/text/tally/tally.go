// Package tally counts skipped lines by reason, for the summary that ends a run.
package tally

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"paygraph/internal/text"
)

// firstLines is how many line numbers are kept for a reason.
const firstLines = 5

// A Reason is one cause for which lines were skipped.
type Reason struct {
	Name    string   `json:"reason"`
	Count   int64    `json:"count"`
	Lines   []int64  `json:"first_lines"`
	Places  []string `json:"first_places,omitempty"` // of those lines, if their numbers are not enough to find them
	Example string   `json:"example,omitempty"`      // what was wrong with the first, or what to do about it
}

// A Tally has the reasons in the order in which they first came up.
type Tally []Reason

// Add counts a line. It calls example, if that is not nil, for the first line of a reason.
func (t *Tally) Add(reason string, line int64, example func() string) *Reason {
	i := slices.IndexFunc(*t, func(r Reason) bool { return r.Name == reason })
	if i < 0 {
		i = len(*t)
		*t = append(*t, Reason{Name: reason})
		if example != nil {
			(*t)[i].Example = example()
		}
	}
	r := &(*t)[i]
	r.Count++
	if len(r.Lines) < firstLines {
		r.Lines = append(slices.Clip(r.Lines), line) // clones share the old list
	}
	return r
}

// Listed reports whether the line that was just added is one of those in Lines.
func (r *Reason) Listed() bool { return r.Count <= firstLines }

// Locate records the place of the line that was just added, which must be listed.
// An empty place means that the line's number is enough.
func (r *Reason) Locate(place string) {
	if place == "" {
		return
	}
	unplaced := make([]string, len(r.Lines)-1-len(r.Places)) // for the earlier lines that needed none
	r.Places = append(slices.Concat(r.Places, unplaced), place)
}

// Total returns the number of lines.
func (t Tally) Total() (n int64) {
	for _, r := range t {
		n += r.Count
	}
	return n
}

// Ranked returns the reasons, commonest first.
func (t Tally) Ranked() []Reason {
	return slices.SortedStableFunc(slices.Values(t), func(a, b Reason) int { return cmp.Compare(b.Count, a.Count) })
}

// Rows describes each reason in a line, commonest first.
func (t Tally) Rows() []string {
	var rows []string
	for _, r := range t.Ranked() {
		rows = append(rows, fmt.Sprintf("  %s × %s", text.Number(r.Count), r))
	}
	return rows
}

// String returns the reason with its first lines and its example.
func (r Reason) String() string {
	where := "line "
	if r.Count > 1 {
		where = "lines "
	}
	var numbers []string
	for i, line := range r.Lines {
		numbers = append(numbers, strconv.FormatInt(line, 10))
		if i < len(r.Places) && r.Places[i] != "" {
			numbers[i] += " at " + r.Places[i]
		}
	}
	if r.Count > int64(len(r.Lines)) {
		numbers = append(numbers, "…")
	}
	s := r.Name + " (" + where + strings.Join(numbers, ", ") + ")"
	if r.Example != "" {
		s += ": " + r.Example
	}
	return s
}
