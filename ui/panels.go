package ui

import (
	"slices"

	"paygraph/internal/query"
)

// panels is the table of all panels, in the order of the tab key.
var panels = []*panel{
	chartPanel, degreesPanel, whyPanel, topPanel, evictedPanel, ignoredPanel, inputsPanel, findingsPanel,
}

// A panel is a box on the screen. It has either draw or list.
type panel struct {
	digit  string // the key that chooses it
	weight int    // its share of a shelf's width, while others want that too

	draw func(*scene, size) content // fills any size
	list func(*scene) content       // has rows, which decide its size

	// If only is not nil, the panel is on the first screen just in the runs for which that holds.
	// The help then names it by its hint.
	only func(*query.Status) bool
	hint string
}

// pagePanel stands for the page that covers the panels.
var pagePanel = new(panel)

func (p *panel) content(s *scene, inner size) (c content) {
	if p.list != nil {
		c = p.list(s)
	} else {
		c = p.draw(s, inner)
	}
	c.number = p.digit
	return c
}

// cycle returns the entry of a table that is so many after another, going round.
func cycle[Entry comparable](table []Entry, from Entry, by int) Entry {
	return table[(slices.Index(table, from)+len(table)+by)%len(table)]
}

func (m *model) scroll(at slot, rows int) {
	c := m.content(m.scene(), at)
	chosen := m.selection(at.panel)
	*chosen = c.moved(*chosen, rows, at.inner().height)
}
