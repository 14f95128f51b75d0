package query

import (
	"slices"
	"strconv"
	"strings"

	"paygraph/engine"
	"paygraph/internal/text"
	"paygraph/internal/text/tally"
)

// Figures are the numbers of a run that cost nothing to read.
type Figures struct {
	engine.Stats
	Skipped
	Recent     Recent
	Order      Order
	WrongDates WrongDates
	Marks      Marks
	Patterns   Patterns
	Money      Money
	Places     [3]Place // of the last line, the one that set the clock, and the one of the jump
}

// Recent counts the lines that were read while the clock was in its last minute.
type Recent struct {
	Payments, Late, Ahead, Invalid int64

	// Seconds is the event time since the last payment before those. In a steady feed that is 60.
	Seconds engine.Time
}

// Lines returns the number of payments and invalid lines.
func (r *Recent) Lines() int64 { return r.Payments + r.Invalid }

// Share returns what share of the lines so many are.
func (r *Recent) Share(n int64) float64 { return float64(n) / float64(max(1, r.Lines())) }

// PerSecond returns how many a second so many are.
func (r *Recent) PerSecond(n int64) float64 { return float64(n) / float64(max(1, r.Seconds)) }

// Skipped counts the lines that were not taken for payments.
type Skipped struct {
	Filtered, Duplicate    int64
	Blank, Header, Invalid int64
	Reasons                tally.Tally // of the invalid ones

	// Swapped is the --time-format with day and month swapped, if that would have read an invalid line.
	Swapped string
}

// Clone returns figures that share no memory with f.
func (f Figures) Clone() Figures {
	f.Reasons = slices.Clone(f.Reasons)
	return f
}

// Lines returns the number of lines read. Every line has exactly one outcome.
func (f *Figures) Lines() int64 {
	return f.Payments() + f.Blank + f.Header + f.Invalid + f.Filtered + f.Duplicate
}

// AllFiltered reports whether conditions have left nothing of the lines so far.
func (f *Figures) AllFiltered() bool { return f.Effects().AllFiltered() }

// NoneValid reports whether there were lines, and none of them was a payment.
func (f *Figures) NoneValid() bool { return f.Invalid > 0 && f.Payments()+f.Filtered == 0 }

// Totals are the counts since the first line, by the names that outputs have for them. JSON has them as an object.
type Totals []Total

// A Total is one of them.
type Total struct {
	Name  string
	Count int64
}

// Totals returns the counts.
func (f *Figures) Totals() Totals {
	totals := Totals{{"lines", f.Lines()}}
	for _, o := range f.ByOutcome() {
		name := o.Label()
		if o.isNoun {
			name += "s"
		}
		totals = append(totals, Total{name, o.Lines})
	}
	return append(totals, Total{"evicted", f.Evicted})
}

// MarshalJSON implements [encoding/json.Marshaler].
func (t Totals) MarshalJSON() ([]byte, error) {
	members := make([]string, len(t))
	for i, total := range t {
		members[i] = `"` + total.Name + `":` + strconv.FormatInt(total.Count, 10)
	}
	return []byte("{" + strings.Join(members, ",") + "}"), nil
}

// A Bin is an [engine.Bin] as JSON outputs have it.
type Bin struct {
	Degree int `json:"degree"`
	Users  int `json:"users"`
}

// Bins converts a histogram.
func Bins(histogram []engine.Bin) []Bin {
	bins := make([]Bin, len(histogram))
	for i, bin := range histogram {
		bins[i] = Bin(bin)
	}
	return bins
}

// An Outcome is how many lines ended in one way.
type Outcome struct {
	Name  string
	Lines int64

	isNoun bool // its name has a plural
	isRare bool // a summary leaves it out while it is zero
}

// Label returns the outcome's name for programs, such as "new_edge".
func (o Outcome) Label() string { return strings.ReplaceAll(o.Name, " ", "_") }

// ByOutcome returns the parts that [Figures.Lines] is the sum of.
func (f *Figures) ByOutcome() []Outcome {
	return []Outcome{
		{Name: "new edge", Lines: f.NewEdges, isNoun: true},
		{Name: "repeat", Lines: f.Repeats, isNoun: true},
		{Name: "late", Lines: f.Late},
		{Name: "ahead", Lines: f.Ahead, isRare: true},
		{Name: "invalid", Lines: f.Invalid},
		{Name: "header", Lines: f.Header, isRare: true},
		{Name: "blank", Lines: f.Blank, isRare: true},
		{Name: "filtered", Lines: f.Filtered, isRare: true},
		{Name: "duplicate", Lines: f.Duplicate, isRare: true},
	}
}

// Outcomes is [Figures.ByOutcome] in words.
func (f *Figures) Outcomes() (parts []string) {
	for _, o := range f.ByOutcome() {
		switch {
		case o.isNoun:
			parts = append(parts, text.Count(o.Lines, o.Name))
		case o.Lines > 0 || !o.isRare:
			parts = append(parts, text.Number(o.Lines)+" "+o.Name)
		}
	}
	return parts
}
