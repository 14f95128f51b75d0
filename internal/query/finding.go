package query

import (
	"slices"
	"strings"

	"paygraph/engine"
	"paygraph/internal/text"
)

// A Kind is the shape of a finding. Programs match these words.
type Kind string

// The kinds.
const (
	FanIn         Kind = "fan-in"
	FanOut        Kind = "fan-out"
	Cycle         Kind = "cycle"
	Ring          Kind = "ring"
	ScatterGather Kind = "scatter-gather"
	PassThrough   Kind = "pass-through"
)

// Kinds lists them in the order in which they are tried.
var Kinds = [...]Kind{FanIn, FanOut, Cycle, Ring, ScatterGather, PassThrough}

// A Finding says which account did what, and shows the payments.
// Programs read it as JSON, so names may be added but must not change.
type Finding struct {
	Kind     Kind        `json:"kind"`
	User     string      `json:"user"`
	Line     int64       `json:"line"`
	Place    string      `json:"place,omitempty"`
	Clock    engine.Time `json:"clock"`
	Summary  string      `json:"summary"`
	Payments []Evidence  `json:"payments"`
}

// An Evidence is one of the payments of a finding.
type Evidence struct {
	Line   int64       `json:"line"`
	Place  string      `json:"place,omitempty"`
	Time   engine.Time `json:"time"`
	Actor  string      `json:"actor"`
	Target string      `json:"target"`
	Amount string      `json:"amount,omitempty"`
}

// Arrow returns "─250.00─▶", or a bare arrow if there is no amount.
func (e Evidence) Arrow() string {
	if e.Amount == "" {
		return "──▶"
	}
	return "─" + Money(e.Amount) + "─▶"
}

// Chain returns "Ana ─250.00─▶ Bo ─245.00─▶ Cy ─240.00─▶ Ana" for a cycle or a ring, and else "".
func (f *Finding) Chain() string {
	if f.Kind != Cycle && f.Kind != Ring {
		return ""
	}
	words := []string{Label(f.User)}
	for _, e := range f.Payments {
		words = append(words, e.Arrow(), Label(e.Target))
	}
	return strings.Join(words, " ")
}

// Money returns an amount with separators of thousands, for people.
func Money(amount string) string {
	whole := len(amount)
	if point := strings.IndexByte(amount, '.'); point >= 0 {
		whole = point
	}
	for at := whole - 3; at > 0; at -= 3 {
		amount = amount[:at] + "," + amount[at:]
	}
	return amount
}

// Patterns are the figures of a run that has --find or --amount-field.
type Patterns struct {
	Sought bool // it has --find
	Priced bool // it has --amount-field

	Found    [len(Kinds)]int64 // since the first line
	InWindow int64             // those whose clock is still in the window
	Cut      int64             // searches that were cut short
	NoAmount int64             // payments whose amount is missing or unreadable
}

// Total returns the number of findings.
func (p *Patterns) Total() (n int64) {
	for _, found := range p.Found {
		n += found
	}
	return n
}

// Account returns what was found and what could not be, in a sentence or two.
func (p *Patterns) Account() (sentences []string) {
	if p.Sought {
		var kinds []string
		for i, n := range p.Found {
			if n > 0 {
				kinds = append(kinds, text.Number(n)+" "+string(Kinds[i]))
			}
		}
		found := text.Count(p.Total(), "finding")
		if len(kinds) > 0 {
			found += ": " + strings.Join(kinds, ", ")
		}
		if p.Cut > 0 {
			found += "; searches cut short, which may have missed one: " + text.Number(p.Cut)
		}
		sentences = append(sentences, found)
	}
	if p.NoAmount > 0 {
		sentences = append(sentences, text.Count(p.NoAmount, "payment")+
			" had no readable amount, which the median does not need; 1.234,50 needs --decimal-comma")
	}
	return sentences
}

// A Traffic is what one user has received and sent in the window.
type Traffic struct {
	Name           string
	Payers, Payees int
	Received, Sent string // amounts; empty if the input has none
}

// TrafficOf returns the traffic of a user who is near the top of one of the moment's lists.
// Only a run with --find or --amount-field knows it.
func (m *Moment) TrafficOf(name string) (Traffic, bool) {
	if i := slices.IndexFunc(m.Traffic, func(t Traffic) bool { return t.Name == name }); i >= 0 {
		return m.Traffic[i], true
	}
	return Traffic{}, false
}

// In returns "3 in", or "3 in (750.00)".
func (t Traffic) In() string { return text.Number(t.Payers) + " in" + Worth(t.Received) }

// Out returns "3 out", or "3 out (750.00)".
func (t Traffic) Out() string { return text.Number(t.Payees) + " out" + Worth(t.Sent) }
