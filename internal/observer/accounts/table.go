package accounts

import (
	"slices"
	"strings"
	"time"

	"paygraph/engine"
	"paygraph/internal/decode/money"
	"paygraph/internal/query"
	"paygraph/internal/text"
)

// tableRows is how many rows the table for people has.
const tableRows = 20

// A tableColumn is one of that table.
type tableColumn struct {
	title    string
	isShown  bool
	isNumber bool // and so is set to the right
	cell     func(*row) string
}

// Table returns the top rows for people, or "" if there are none.
func (r *Ranking) Table() string {
	top := r.top(tableRows)
	if len(top) == 0 {
		return ""
	}
	lines := make([][]string, 1+len(top))
	for _, c := range r.tableColumns(top) {
		if !c.isShown {
			continue
		}
		for i, cell := range c.cells(top) {
			lines[i] = append(lines[i], cell)
		}
	}
	var page text.Page
	for _, cells := range lines {
		page.Row(cells...)
	}
	page.Table(r.title(top))
	return strings.TrimPrefix(page.String(), "\n")
}

func (r *Ranking) title(top []*row) string {
	title := text.Count(r.rows.byName.Len(), "account") + ", by " + r.order.name
	isOfACurrency := r.groupOf(top[0]) != lastGroup
	if isOfACurrency && len(r.rows.currencies.names) > 1 {
		title += " within each currency"
	}
	if len(top) < r.Len() {
		title += ": the top " + text.Number(len(top))
	}
	return title
}

func (r *Ranking) tableColumns(top []*row) []tableColumn {
	isPriced, isSought := r.options.Amounts, r.options.Sought()
	hasCurrency := slices.ContainsFunc(top, func(x *row) bool { return r.currency(x) != "" })
	stamp := stampFor(top)
	return []tableColumn{
		{"user", true, false, func(x *row) string { return query.Label(x.name) }},
		{"first", true, false, func(x *row) string { return stamp(x.first) }},
		{"last", true, false, func(x *row) string { return stamp(x.last) }},
		{"in", true, true, func(x *row) string { return text.Number(x.payments[received]) }},
		{"out", true, true, func(x *row) string { return text.Number(x.payments[sent]) }},
		{"received", isPriced, true, func(x *row) string { return r.sum(x, received).In("") }},
		{"sent", isPriced, true, func(x *row) string { return r.sum(x, sent).In("") }},
		{"currency", hasCurrency, false, func(x *row) string { return money.Label(r.currency(x)) }},
		{"degree", true, true, func(x *row) string { return text.Number(r.rows.maxDegree(x)) }},
		{"largest", isSought && isPriced, true, func(x *row) string { return x.found().largest.In("") }},
		{"findings", isSought, false, func(x *row) string { return x.found().byKind.String() }},
	}
}

// cells returns the column's title, and its cell in each row.
func (c tableColumn) cells(rows []*row) []string {
	cells := []string{c.title}
	for _, x := range rows {
		cells = append(cells, c.cell(x))
	}
	if !c.isNumber {
		return cells
	}
	width := 0
	for _, cell := range cells {
		width = max(width, len(cell))
	}
	for i, cell := range cells {
		cells[i] = strings.Repeat(" ", width-len(cell)) + cell
	}
	return cells
}

// stampFor returns how the times of some rows are shown: as times of day if all are of one day, and else as dates.
func stampFor(rows []*row) func(engine.Time) string {
	date := func(t engine.Time) string { return t.UTC().Format(time.DateOnly) }
	day := date(rows[0].first)
	isOfAnotherDay := func(x *row) bool { return date(x.first) != day || date(x.last) != day }
	if slices.ContainsFunc(rows, isOfAnotherDay) {
		return date
	}
	return func(t engine.Time) string { return t.UTC().Format(time.TimeOnly) }
}
