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
	right    bool // aligned
	optional bool // dropped, last first, when the elastic column would be too narrow
	elastic  int  // if not zero, the column takes the width that is left, and wants at least this
}

type row struct {
	cells []string
	sign  ink // if not nil, is for the cells whose column has no ink
	key   string
	link  link
}

// A selection is a row of a list. It stays with the row's key while new rows push that down.
type selection struct {
	index, first int
	key          string
}

func (l *list) index(at selection) int {
	if i := slices.IndexFunc(l.rows, func(r row) bool { return r.key == at.key }); i >= 0 && at.key != "" {
		return i
	}
	return max(0, min(at.index, len(l.rows)-1))
}

const gutter = "  "

// draw returns rows first to last-1, of which the chosen one stands out.
func (l *list) draw(first, last, chosen, width int) (lines []line) {
	cells, widths := make([][]string, last-first), make([]int, len(l.columns))
	for i := range cells {
		for j, cell := range l.rows[first+i].cells {
			cells[i] = append(cells[i], clean(cell))
			widths[j] = max(widths[j], ansi.StringWidth(cells[i][j]))
		}
	}
	elastic := slices.IndexFunc(l.columns, func(c column) bool { return c.elastic > 0 })
	l.squeeze(widths, elastic, width)

	for i, cells := range cells {
		r := &l.rows[first+i]
		if first+i != chosen {
			lines = append(lines, line{text: l.join(cells, widths, r.sign), row: r})
			continue
		}
		const mostLines = 4
		parts := wrap(cells[elastic], widths[elastic])
		if len(parts) > mostLines {
			parts = append(parts[:mostLines-1], strings.Join(parts[mostLines-1:], " "))
		}
		for n, part := range parts {
			cells[elastic] = part
			lines = append(lines, line{reversed(fit(ansi.Strip(l.join(cells, widths, nil)), width)), r, n == 0})
			clear(cells)
		}
	}
	return lines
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
func (l *list) squeeze(widths []int, elastic, room int) {
	left := func() int {
		n := room
		for j, w := range widths {
			if j != elastic && w > 0 {
				n -= w + len(gutter)
			}
		}
		return n
	}
	for j := len(widths) - 1; j >= 0 && left() < min(widths[elastic], l.columns[elastic].elastic); j-- {
		if l.columns[j].optional {
			widths[j] = 0
		}
	}
	// A figure far from its name is hard to read.
	const roomy = 24
	widths[elastic] = max(1, min(left(), max(widths[elastic], roomy)))
}
