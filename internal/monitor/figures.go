package monitor

import (
	"fmt"

	"paygraph/engine"
	"paygraph/internal/text"
)

// Figures are the numbers that cost nothing to read.
type Figures struct {
	engine.Stats
	Skipped
}

// Clone returns figures that share no memory with f.
func (f Figures) Clone() Figures { return Figures{f.Stats, f.clone()} }

// Lines returns the number of lines read. Every line has exactly one outcome.
func (f *Figures) Lines() int64 { return f.Payments() + f.Blank + f.Header + f.Invalid }

// Totals are the counts since the first line, as JSON outputs have them.
type Totals struct {
	Lines    int64 `json:"lines"`
	NewEdges int64 `json:"new_edges"`
	Repeats  int64 `json:"repeats"`
	Late     int64 `json:"late"`
	Ahead    int64 `json:"ahead"`
	Invalid  int64 `json:"invalid"`
	Header   int64 `json:"header"`
	Blank    int64 `json:"blank"`
	Evicted  int64 `json:"evicted"`
}

// Totals returns the counts.
func (f *Figures) Totals() Totals {
	return Totals{f.Lines(), f.NewEdges, f.Repeats, f.Late, f.Ahead, f.Invalid, f.Header, f.Blank, f.Evicted}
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

// Outcomes returns the parts that [Figures.Lines] is the sum of, in words. The rare ones are left out while zero.
func (f *Figures) Outcomes() []string {
	parts := []string{text.Count(f.NewEdges, "new edge"), text.Count(f.Repeats, "repeat"), text.Number(f.Late) + " late"}
	add := func(n int64, word string, always bool) {
		if n > 0 || always {
			parts = append(parts, text.Number(n)+" "+word)
		}
	}
	add(f.Ahead, "ahead", false)
	add(f.Invalid, "invalid", true)
	add(f.Header, "header", false)
	add(f.Blank, "blank", false)
	return parts
}

// WrongDate names the line whose date made later payments late, and the way out. It is "" if no line did.
func (f *Figures) WrongDate(rules engine.Rules) string {
	// One straggler after a real gap is no sign of a wrong date, unless it is all that followed.
	const telling = 3
	j := f.Jump
	stuck := j.Late > 0 && f.Clock == j.To
	switch {
	case stuck || j.Late >= telling && j.To-j.From > 2*rules.Lifetime():
		advice := "--max-skew 1h guards against a wrong date"
		if skew := engine.Time(rules.MaxSkew.Seconds()); skew > 0 && j.To-j.From > skew {
			advice = "--max-skew took three such payments in a row for a real gap"
		} else if skew > 0 || j.To-j.From <= 3600 {
			advice = "a --max-skew below " + text.Seconds(j.To-j.From) + " guards against that"
		}
		return fmt.Sprintf("line %s moved the clock %s ahead, to %s, and made %s late; %s",
			text.Number(j.Line), text.Seconds(j.To-j.From), j.To, text.Count(j.Late, "payment"), advice)
	case f.NewEdges == 1 && f.Repeats == 0 && f.Late >= telling:
		return fmt.Sprintf("line %s set the clock to %s, and all %s since are late; --max-skew cannot guard the first payment, so remove that line if its date is wrong",
			text.Number(f.ClockLine), f.Clock, text.Count(f.Late, "payment"))
	}
	return ""
}

// WrongDate is [Figures.WrongDate] for the monitor as it is.
func (m *Monitor) WrongDate() string { return new(m.Figures()).WrongDate(m.rules) }
