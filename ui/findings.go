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
			c.rows = append(c.rows, row{cells: []string{s.stamp(f.Clock), string(f.Kind), f.Summary}, key: fmt.Sprint(f.Line, f.Kind), link: link{finding: f}})
		}
	}
	return c
}

// A findingPage draws one finding. Each of its payments leads on to a user, at the time of the finding.
type findingPage struct{ *query.Finding }

func (p findingPage) content(s *scene, inner size) content {
	c := content{title: string(p.Kind) + " · " + query.Label(p.User), notes: []string{s.stamp(p.Clock), query.LineName(p.Line, p.Place)}}
	c.lines = wrap(clean(p.Summary), inner.width)
	if chain := p.Chain(); chain != "" {
		c.lines = append(c.lines, "")
		for _, line := range wrap(clean(chain), inner.width) {
			c.lines = append(c.lines, bold(line))
		}
	}
	c.lines = append(c.lines, "")[:min(len(c.lines)+1, max(0, inner.height-2))]
	c.columns = []column{{ink: faint, optional: true}, {ink: plain, right: true}, {ink: data}, {ink: plain, elastic: 12}, {ink: faint, optional: true}}
	widest := 0
	for _, e := range p.Payments {
		widest = max(widest, utf8.RuneCountInString(e.Arrow()))
	}
	c.rows = append(c.rows, row{cells: []string{"", "", "", "the page of " + query.Label(p.User), ""}, key: "user", link: link{at: &p.Clock, user: p.User}})
	for _, e := range p.Payments {
		other := e.Target
		if other == p.User {
			other = e.Actor
		}
		arrow := strings.Repeat("─", widest-utf8.RuneCountInString(e.Arrow())) + e.Arrow()
		cells := []string{s.stamp(e.Time), text.Clip(query.Label(e.Actor), 24), arrow, query.Label(e.Target), query.LineName(e.Line, e.Place)}
		c.rows = append(c.rows, row{cells: cells, key: fmt.Sprint(e.Line), link: link{at: &p.Clock, user: other}})
	}
	return c
}
