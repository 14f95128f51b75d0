package ui

import "slices"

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

// A shelf is a row of panels, with their shares of the width and its own of the spare height.
type shelf struct {
	panels        []*panel
	widths        []int
	least, weight int
}

// shelves returns the rows for a screen of some width, the one that matters most first.
func shelves(width int) []shelf {
	top := shelf{[]*panel{chartPanel, degreesPanel}, []int{7, 3}, 7, 5}
	middle := shelf{[]*panel{whyPanel, topPanel}, []int{7, 3}, 5, 4}
	switch {
	case width >= 150:
		top.widths, middle.widths = []int{3, 1}, []int{3, 1}
		return []shelf{top, middle, {[]*panel{evictedPanel, ignoredPanel, growingPanel}, []int{6, 9, 5}, 4, 3}}
	case width >= 72:
		return []shelf{top, middle, {[]*panel{evictedPanel, ignoredPanel}, []int{3, 4}, 4, 3}}
	}
	stack := []shelf{{[]*panel{chartPanel}, []int{1}, 6, 2}, {[]*panel{whyPanel}, []int{1}, 3, 2}}
	for _, p := range []*panel{degreesPanel, topPanel, ignoredPanel, evictedPanel} {
		stack = append(stack, shelf{[]*panel{p}, []int{1}, 6, 1})
	}
	return stack
}

// layout places the panels under a header of some height. Those that do not fit drop out, but never the active one.
func (m *model) layout(top int) [][]slot {
	room := m.height - top - 1
	if room < 3 || m.width < 16 {
		return nil
	}
	var rows []shelf
	spare := room
	for _, s := range shelves(m.width) {
		if i := slices.Index(s.panels, evictedPanel); i >= 0 && len(m.latest.Status.Inputs) > 0 {
			s.panels[i] = inputsPanel
		}
		if i := slices.Index(s.panels, ignoredPanel); i >= 0 && m.latest.Status.Patterns.Sought {
			// The ignored lines move to the place of the evicted edges, which matter less.
			if s.panels[i] = findingsPanel; s.panels[0] == evictedPanel {
				s.panels[0] = ignoredPanel
			}
		}
		if s.least > spare {
			break
		}
		rows, spare = append(rows, s), spare-s.least
	}
	alone := shelf{[]*panel{m.active()}, []int{1}, 0, 8}
	_, isUser := m.page.(*userPage)
	switch {
	case isUser && !m.full && room >= 26: // the chart stays, to move through time by
		rows, spare = []shelf{rows[0], alone}, room-rows[0].least
		rows[0].weight = 3
	case m.full || m.page != nil || len(rows) == 0:
		rows, spare = []shelf{alone}, room
	default:
		makeRoomFor(m.focus, rows)
	}
	return place(rows, m.width, top, spare)
}

// makeRoomFor puts a panel that dropped out in the place of its twin, or of the one that matters least.
func makeRoomFor(p *panel, rows []shelf) {
	last := rows[len(rows)-1].panels
	giving := &last[len(last)-1]
	for _, row := range rows {
		if slices.Contains(row.panels, p) {
			return
		}
		if i := slices.Index(row.panels, topPanel); i >= 0 && p == growingPanel {
			giving = &row.panels[i]
		}
	}
	*giving = p
}

func place(rows []shelf, width, y, spare int) [][]slot {
	var weights []int
	for _, row := range rows {
		weights = append(weights, row.weight)
	}
	slots := make([][]slot, len(rows))
	for i, extra := range share(spare, weights) {
		x, height := 0, rows[i].least+extra
		for j, w := range share(width, rows[i].widths) {
			slots[i] = append(slots[i], slot{rows[i].panels[j], x, y, size{w, height}})
			x += w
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
	parts, left := make([]int, len(weights)), total
	for i, w := range weights {
		parts[i] = total * w / sum
		left -= parts[i]
	}
	parts[0] += left
	return parts
}

func (m *model) slotWhere(match func(slot) bool) (slot, bool) {
	slots := slices.Concat(m.layout(len(m.scene().header(m.width, m.height)))...)
	if i := slices.IndexFunc(slots, match); i >= 0 {
		return slots[i], true
	}
	return slot{}, false
}

// activeSlot has no size on a screen too small for any panel.
func (m *model) activeSlot() slot {
	at, _ := m.slotWhere(func(s slot) bool { return s.panel == m.active() })
	at.panel = m.active()
	return at
}
