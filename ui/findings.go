package ui

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"paygraph/internal/decode/money"
	"paygraph/internal/query"
	"paygraph/internal/text"
)

var findingsPanel = &panel{
	digit:  "9",
	weight: 6,
	list:   findings,
	only:   hasFindings,
	hint:   "findings",
}

// findings lists the last shapes that --find has found: newest first, or by their money.
func findings(s *scene) content {
	p := &s.Patterns
	c := content{title: "Findings", empty: s.empty("none so far")}
	if !p.Sought && s.lost == nil {
		c.empty = "this run looks for none; --find all looks for fans, cycles and more"
		return c
	}
	if s.orders.findingsByMoney {
		c.notes = append(c.notes, "by money")
	}
	isSample := int64(len(s.Findings)) < p.Total()
	if isSample && (s.orders.findingsByMoney || s.filter != "") {
		c.notes = append(c.notes, "of the last "+text.Number(len(s.Findings)))
	}
	if p.Cut > 0 {
		c.notes = append(c.notes, text.Number(p.Cut)+" searches cut short")
	}
	c.notes = append(c.notes, text.Number(p.InWindow)+" in the window", text.Number(p.Total())+" in all")
	c.columns = []column{
		{ink: faint, yields: 1},             // clock
		{ink: marked},                       // kind
		{ink: bold, right: true, yields: 2}, // money
		{ink: plain, elastic: 44},           // summary
	}
	for _, f := range s.sortedFindings() {
		if s.filter != "" && !s.matches(wordsOf(f)...) {
			continue
		}
		worth := ""
		if s.orders.findingsByMoney {
			worth = f.Money().String()
		}
		c.rows = append(c.rows, row{
			cells: []string{s.stamp(f.Clock), string(f.Kind), worth, f.Summary},
			names: upToName(f.Summary, f.User),
			key:   fmt.Sprint(f.Line, f.Kind, f.User),
			link:  link{finding: f, user: f.User},
		})
	}
	return c
}

func (s *scene) sortedFindings() []*query.Finding {
	if !s.orders.findingsByMoney {
		return s.Findings
	}
	worth := map[*query.Finding]money.Sums{}
	for _, f := range s.Findings {
		worth[f] = f.Money()
	}
	richer := func(a, b *query.Finding) int { return s.Money.Richer(worth[a], worth[b]) }
	return slices.SortedStableFunc(slices.Values(s.Findings), richer)
}

// wordsOf returns what a filter looks at: the finding's kind, and all who take part in it.
func wordsOf(f *query.Finding) []string {
	words := []string{string(f.Kind), f.User}
	for _, e := range f.Payments {
		words = append(words, e.Actor, e.Target)
	}
	return words
}

// A findingPage draws one finding. Each of its payments leads on to a user, at the time of the finding.
type findingPage struct{ *query.Finding }

func (p findingPage) content(s *scene, inner size) content {
	const rowsKept = 2 // a long summary leaves room for so many rows
	summary := p.summary(inner.width)
	return content{
		title: string(p.Kind) + " · " + query.Label(p.User),
		notes: []string{s.stamp(p.Clock), query.LineName(p.Line, p.Place)},
		lines: summary[:min(len(summary), max(0, inner.height-rowsKept))],
		list:  p.payments(s, inner.width),
	}
}

// summary returns the finding in words, and its chain if it has one. A blank line follows each.
func (p findingPage) summary(width int) []string {
	lines := wrap(clean(p.Summary), width)
	if chain := p.Chain(); chain != "" {
		lines = append(lines, "")
		for _, line := range wrap(clean(chain), width) {
			lines = append(lines, bold(line))
		}
	}
	return append(lines, "")
}

// payments lists the finding's user, and then each of its payments.
func (p findingPage) payments(s *scene, width int) (l list) {
	l.columns = []column{
		{ink: faint, yields: 2},                 // time
		{ink: plain, right: true},               // actor
		{ink: data},                             // arrow
		{ink: plain, elastic: 12, cut: cutName}, // target
		{ink: faint, yields: 1},                 // line
	}
	longestArrow := 0
	for _, e := range p.Payments {
		longestArrow = max(longestArrow, utf8.RuneCountInString(e.Arrow()))
	}
	actorWidth := (width-longestArrow)/2 - len(gutter)
	l.rows = append(l.rows, row{
		cells: []string{"", cutName(clean(query.Label(p.User)), actorWidth), "", "their page", ""},
		key:   "user",
		link:  link{at: &p.Clock, user: p.User},
	})
	for _, e := range p.Payments {
		other := e.Target
		if other == p.User {
			other = e.Actor
		}
		l.rows = append(l.rows, row{
			cells: []string{
				s.stamp(e.Time),
				cutName(clean(query.Label(e.Actor)), actorWidth),
				strings.Repeat("─", longestArrow-utf8.RuneCountInString(e.Arrow())) + e.Arrow(),
				query.Label(e.Target),
				query.LineName(e.Line, e.Place),
			},
			names: query.Label(e.Target),
			key:   fmt.Sprint(e.Line),
			link:  link{at: &p.Clock, user: other},
		})
	}
	return l
}
