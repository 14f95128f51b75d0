package ui

import (
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"paygraph/internal/query"
)

// A list is rows of cells, under columns that adapt to the width.
type list struct {
	columns []column
	rows    []row
}

type row struct {
	cells []string
	names string // the start of its elastic cell, up to the last name; other columns make room for that
	sign  ink    // if not nil, is for the cells whose column has no ink
	key   string // tells it from the other rows, from one frame to the next
	link  link

	isCaption bool // the selection passes over it
}

// caption returns a row that has only some words, in the first column.
func (l *list) caption(words string) row {
	cells := make([]string, len(l.columns))
	cells[0] = words
	return row{cells: cells, isCaption: true}
}

// skipCaptions returns the nearest row that is no caption, going forward or back from an index. If there is none,
// it returns that index.
func (l *list) skipCaptions(index int, forward bool) int {
	for i := index; i >= 0 && i < len(l.rows); i += signed(1, forward) {
		if !l.rows[i].isCaption {
			return i
		}
	}
	return index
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
	nearest := max(0, min(at.index, len(l.rows)-1))
	next := l.skipCaptions(nearest, true)
	return l.skipCaptions(next, false) // in case the list ends in captions
}

// draw returns the lines of l.rows[first:end]. The row whose index is chosen stands out.
func (l *list) draw(first, end, chosen, width int) (lines []line) {
	t := l.measure(first, end)
	widths := t.widthsIn(width)
	for i, cells := range t.cells {
		r := &l.rows[first+i]
		if first+i != chosen {
			lines = append(lines, line{text: t.join(cells, widths, r.sign), row: r})
			continue
		}
		for n, text := range t.wrapRow(cells, widths) {
			lines = append(lines, line{text: reversed(fit(text, width)), row: r, pointer: n == 0})
		}
	}
	return lines
}

// wrapRow returns a row without styles, with its elastic cell wrapped over a few lines. It overwrites the cells.
func (t *table) wrapRow(cells []string, widths []int) (lines []string) {
	const mostLines = 4
	parts := wrap(cells[t.elastic], widths[t.elastic])
	if len(parts) > mostLines {
		parts = append(parts[:mostLines-1], strings.Join(parts[mostLines-1:], " "))
	}
	for _, part := range parts {
		cells[t.elastic] = part
		lines = append(lines, ansi.Strip(t.join(cells, widths, nil)))
		clear(cells)
	}
	return lines
}

// upToName returns the start of a sentence, to the end of a user's name. It is "" if the name is not in it.
func upToName(sentence, name string) string {
	label := query.Label(name)
	before, _, found := strings.Cut(sentence, label)
	if !found || name == "" {
		return ""
	}
	return before + label
}
