package ui

import (
	"path/filepath"
	"strconv"

	"paygraph/internal/query"
	"paygraph/internal/text"
)

var ignoredPanel = &panel{draw: ignored}

// ignored lists the last lines that were left out of the graph, and why.
func ignored(s *scene, inner size) content {
	c := content{title: "Ignored", empty: s.emptyHistory("every line has counted")}
	if s.Filtered > 0 {
		c.empty = s.emptyHistory("every line that was not filtered has counted")
	}
	if s.lost == nil {
		c.notes = []string{text.Number(s.Late) + " late", text.Number(s.Invalid) + " invalid"}
	}
	if s.Ahead > 0 {
		c.notes = append(c.notes, text.Number(s.Ahead)+" ahead")
	}
	if s.Duplicate > 0 {
		c.notes = append(c.notes, text.Number(s.Duplicate)+" duplicate")
	}
	if s.Filtered > 0 {
		c.notes = append(c.notes, text.Number(s.Filtered)+" filtered")
	}
	if n := s.Money.Unreadable; n > 0 {
		c.notes = append(c.notes, text.Number(n)+" without an amount")
	}
	c.columns = []column{
		{ink: faint, optional: true}, // clock
		{ink: faint},                 // line number
		{ink: faint, optional: true}, // place
		{},                           // why
		{ink: plain, elastic: 22},    // who, or the text
	}
	beforeNumber := "line "
	if inner.width < 50 {
		beforeNumber = "#"
	}
	for _, r := range s.LastRejected() {
		if !s.filter.Matches(r.Who()) {
			continue
		}
		_, place := filepath.Split(r.Place)
		colour := plain
		if r.Text != "" {
			colour = bad
		}
		c.rows = append(c.rows, row{
			cells: []string{s.clockStamp(r.Clock), beforeNumber + text.Number(r.Line), place, r.Why, r.Who()},
			sign:  colour,
			key:   strconv.FormatInt(r.Line, 10),
			link:  link{line: &r},
		})
	}
	return c
}

// A linePage shows one ignored or invalid line in full.
type linePage struct{ query.Rejected }

func (p linePage) content(s *scene, inner size) content {
	c := content{title: "Line " + text.Number(p.Line), notes: []string{p.Why, p.Place}}
	c.columns = []column{{elastic: 1}}
	add := func(paragraph string) {
		for _, line := range append(wrap(clean(paragraph), inner.width), "") {
			c.rows = append(c.rows, row{cells: []string{line}})
		}
	}
	add(p.Who())
	if p.Text == "" {
		add("It was paid at " + p.Payment.Time.String() + ", and read when the clock showed " + p.Clock.String() + ".")
	}
	for _, reason := range s.Reasons {
		if reason.Name == p.Reason {
			add("In this run: " + text.Number(reason.Count) + " × " + reason.String())
		}
	}
	return c
}
