// Package purchases reports, for each department, how many order lines there were and how many were first orders.
package purchases

import (
	"fmt"
	"maps"
	"slices"

	"paygraph/internal/decode/table"
	"paygraph/internal/report"
	"paygraph/internal/text"
)

type department struct{ orders, firsts int64 }

// A Report takes the lines of the products file, and then those of the orders file.
type Report struct {
	Products, Orders Sheet

	catalog     catalog
	departments map[uint64]*department
}

// New returns an empty report.
func New() *Report {
	r := &Report{
		catalog:     catalog{large: map[uint64]*department{}},
		departments: map[uint64]*department{},
	}
	r.Products = Sheet{
		names:         []string{"product_id", "department_id"},
		use:           r.product,
		withoutHeader: productsWithoutHeader,
	}
	r.Orders = Sheet{names: []string{"product_id", "reordered"}, use: r.order}
	return r
}

// productsWithoutHeader recognises a products file by its first row, which has the published columns:
// id, name, aisle and department. Order lines have four columns too, but no name among them.
func productsWithoutHeader(row *table.Row) (table.Layout, bool) {
	const nameColumn = 1
	layout := table.Layout{Columns: []int{0, 3}, Width: 4}
	for i := range layout.Width {
		_, isNumber := wholeNumber(row.Cell(i))
		wantNumber := i != nameColumn
		if isNumber != wantNumber {
			return layout, false
		}
	}
	return layout, !row.Overflows(&layout)
}

// AddProduct takes a line of the products file. It fails only if that has no header.
func (r *Report) AddProduct(line *report.Line) error { return r.Products.add(line) }

// AddOrder takes a line of the orders file. It fails only if that has no header.
func (r *Report) AddOrder(line *report.Line) error { return r.Orders.add(line) }

func (r *Report) product(product, id uint64, line *report.Line) {
	if r.departments[id] == nil {
		r.departments[id] = new(department)
	}
	if known := r.catalog.departmentOf(product); known != nil && known != r.departments[id] {
		r.Products.skip("product listed in a second department", line, func() string {
			return fmt.Sprintf("product %d stays in its first", product)
		})
		return
	}
	r.catalog.add(product, r.departments[id])
	r.Products.Rows++
}

func (r *Report) order(product, reordered uint64, line *report.Line) {
	d := r.catalog.departmentOf(product)
	switch {
	case reordered > 1:
		r.Orders.skip("bad reordered", line, func() string { return fmt.Sprintf("%d is neither 0 nor 1", reordered) })
	case d == nil:
		r.Orders.skip("unknown product", line, func() string {
			return fmt.Sprintf("no product has the id %d", product)
		})
	default:
		d.orders++
		d.firsts += 1 - int64(reordered)
		r.Orders.Rows++
	}
}

// CSV returns the report.
func (r *Report) CSV() []byte {
	out := []byte("department_id,number_of_orders,number_of_first_orders,percentage\n")
	for _, id := range slices.Sorted(maps.Keys(r.departments)) {
		if d := r.departments[id]; d.orders > 0 {
			hundredths := (200*d.firsts + d.orders) / (2 * d.orders) // half up
			out = fmt.Appendf(out, "%d,%d,%d,%d.%02d\n", id, d.orders, d.firsts, hundredths/100, hundredths%100)
		}
	}
	return out
}

// wholeNumber reads digits, with or without the ".0" that a data frame may add.
func wholeNumber(cell []byte) (n uint64, ok bool) {
	cell = table.WholeNumber(cell)
	for _, c := range cell {
		if c-'0' > 9 {
			return 0, false
		}
		n = n*10 + uint64(c-'0')
	}
	return n, len(cell) > 0 && len(cell) <= maxDigits
}

func notANumber(cell []byte) string {
	if len(cell) > maxDigits {
		return fmt.Sprintf("%s is not a whole number of up to %d digits", text.Quote(string(cell)), maxDigits)
	}
	return text.Quote(string(cell)) + " is not a whole number"
}
