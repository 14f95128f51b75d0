package query

import (
	"slices"
	"strings"

	"paygraph/engine"
	"paygraph/internal/decode/money"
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

// KindCounts are numbers of findings, in the order of [Kinds].
type KindCounts [len(Kinds)]int64

// Total returns their sum.
func (c KindCounts) Total() (n int64) {
	for _, found := range c {
		n += found
	}
	return n
}

// String returns "2 cycle, 1 pass-through".
func (c KindCounts) String() string {
	var kinds []string
	for i, n := range c {
		if n > 0 {
			kinds = append(kinds, text.Number(n)+" "+string(Kinds[i]))
		}
	}
	return strings.Join(kinds, ", ")
}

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

	// Total is the money that the summary tells of, if the evidence may be only a part of it. See [Finding.Money].
	Total money.Sums `json:"-"`
}

// An Evidence is one of the payments of a finding.
type Evidence struct {
	Line     int64        `json:"line"`
	Place    string       `json:"place,omitempty"`
	Time     engine.Time  `json:"time"`
	Actor    string       `json:"actor"`
	Target   string       `json:"target"`
	Amount   money.Amount `json:"amount,omitzero"`
	Currency string       `json:"currency,omitempty"`
	ID       string       `json:"id,omitempty"`
}

// Money returns "250.00 EUR", or "" if the payment has no amount.
func (e Evidence) Money() string { return e.Amount.In(e.Currency) }

// Involves reports whether an account made the payment, or got it.
func (e Evidence) Involves(name string) bool { return e.Actor == name || e.Target == name }

// Arrow returns "─250.00 EUR─▶", or a bare arrow if there is no amount.
func (e Evidence) Arrow() string { return "─" + e.Money() + "─▶" }

// Involves reports whether an account is the finding's user, or is in its evidence.
func (f *Finding) Involves(name string) bool {
	return f.User == name || slices.ContainsFunc(f.Payments, func(e Evidence) bool { return e.Involves(name) })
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

// Money returns what the finding's user received in it, or what they sent if that is more.
// With several currencies, it has that for each.
func (f *Finding) Money() (greater money.Sums) {
	if len(f.Total) > 0 {
		return f.Total
	}
	var received, sent money.Sums
	for _, e := range f.Payments {
		if e.Target == f.User {
			received.Add(e.Amount, e.Currency)
		}
		if e.Actor == f.User {
			sent.Add(e.Amount, e.Currency)
		}
	}
	for _, sum := range received {
		if sum.Amount.Cmp(sent.Of(sum.Currency)) >= 0 {
			greater.Add(sum.Amount, sum.Currency)
		}
	}
	for _, sum := range sent {
		if sum.Amount.Cmp(received.Of(sum.Currency)) > 0 {
			greater.Add(sum.Amount, sum.Currency)
		}
	}
	return greater
}

// Patterns are the figures of a run that has --find.
type Patterns struct {
	Sought bool // it has --find

	Found    KindCounts // since the first line
	InWindow int64      // those whose clock is still in the window
	Cut      int64      // searches that were cut short
}

// Total returns the number of findings.
func (p *Patterns) Total() int64 { return p.Found.Total() }

// Account returns what was found and what could not be.
func (p *Patterns) Account() string {
	found := text.Count(p.Total(), "finding")
	if p.Total() > 0 {
		found += ": " + p.Found.String()
	}
	if p.Cut > 0 {
		found += "; searches cut short, which may have missed one: " + text.Number(p.Cut)
	}
	return found
}

// FindingsAndAmounts returns the accounts of both, in a few sentences.
func (f *Figures) FindingsAndAmounts() []string {
	if !f.Patterns.Sought {
		return f.Money.Account()
	}
	return append([]string{f.Patterns.Account()}, f.Money.Account()...)
}
