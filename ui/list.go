package ui

import (
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// A list is rows of cells, under columns that adapt to the width.
type list struct {
	columns []column
	rows    []row
}

type column struct {
	ink      ink
	right    bool // its cells are aligned to the right
	optional bool // dropped, last first, when the elastic column would be too narrow
	elastic  int  // if not zero, the column takes the width that is left, and wants at least this
}

type row struct {
	cells []string
	sign  ink    // if not nil, is for the cells whose column has no ink
	key   string // tells it from the other rows, from one frame to the next
	link  link
}

// A selection is a row of a list. It stays with the row's key while new rows push that down.
type selection struct {
	index int
	first int // the index of the top row on show
	key   string
}

// index returns that of the selected row: by its key if that is still there, and else by its old index.
func (l *list) index(at selection) int {
	if i := slices.IndexFunc(l.rows, func(r row) bool { return r.key == at.key }); i >= 0 && at.key != "" {
		return i
	}
	return max(0, min(at.index, len(l.rows)-1))
}

const gutter = "  "

// draw returns the lines of l.rows[first:end]. The row whose index is chosen stands out.
func (l *list) draw(first, end, chosen, width int) (lines []line) {
	cleaned := make([][]string, end-first)
	widths := make([]int, len(l.columns))
	for i := range cleaned {
		for j, cell := range l.rows[first+i].cells {
			cleaned[i] = append(cleaned[i], clean(cell))
			widths[j] = max(widths[j], ansi.StringWidth(cleaned[i][j]))
		}
	}
	l.squeeze(widths, width)

	for i, cells := range cleaned {
		r := &l.rows[first+i]
		if first+i != chosen {
			lines = append(lines, line{text: l.join(cells, widths, r.sign), row: r})
			continue
		}
		for n, text := range l.wrapRow(cells, widths) {
			lines = append(lines, line{text: reversed(fit(text, width)), row: r, pointer: n == 0})
		}
	}
	return lines
}

// wrapRow returns a row without styles, with its elastic cell wrapped over a few lines. It overwrites the cells.
func (l *list) wrapRow(cells []string, widths []int) (lines []string) {
	const mostLines = 4
	elastic := l.elasticColumn()
	parts := wrap(cells[elastic], widths[elastic])
	if len(parts) > mostLines {
		parts = append(parts[:mostLines-1], strings.Join(parts[mostLines-1:], " "))
	}
	for _, part := range parts {
		cells[elastic] = part
		lines = append(lines, ansi.Strip(l.join(cells, widths, nil)))
		clear(cells)
	}
	return lines
}

// elasticColumn returns the index of the elastic column. Every list has one.
func (l *list) elasticColumn() int {
	return slices.IndexFunc(l.columns, func(c column) bool { return c.elastic > 0 })
}

func (l *list) join(cells []string, widths []int, sign ink) string {
	var parts []string
	for j, c := range l.columns {
		cell := fit(cells[j], widths[j])
		if c.right {
			cell = spaces(widths[j]-ansi.StringWidth(cells[j])) + cells[j]
		}
		switch {
		case widths[j] == 0:
			continue
		case c.ink != nil:
			cell = c.ink(cell)
		case sign != nil:
			cell = sign(cell)
		}
		parts = append(parts, cell)
	}
	return strings.Join(parts, gutter)
}

// squeeze turns the widths that the columns want into those that they get.
func (l *list) squeeze(widths []int, room int) {
	elastic := l.elasticColumn()
	left := func() int {
		n := room
		for j, w := range widths {
			if j != elastic && w > 0 {
				n -= w + len(gutter)
			}
		}
		return n
	}
	wanted := min(widths[elastic], l.columns[elastic].elastic)
	for j := len(widths) - 1; j >= 0 && left() < wanted; j-- {
		if l.columns[j].optional {
			widths[j] = 0
		}
	}
	// The column grows no wider than this without need, since a figure far from its name is hard to read.
	const roomy = 24
	widths[elastic] = max(1, min(left(), max(widths[elastic], roomy)))
}
