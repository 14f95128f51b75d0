package ui

import (
	"strings"

	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/x/ansi"

	"paygraph/internal/text"
)

// A content is what a panel holds: lines that are drawn already, and under them a list.
// The panel must pass any input in its lines through [clean]. All other text is cleaned as it is drawn.
type content struct {
	number, title string
	notes         []string // after the title, as many as fit
	lines         []string
	list
	empty string // is shown instead of the rows if there are none
}

// box draws the content in a border, which is heavy if the panel is active.
func (c *content) box(outer size, at selection, active bool) []string {
	f := frame{Border: lipgloss.RoundedBorder(), ink: faint, width: outer.width}
	if active {
		f.Border = lipgloss.ThickBorder()
		f.ink = data
	}
	inner := outer.inner()
	body := c.body(inner, at, active)

	lines := []string{f.top(c.heading(outer.width-aroundHeading, len(c.notes)))}
	for i := range inner.height {
		var l line
		if i < len(body) {
			l = body[i]
		}
		lines = append(lines, f.around(l))
	}
	position := ""
	if active {
		position = c.position(at, outer)
	}
	return append(lines, f.bottom(position))
}

// position returns " 3 of 40 " for the chosen row, or "" if all the rows are on show.
func (c *content) position(at selection, outer size) string {
	chosen, first, end := c.visibleRows(at, outer.inner().height)
	if end-first >= len(c.rows) {
		return ""
	}
	return firstFit(outer.width-4, " "+text.Number(chosen+1)+" of "+text.Number(len(c.rows))+" ", "")
}

// A frame draws the border of a box.
type frame struct {
	lipgloss.Border
	ink   ink
	width int
}

// aroundHeading is the least room that the top of a frame needs beside its heading: "╭─ " and " ╮".
const aroundHeading = 5

func (f *frame) rule(width int) string { return strings.Repeat(f.Top, max(0, width)) }

func (f *frame) top(heading string) string {
	rest := f.rule(f.width - aroundHeading - ansi.StringWidth(heading))
	return f.ink(f.TopLeft+f.Top) + " " + heading + " " + f.ink(rest+f.TopRight)
}

func (f *frame) around(l line) string {
	lead := " "
	if l.pointer {
		lead = bold("›")
	}
	return f.ink(f.Left) + lead + fit(l.text, f.width-2*margin) + " " + f.ink(f.Right)
}

func (f *frame) bottom(note string) string {
	return f.ink(f.BottomLeft+f.rule(f.width-3-len(note))) + note + f.ink(f.Top+f.BottomRight)
}

// A line is one line of the screen inside a box.
type line struct {
	text    string
	row     *row // that it shows, if any
	pointer bool // it is the first line of the chosen row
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
	chosen, first, end := c.visibleRows(at, inner.height)
	if first < end {
		if !active || c.rows[chosen].link == (link{}) {
			chosen = -1
		}
		lines := c.draw(first, end, chosen, inner.width)
		// If the chosen row runs on past the bottom, the rows above it give way.
		room := inner.height - len(body)
		for len(lines) > room && !lines[0].pointer && lines[room].row == &c.rows[chosen] {
			lines = lines[1:]
		}
		body = append(body, lines...)
	}
	return body[:min(len(body), inner.height)]
}

// heading returns the title, and as many of the first few notes as fit.
func (c *content) heading(width, notes int) string {
	title := bold(clean(c.title))
	if c.number != "" {
		title = faint(c.number) + " " + title
	}
	parts := []part{{0, title}}
	for i, note := range c.notes[:min(notes, len(c.notes))] {
		parts = append(parts, part{i + 1, clean(note)})
	}
	return ansi.Truncate(joinFit(width, faint(" · "), parts...), width, "…")
}

// visibleRows returns the index of the chosen row, and the range c.rows[first:end] that fits in a height.
// It scrolls as little as it must to show the chosen row.
func (c *content) visibleRows(at selection, height int) (chosen, first, end int) {
	room := max(0, height-len(c.lines))
	chosen = c.index(at)
	first = min(at.first, chosen, len(c.rows)-room)
	first = max(first, chosen-max(room, 1)+1, 0)
	return chosen, first, min(len(c.rows), first+room)
}

// moved returns the selection some rows further on. A list whose rows cannot be chosen is scrolled instead.
func (c *content) moved(at selection, rows, height int) selection {
	if len(c.rows) == 0 {
		return selection{}
	}
	chosen, first, end := c.visibleRows(at, height)
	to := c.skipCaptions(max(0, min(chosen+rows, len(c.rows)-1)), rows > 0)
	if c.rows[to].link == (link{}) && c.rows[to].key == "" {
		top := min(to, len(c.rows)-max(1, end-first))
		if c.rows[to].isCaption { // at an end of the list
			return selection{index: to, first: top}
		}
		return selection{index: top, first: top}
	}
	if to == 0 && rows < 0 {
		return selection{} // without a key, it stays on the top row as new rows come
	}
	at = selection{index: to, first: first, key: c.rows[to].key}
	_, at.first, _ = c.visibleRows(at, height)
	return at
}
