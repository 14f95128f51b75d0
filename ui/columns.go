package ui

import (
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// A column is one of a list's. Exactly one of them is elastic, and has the names.
type column struct {
	ink   ink
	right bool // its cells are aligned to the right

	// If yields is not zero, the column makes room when the elastic one is too narrow. The lowest number goes first,
	// and equals go together. A column is shortened by brief, or dropped if that is nil.
	yields int
	brief  func(cell string) string

	// If elastic is not zero, the column takes the width that is left. It needs so much, or more for a row's names.
	// A cell that is still too long is shortened by cut, or at its end if that is nil.
	elastic int
	cut     func(cell string, width int) string
}

const gutter = "  "

// A table is some rows of a list, cleaned and measured.
type table struct {
	columns []column
	cells   [][]string // by row
	elastic int        // the index of that column

	// These are the widths of the columns: whole, and after each has made all the room that it can.
	whole, least []int
}

func (l *list) measure(first, end int) table {
	t := table{
		columns: l.columns,
		elastic: slices.IndexFunc(l.columns, func(c column) bool { return c.elastic > 0 }),
		whole:   make([]int, len(l.columns)),
		least:   make([]int, len(l.columns)),
	}
	for _, r := range l.rows[first:end] {
		cells := make([]string, len(r.cells))
		for j, c := range l.columns {
			cells[j] = clean(r.cells[j])
			width := widthOf(cells[j])
			t.whole[j] = max(t.whole[j], width)
			switch {
			case c.elastic > 0:
				width = max(min(width, c.elastic), widthOf(clean(r.names)))
			case c.brief != nil:
				width = widthOf(c.brief(cells[j]))
			case c.yields > 0:
				width = 0
			}
			t.least[j] = max(t.least[j], width)
		}
		t.cells = append(t.cells, cells)
	}
	return t
}

// enough returns the width that shows every column and every name, and the start of each sentence.
func (t *table) enough() int {
	widths := slices.Clone(t.whole)
	sentence := 2 * t.columns[t.elastic].elastic
	widths[t.elastic] = min(widths[t.elastic], max(t.least[t.elastic], sentence))
	return rowWidth(widths)
}

// rowWidth returns that of a row whose columns have some widths.
func rowWidth(widths []int) (total int) {
	for _, w := range widths {
		if w > 0 {
			total += w + len(gutter)
		}
	}
	return max(0, total-len(gutter))
}

// widthsIn returns the widths that the columns get in some room.
func (t *table) widthsIn(room int) []int {
	widths := slices.Clone(t.least)
	for order := len(t.columns); order > 0; order-- {
		restored := slices.Clone(widths)
		for j, c := range t.columns {
			if c.yields == order {
				restored[j] = t.whole[j]
			}
		}
		if rowWidth(restored) <= room {
			widths = restored
		}
	}
	// The elastic column grows no wider than it must, since a figure far from its name is hard to read.
	left := room - rowWidth(widths) + widths[t.elastic]
	widths[t.elastic] = max(1, min(left, t.whole[t.elastic]))
	return widths
}

// join returns one line of cells. The ink sign is for the columns that have none.
func (t *table) join(cells []string, widths []int, sign ink) string {
	var parts []string
	for j, c := range t.columns {
		if widths[j] == 0 {
			continue
		}
		cell := cells[j]
		if c.brief != nil && widths[j] < t.whole[j] {
			cell = c.brief(cell)
		}
		if c.cut != nil {
			cell = c.cut(cell, widths[j])
		}
		if c.right {
			cell = spaces(widths[j]-widthOf(cell)) + cell
		}
		cell = fit(cell, widths[j])
		if c.ink != nil {
			cell = c.ink(cell)
		} else if sign != nil {
			cell = sign(cell)
		}
		parts = append(parts, cell)
	}
	return strings.Join(parts, gutter)
}

// cutName shortens a name in its middle, since accounts often differ only at one end.
func cutName(name string, width int) string {
	over := widthOf(name) - width
	if over <= 0 || width < 5 {
		return name
	}
	tail := (width - 1) / 2
	return ansi.Truncate(name, width-tail-1, "") + "…" + ansi.TruncateLeft(name, widthOf(name)-tail, "")
}

// cutPair returns a cut for two names with a sign between them, which takes from the longer first.
func cutPair(between string) func(string, int) string {
	return func(pair string, width int) string {
		a, b, isPair := strings.Cut(pair, between)
		if !isPair {
			return pair
		}
		room := width - widthOf(between)
		a = cutName(a, max(room-room/2, room-widthOf(b)))
		return a + between + cutName(b, room-widthOf(a))
	}
}
