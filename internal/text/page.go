package text

import (
	"fmt"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// A Page is text with tables, in which nothing from the input can act on a terminal.
type Page struct {
	strings.Builder
	rows [][]string
}

// Line writes a line.
func (p *Page) Line(format string, args ...any) {
	p.WriteString(Printable(fmt.Sprintf(format, args...)) + "\n")
}

// Row adds a row to the next table.
func (p *Page) Row(cells ...string) {
	for i := range cells {
		cells[i] = Printable(cells[i])
	}
	p.rows = append(p.rows, cells)
}

// Table writes the rows that were added since the last table, under a title. With no rows it writes nothing.
func (p *Page) Table(title string) {
	if len(p.rows) == 0 {
		return
	}
	widths := make([]int, len(p.rows[0]))
	for _, row := range p.rows {
		for i, cell := range row {
			widths[i] = max(widths[i], ansi.StringWidth(cell))
		}
	}
	p.WriteString("\n" + title + "\n")
	for _, row := range p.rows {
		for i, cell := range row {
			row[i] += strings.Repeat(" ", widths[i]-ansi.StringWidth(cell))
		}
		p.WriteString(strings.TrimRight("  "+strings.Join(row, "  "), " ") + "\n")
	}
	p.rows = nil
}
