package ui

import "slices"

// A shelf is a row of panels, before they have their sizes.
type shelf struct {
	slots  []slot
	widths []claim
	height claim
	rank   int // when the screen is too low for all, the highest drops out first
}

func (row *shelf) has(p *panel) bool {
	return slices.ContainsFunc(row.slots, func(s slot) bool { return s.panel == p })
}

// needs returns the width in which no name is cut.
func (row *shelf) needs() (width int) {
	for _, c := range row.widths {
		width += c.needs
	}
	return width
}

// beside returns one shelf with the panels of both.
func (row shelf) beside(other shelf) shelf {
	row.slots = slices.Concat(row.slots, other.slots)
	row.widths = slices.Concat(row.widths, other.widths)
	row.height.wants = max(row.height.wants, other.height.wants)
	return row
}

// A priority says how a shelf competes for the height of the screen.
type priority struct {
	rank   int // as in a [shelf]
	floor  int // its least height
	weight int // its share of the spare height
}

// with returns the shelf with a priority.
func (row shelf) with(p priority) shelf {
	row.rank = p.rank
	row.height.floor = min(p.floor, row.height.wants)
	row.height.needs = min(p.floor+1, row.height.wants)
	row.height.weight = p.weight
	return row
}

// shelfOf returns a shelf that asks for the room that its panels have a use for.
func (m *model) shelfOf(s *scene, panels ...*panel) shelf {
	const narrowest = 22
	row := shelf{height: claim{weight: 1}}
	for _, p := range panels {
		at := slot{panel: p}
		d := demand{height: unlimited}
		if p.list != nil {
			at.content = new(p.content(s, size{}))
			// A panel keeps the most that it has asked for, so that borders stand still while rows come and go.
			d = at.content.demand().union(m.demands[p])
			m.demands[p] = d
		}
		row.slots = append(row.slots, at)
		width := claim{floor: narrowest, needs: d.needs, wants: d.wants, uses: d.uses, weight: p.weight}
		row.widths = append(row.widths, width)
		row.height.wants = max(row.height.wants, d.height)
	}
	return row
}

// shelves returns the rows of the first screen, from top to bottom.
// From 80×24 up there is always room for the chart's row and that of the evicted and the ignored.
func (m *model) shelves(s *scene) []shelf {
	const narrow = 72
	const forTimes = 30 // the room beside the names that three panels on one shelf need
	if m.width < narrow {
		return m.stack(s)
	}
	middle := m.shelfOf(s, whyPanel, topPanel).with(priority{rank: 2, floor: 4, weight: 4})
	bottom := m.shelfOf(s, evictedPanel, ignoredPanel).with(priority{rank: 1, floor: 3, weight: 3})
	topUsersWidth := divide(m.width, middle.widths)[1]
	top := m.chartShelf(s, topUsersWidth)
	extras := m.shelfOf(s, m.extraPanels(s)...).with(priority{rank: 3, floor: 4, weight: 3})
	switch {
	case len(extras.slots) == 0:
		return []shelf{top, middle, bottom}
	case bottom.needs()+extras.needs()+forTimes <= m.width:
		return []shelf{top, middle, bottom.beside(extras)}
	}
	return []shelf{top, middle, extras, bottom}
}

// chartShelf returns the chart and the histogram. The histogram takes the width of the panel below it, if that suits.
func (m *model) chartShelf(s *scene, below int) shelf {
	row := m.shelfOf(s, chartPanel, degreesPanel).with(priority{rank: 0, floor: 7, weight: 6})
	row.widths[0].wants = unlimited
	row.widths[1].needs = below
	if below > m.width*2/5 {
		row.widths[1].needs = m.width * 3 / 10
	}
	return row
}

// extraPanels returns those that only some runs have a use for, and the focus if it would be on no shelf.
func (m *model) extraPanels(s *scene) (extras []*panel) {
	for _, p := range panels {
		if p.only != nil && (p.only(s.live.Status) || p == m.focus) {
			extras = append(extras, p)
		}
	}
	return extras
}

// stack returns a shelf for each panel.
func (m *model) stack(s *scene) []shelf {
	rows := []shelf{
		m.shelfOf(s, chartPanel).with(priority{rank: 0, floor: 6, weight: 2}),
		m.shelfOf(s, whyPanel).with(priority{rank: 1, floor: 3, weight: 2}),
	}
	for _, p := range append([]*panel{degreesPanel, topPanel, ignoredPanel, evictedPanel}, m.extraPanels(s)...) {
		rows = append(rows, m.shelfOf(s, p).with(priority{rank: len(rows), floor: 6, weight: 1}))
	}
	return rows
}

// pageShelves returns the page. On a tall screen the chart stays above one that rewinds, as a guide through time.
func (m *model) pageShelves(s *scene, room size) []shelf {
	const tall = 26
	c := m.page.content(s, room.inner())
	row := shelf{
		slots:  []slot{{panel: pagePanel, content: &c}},
		widths: []claim{{weight: 1}},
		height: claim{floor: room.height * 3 / 5, needs: len(c.lines) + len(c.rows) + 2, weight: 1},
	}
	if _, rewinds := m.page.(rewinder); !rewinds || m.full || room.height < tall {
		return []shelf{row}
	}
	chart := m.chartShelf(s, m.width)
	chart.height = claim{floor: room.height / 4, wants: unlimited, weight: 1}
	return []shelf{chart, row}
}
