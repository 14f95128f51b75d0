package ui

import (
	"slices"

	"paygraph/internal/query"
)

type size struct{ width, height int }

// margin is the border and the space inside it, on either side of a panel.
const margin = 2

// inner returns the room inside a border.
func (s size) inner() size { return size{max(0, s.width-2*margin), max(0, s.height-2)} }

// A slot is where a panel is on the screen.
type slot struct {
	panel *panel
	x, y  int
	size
}

func (s slot) contains(x, y int) bool {
	return s.x <= x && x < s.x+s.width && s.y <= y && y < s.y+s.height
}

// A shelf is a row of panels.
type shelf struct {
	panels    []*panel
	widths    []int // each panel's share of the width
	minHeight int
	weight    int // the shelf's share of the spare height
}

// shelfOf returns a shelf with one panel.
func shelfOf(p *panel, minHeight, weight int) shelf {
	return shelf{panels: []*panel{p}, widths: []int{1}, minHeight: minHeight, weight: weight}
}

// shelves returns the rows for a screen of some width, the one that matters most first.
func shelves(width int) []shelf {
	const narrow, wide = 72, 150
	if width < narrow {
		stack := []shelf{shelfOf(chartPanel, 6, 2), shelfOf(whyPanel, 3, 2)}
		for _, p := range []*panel{degreesPanel, topPanel, ignoredPanel, evictedPanel} {
			stack = append(stack, shelfOf(p, 6, 1))
		}
		return stack
	}
	top := shelf{panels: []*panel{chartPanel, degreesPanel}, widths: []int{7, 3}, minHeight: 7, weight: 5}
	middle := shelf{panels: []*panel{whyPanel, topPanel}, widths: []int{7, 3}, minHeight: 5, weight: 4}
	bottom := shelf{panels: []*panel{evictedPanel, ignoredPanel}, widths: []int{3, 4}, minHeight: 4, weight: 3}
	if width >= wide {
		top.widths = []int{3, 1}
		middle.widths = []int{3, 1}
		bottom.panels = append(bottom.panels, growingPanel)
		bottom.widths = []int{6, 9, 5}
	}
	return []shelf{top, middle, bottom}
}

// suitTo swaps in the panels that only some runs need: that of the inputs, and that of the findings.
func (s *shelf) suitTo(run *query.Status) {
	if i := slices.Index(s.panels, evictedPanel); i >= 0 && len(run.Inputs) > 0 {
		s.panels[i] = inputsPanel
	}
	if i := slices.Index(s.panels, ignoredPanel); i >= 0 && run.Patterns.Sought {
		s.panels[i] = findingsPanel
		// The ignored lines then replace the evicted edges, which matter less.
		if s.panels[0] == evictedPanel {
			s.panels[0] = ignoredPanel
		}
	}
}

// fittingShelves returns as many shelves as fit in a height.
func (m *model) fittingShelves(height int) (fitting []shelf) {
	for _, s := range shelves(m.width) {
		if s.minHeight > height {
			break
		}
		s.suitTo(m.latest.Status)
		fitting = append(fitting, s)
		height -= s.minHeight
	}
	return fitting
}

// layout arranges the panels between the header and the footer.
// Those that do not fit drop out, but never the active one.
func (m *model) layout(headerHeight int) [][]slot {
	room := size{width: m.width, height: m.height - headerHeight - 1}
	if room.height < 3 || room.width < 16 {
		return nil
	}
	rows := m.fittingShelves(room.height)
	alone := shelfOf(m.active(), 0, 8)
	_, isUser := m.page.(*userPage)
	switch {
	case isUser && !m.full && room.height >= 26: // the chart stays, as a guide for moving through time
		rows = []shelf{rows[0], alone}
		rows[0].weight = 3
	case m.full || m.page != nil || len(rows) == 0:
		rows = []shelf{alone}
	default:
		makeRoomFor(m.focus, rows)
	}
	return arrange(rows, room, headerHeight)
}

// makeRoomFor puts a panel on the shelves if it is not there. The growing users replace the top users,
// and any other panel replaces the last, which matters least.
func makeRoomFor(p *panel, rows []shelf) {
	last := rows[len(rows)-1].panels
	replaced := &last[len(last)-1]
	for _, row := range rows {
		if slices.Contains(row.panels, p) {
			return
		}
		if i := slices.Index(row.panels, topPanel); i >= 0 && p == growingPanel {
			replaced = &row.panels[i]
		}
	}
	*replaced = p
}

// arrange divides some room, whose top is at line y of the screen, among the panels on the shelves.
func arrange(rows []shelf, room size, y int) [][]slot {
	spare := room.height
	var weights []int
	for _, row := range rows {
		spare -= row.minHeight
		weights = append(weights, row.weight)
	}
	slots := make([][]slot, len(rows))
	for i, extra := range share(spare, weights) {
		x := 0
		height := rows[i].minHeight + extra
		for j, width := range share(room.width, rows[i].widths) {
			slots[i] = append(slots[i], slot{panel: rows[i].panels[j], x: x, y: y, size: size{width, height}})
			x += width
		}
		y += height
	}
	return slots
}

// share divides a total by weights. The first gets what is left over.
func share(total int, weights []int) []int {
	sum := 0
	for _, w := range weights {
		sum += w
	}
	parts := make([]int, len(weights))
	left := total
	for i, w := range weights {
		parts[i] = total * w / sum
		left -= parts[i]
	}
	parts[0] += left
	return parts
}

func (m *model) slotWhere(match func(slot) bool) (slot, bool) {
	header := m.scene().header(m.width, m.height)
	slots := slices.Concat(m.layout(len(header))...)
	if i := slices.IndexFunc(slots, match); i >= 0 {
		return slots[i], true
	}
	return slot{}, false
}

// activeSlot returns the slot of the active panel. It has no size on a screen too small for any panel.
func (m *model) activeSlot() slot {
	at, _ := m.slotWhere(func(s slot) bool { return s.panel == m.active() })
	at.panel = m.active()
	return at
}
