package query

import (
	"fmt"

	"paygraph/internal/text"
)

// Marks count the lines about which something was noticed as they were read.
type Marks struct {
	RoundedName, RoundedID Marked // by a spreadsheet
	NoNumber               Marked // where a condition wants one
	Reversed               Marked // by --reverse-when
	NoID                   Marked // in the --id-field
}

// Marked is how many lines have a mark.
type Marked struct {
	Lines int64
	First string // see [LineName]
}

// Warnings says what may be wrong with the result because of the marked lines, and what to do.
func (m *Marks) Warnings() (warnings []string) {
	const rounded = "that a spreadsheet has rounded to the form 6.01177E+15"
	const exportAgain = "export the column again as text"
	for _, w := range []struct {
		Marked
		what, effect string
	}{
		{m.RoundedName, "a name " + rounded, "several accounts may count as one, so " + exportAgain},
		{m.RoundedID, "an id " + rounded, "such ids cannot be told apart, so " + exportAgain},
		{m.NoNumber, "text that is no number", "it fails a condition on that number; see --decimal-comma"},
	} {
		if w.Lines > 0 {
			warnings = append(warnings,
				fmt.Sprintf("%s had %s, first %s; %s", text.Count(w.Lines, "line"), w.what, w.First, w.effect))
		}
	}
	return warnings
}
