package ui

import tea "github.com/charmbracelet/bubbletea"

// mouseEvent handles the mouse: the wheel scrolls a list or zooms the chart, and a click
// chooses a row or a time. A click on the chosen row opens it.
func (m *model) mouseEvent(e tea.MouseMsg) {
	at, ok := m.slotWhere(func(s slot) bool { return s.contains(e.X, e.Y) })
	if !ok || e.Action != tea.MouseActionPress {
		return
	}
	wheel := e.Button == tea.MouseButtonWheelUp || e.Button == tea.MouseButtonWheelDown
	down := e.Button == tea.MouseButtonWheelDown
	switch {
	case wheel && at.panel == chartPanel:
		m.zoom = m.scene().nextZoom(down)
	case wheel:
		m.focusAt(at)
		m.scroll(at, signed(3, down))
	case e.Button == tea.MouseButtonLeft:
		m.clicked(at, e.X-at.x-margin, e.Y-at.y-1)
	}
}

func (m *model) focusAt(at slot) {
	if at.panel != pagePanel && m.page == nil {
		m.focus = at.panel
	}
}

// clicked handles a click. Its x and y count from the inside of the slot's border.
func (m *model) clicked(at slot, x, y int) {
	s := m.scene()
	wasActive := at.panel == m.active()
	inner := at.inner()
	m.focusAt(at)
	if y < 0 || y >= inner.height {
		return
	}
	if at.panel == chartPanel && x >= labelWidth && s.view.Series.Len() > 0 {
		m.goTo(s.timeline(inner.width - labelWidth).timeAt(x - labelWidth))
		return
	}
	c := m.content(s, at)
	chosen := m.selection(at.panel)
	body := c.body(inner, *chosen, wasActive)
	if y >= len(body) || body[y].row == nil || body[y].row.isCaption {
		return
	}
	by := c.index(selection{key: body[y].row.key}) - c.index(*chosen)
	if by != 0 || !wasActive {
		m.scroll(at, by)
	} else {
		m.openSelected()
	}
}
