package export

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"paygraph/internal/query"
	"paygraph/internal/text"
)

// Programs read these files, so attributes and columns may be added but must not change.

// An attribute is a figure that each edge has.
type attribute struct {
	name, xmlType string
	of            func(*query.Flow) string
}

var edgeAttributes = []attribute{
	{"count", "long", func(f *query.Flow) string { return strconv.Itoa(f.Count) }},
	{"first", "string", func(f *query.Flow) string { return f.First.String() }},
	{"last", "string", func(f *query.Flow) string { return f.Last.String() }},
}

// The amount is text, since XML's numbers would round it. An edge with several currencies has only by_currency.
var withAmount = append(slices.Clip(edgeAttributes),
	attribute{"amount", "string", func(f *query.Flow) string { return f.Amount.Single().Amount.String() }},
	attribute{"currency", "string", currencyOf},
	attribute{"by_currency", "string", func(f *query.Flow) string { return strings.Join(f.Amount.Each(), "; ") }},
)

func currencyOf(f *query.Flow) string { return text.Printable(f.Amount.Single().Currency) }

// attributesOf returns the attributes of a graph's edges, with the amount if the input has amounts.
func attributesOf(g *query.Graph) []attribute {
	if !g.Priced {
		return edgeAttributes
	}
	return withAmount
}

// graphOf returns the payments of a trace, summed up for each payer and payee. One that is in both trees counts once.
func graphOf(t *query.Trace) *query.Graph {
	payments := map[int64]query.Evidence{}
	for _, side := range t.Sides() {
		for branch := range side.All() {
			for _, e := range branch.Payments {
				payments[e.Line] = e
			}
		}
	}
	var builder query.GraphBuilder
	for _, line := range slices.Sorted(maps.Keys(payments)) {
		e := payments[line]
		builder.Flow([]byte(e.Actor), []byte(e.Target)).Add(e.Time, e.Amount, e.Currency)
	}
	g := builder.Graph()
	g.Clock = t.Clock
	g.Partial = t.Partial
	g.Priced = t.Priced
	return g
}

// spellings has how each name is written that had to be escaped.
type spellings map[string]string

// spell escapes the names of some sorted users. If an escaped name would be the same as another user's, it gets a
// number, so that the two stay apart.
func spell(users []string, escape func(string) string) spellings {
	changed := spellings{}
	given := map[string]bool{}
	isTaken := func(name string) bool {
		_, isUser := slices.BinarySearch(users, name)
		return isUser || given[name]
	}
	for _, name := range users {
		escaped := escape(name)
		if escaped == name {
			continue
		}
		unique := escaped
		for n := 2; isTaken(unique); n++ {
			unique = fmt.Sprintf("%s (%d)", escaped, n)
		}
		changed[name] = unique
		given[unique] = true
	}
	return changed
}

func (s spellings) of(name string) string { return cmp.Or(s[name], name) }

// writeCSV has the column names that Gephi looks for.
func writeCSV(w io.Writer, g *query.Graph) error {
	table := csv.NewWriter(w)
	row := []string{"source", "target"}
	for _, a := range attributesOf(g) {
		row = append(row, a.name)
	}
	_ = table.Write(row) // table.Error reports any failure
	names := spell(g.Users, text.Cell)
	for i := range g.Flows {
		f := &g.Flows[i]
		row = append(row[:0], names.of(f.Actor), names.of(f.Target))
		for _, a := range attributesOf(g) {
			row = append(row, text.Cell(a.of(f)))
		}
		_ = table.Write(row)
	}
	table.Flush()
	return table.Error()
}
