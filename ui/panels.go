package ui

import (
	"slices"
	"strconv"

	"paygraph/engine"
	"paygraph/internal/query"
)

// panels is the table of all panels, in the order of their digits and of the tab key.
// A panel that is on no shelf of the layout replaces another when the user chooses it.
var panels = []*panel{
	chartPanel, degreesPanel, whyPanel, topPanel, evictedPanel, ignoredPanel, growingPanel, inputsPanel, findingsPanel,
}

// A panel is a box on the screen.
type panel struct {
	draw func(*scene, size) content

	// hint is the word for it in the help, if it is seldom on the first screen.
	hint string
}

// pagePanel stands for the page that covers the panels.
var pagePanel = new(panel)

// withDigits returns the panels that a digit chooses. The tab key reaches them all.
func withDigits() []*panel { return panels[:min(len(panels), 9)] }

// digit returns the key of a panel, or "" if it has none.
func (p *panel) digit() string {
	if i := slices.Index(withDigits(), p); i >= 0 {
		return strconv.Itoa(i + 1)
	}
	return ""
}

func (p *panel) content(s *scene, inner size) content {
	c := p.draw(s, inner)
	c.number = p.digit()
	return c
}

// cycle returns the entry of a table that is so many after another, going round.
func cycle[Entry comparable](table []Entry, from Entry, by int) Entry {
	return table[(slices.Index(table, from)+len(table)+by)%len(table)]
}

// A page is shown instead of the panels, until esc.
type page interface {
	content(*scene, size) content
}

// A link is where a row leads. It may have a time and a user both.
type link struct {
	at      *engine.Time
	user    string
	line    *query.Rejected
	finding *query.Finding
}

func (m *model) follow(l link) {
	if l.at != nil {
		m.goTo(*l.at)
	}
	if l.user != "" {
		m.show(newUserPage(m.ctx, l.user))
	}
	if l.finding != nil {
		m.show(findingPage{l.finding})
	}
	if l.line != nil {
		m.show(linePage{*l.line})
	}
}

func (m *model) openSelected() {
	at := m.activeSlot()
	c := m.content(m.scene(), at)
	if len(c.rows) > 0 {
		m.follow(c.rows[c.index(*m.selection(at.panel))].link)
	} else if at.panel == chartPanel || at.panel == degreesPanel {
		m.full = !m.full
	}
}

func (m *model) scroll(at slot, rows int) {
	c := m.content(m.scene(), at)
	chosen := m.selection(at.panel)
	*chosen = c.moved(*chosen, rows, at.inner().height)
}
