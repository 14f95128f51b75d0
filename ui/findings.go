package ui

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"paygraph/internal/query"
	"paygraph/internal/text"
)

var findingsPanel = &panel{draw: findings, hint: "findings"}

// findings lists the last shapes that --find has found, newest first.
func findings(s *scene, _ size) content {
	p := &s.Patterns
	c := content{title: "Findings", empty: s.empty("none so far")}
	if !p.Sought && s.lost == nil {
		c.empty = "this run looks for none; --find all looks for fans, cycles and more"
		return c
	}
	if p.Cut > 0 {
		c.notes = append(c.notes, text.Number(p.Cut)+" searches cut short")
	}
	c.notes = append(c.notes, text.Number(p.InWindow)+" in the window", text.Number(p.Total())+" in all")
	c.columns = []column{{ink: faint, optional: true}, {ink: marked}, {ink: plain, elastic: 22}}
	for _, f := range s.Findings {
		if s.filter.Matches(f.User) {
			c.rows = append(c.rows, row{
				cells: []string{s.stamp(f.Clock), string(f.Kind), f.Summary},
				key:   fmt.Sprint(f.Line, f.Kind, f.User),
				link:  link{finding: f},
			})
		}
	}
	return c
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
		list:  p.payments(s),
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
func (p findingPage) payments(s *scene) (l list) {
	l.columns = []column{
		{ink: faint, optional: true}, // time
		{ink: plain, right: true},    // actor
		{ink: data},                  // arrow
		{ink: plain, elastic: 12},    // target
		{ink: faint, optional: true}, // line
	}
	l.rows = append(l.rows, row{
		cells: []string{"", "", "", "the page of " + query.Label(p.User), ""},
		key:   "user",
		link:  link{at: &p.Clock, user: p.User},
	})
	longestArrow := 0
	for _, e := range p.Payments {
		longestArrow = max(longestArrow, utf8.RuneCountInString(e.Arrow()))
	}
	for _, e := range p.Payments {
		other := e.Target
		if other == p.User {
			other = e.Actor
		}
		l.rows = append(l.rows, row{
			cells: []string{
				s.stamp(e.Time),
				text.Clip(query.Label(e.Actor), 24),
				strings.Repeat("─", longestArrow-utf8.RuneCountInString(e.Arrow())) + e.Arrow(),
				query.Label(e.Target),
				query.LineName(e.Line, e.Place),
			},
			key:  fmt.Sprint(e.Line),
			link: link{at: &p.Clock, user: other},
		})
	}
	return l
}
