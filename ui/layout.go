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
	content *content // nil if that depends on the size, as a chart does
}

func (s slot) contains(x, y int) bool {
	return s.x <= x && x < s.x+s.width && s.y <= y && y < s.y+s.height
}

// layout arranges the panels between the header and the footer.
// Those that do not fit drop out, but never the active one.
func (m *model) layout(s *scene, headerHeight int) [][]slot {
	room := size{width: m.width, height: m.height - headerHeight - 1}
	if room.height < 3 || room.width < 16 {
		return nil
	}
	var rows []shelf
	switch {
	case m.page != nil:
		rows = m.pageShelves(s, room)
	case m.full:
		rows = []shelf{m.shelfOf(s, m.focus)}
	default:
		rows = fitting(m.shelves(s), m.focus, room.height)
	}
	return arrange(rows, room, headerHeight)
}

// fitting returns the shelves that fit in a height. That of the focus is among them.
func fitting(all []shelf, focus *panel, height int) (rows []shelf) {
	for i := range all {
		if all[i].has(focus) {
			all[i].rank = -1
		}
	}
	byRank := slices.SortedStableFunc(slices.Values(all), func(a, b shelf) int { return a.rank - b.rank })
	lastRank := -1
	for _, row := range byRank {
		height -= row.height.floor
		if height >= 0 {
			lastRank = row.rank
		}
	}
	return slices.DeleteFunc(all, func(row shelf) bool { return row.rank > lastRank })
}

// arrange divides some room, whose top is at line y of the screen, among the panels on the shelves.
func arrange(rows []shelf, room size, y int) [][]slot {
	var heights []claim
	for _, row := range rows {
		heights = append(heights, row.height)
	}
	slots := make([][]slot, len(rows))
	for i, height := range divide(room.height, heights) {
		x := 0
		for j, width := range divide(room.width, rows[i].widths) {
			at := rows[i].slots[j]
			at.x, at.y = x, y
			at.size = size{width, height}
			slots[i] = append(slots[i], at)
			x += width
		}
		y += height
	}
	return slots
}

func (m *model) slotWhere(match func(slot) bool) (slot, bool) {
	s := m.scene()
	header := s.header(m.width, m.height)
	slots := slices.Concat(m.layout(s, len(header))...)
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
