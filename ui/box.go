package ui

import (
	"strings"

	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/x/ansi"

	"paygraph/internal/text"
)

// A content is what a panel holds: lines that are drawn already, and under them a list.
// Only the lines must be clean; all other text is cleaned as it is drawn.
type content struct {
	number, title string
	notes         []string // after the title, as many as fit
	lines         []string
	list
	empty string // stands for the rows if there are none
}

// box draws the content in a border, which is heavy if the panel is active.
func (c *content) box(outer size, at selection, active bool) []string {
	border, edge := lipgloss.RoundedBorder(), faint
	if active {
		border, edge = lipgloss.ThickBorder(), data
	}
	inner := outer.inner()
	body := c.body(inner, at, active)
	rule := func(n int) string { return strings.Repeat(border.Top, max(0, n)) }
	heading := c.heading(outer.width - 5)
	lines := []string{edge(border.TopLeft+border.Top) + " " + heading + " " + edge(rule(outer.width-5-ansi.StringWidth(heading))+border.TopRight)}
	left, right := edge(border.Left), " "+edge(border.Right)
	for i := range inner.height {
		var l line
		if i < len(body) {
			l = body[i]
		}
		lead := " "
		if l.pointer {
			lead = bold("›")
		}
		lines = append(lines, left+lead+fit(l.text, inner.width)+right)
	}
	position := ""
	if chosen, first, last := c.window(at, inner.height); active && last-first < len(c.rows) {
		position = firstFit(outer.width-4, " "+text.Number(chosen+1)+" of "+text.Number(len(c.rows))+" ", "")
	}
	return append(lines, edge(border.BottomLeft+rule(outer.width-3-len(position)))+position+edge(border.Top+border.BottomRight))
}

// A line is one inside a box.
type line struct {
	text    string
	row     *row // that it shows, if any
	pointer bool
}

// body returns no more lines than fit. The chosen row of an active panel is written out over several.
func (c *content) body(inner size, at selection, active bool) (body []line) {
	for _, s := range c.lines {
		body = append(body, line{text: s})
	}
	if len(c.rows) == 0 && c.empty != "" {
		for _, s := range wrap(clean(c.empty), inner.width) {
			body = append(body, line{text: faint(s)})
		}
	}
	if chosen, first, last := c.window(at, inner.height); first < last {
		if !active || c.rows[chosen].link == (link{}) {
			chosen = -1
		}
		rows, room := c.draw(first, last, chosen, inner.width), inner.height-len(body)
		for len(rows) > room && !rows[0].pointer && rows[room].row == &c.rows[chosen] {
			rows = rows[1:]
		}
		body = append(body, rows...)
	}
	return body[:min(len(body), inner.height)]
}

func (c *content) heading(width int) string {
	title := bold(clean(c.title))
	if c.number != "" {
		title = faint(c.number) + " " + title
	}
	parts := []part{{0, title}}
	for i, note := range c.notes {
		parts = append(parts, part{i + 1, clean(note)})
	}
	return ansi.Truncate(joinFit(width, faint(" · "), parts...), width, "…")
}

// window returns the chosen row, and the range of rows that a height leaves room for.
func (c *content) window(at selection, height int) (chosen, first, last int) {
	room := max(0, height-len(c.lines))
	chosen = c.index(at)
	first = max(0, min(at.first, chosen, len(c.rows)-room), chosen-max(room, 1)+1)
	return chosen, first, min(len(c.rows), first+room)
}

// moved returns the selection some rows further on. In a list that leads nowhere, the rows move instead.
func (c *content) moved(at selection, rows, height int) selection {
	if len(c.rows) == 0 {
		return selection{}
	}
	chosen, first, last := c.window(at, height)
	to := max(0, min(chosen+rows, len(c.rows)-1))
	if c.rows[to].link == (link{}) && c.rows[to].key == "" {
		to = min(to, len(c.rows)-max(1, last-first))
		return selection{index: to, first: to}
	}
	if to == 0 && rows < 0 {
		return selection{} // stays with the newest
	}
	at = selection{index: to, first: first, key: c.rows[to].key}
	_, at.first, _ = c.window(at, height)
	return at
}
