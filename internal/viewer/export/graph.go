package export

import (
	"cmp"
	"encoding/csv"
	"encoding/xml"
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
	byPair := func(a, b query.Evidence) int {
		return cmp.Or(cmp.Compare(a.Actor, b.Actor), cmp.Compare(a.Target, b.Target))
	}
	g := &query.Graph{Clock: t.Clock, Partial: t.Partial, Priced: t.Priced}
	sorted := slices.SortedFunc(maps.Values(payments), byPair)
	for i, e := range sorted {
		if i == 0 || byPair(sorted[i-1], e) != 0 {
			g.Flows = append(g.Flows, query.Flow{Actor: e.Actor, Target: e.Target})
		}
		g.Flows[len(g.Flows)-1].Add(e.Time, e.Amount, e.Currency)
	}
	return g
}

func usersOf(g *query.Graph) []string {
	seen := map[string]bool{}
	for _, f := range g.Flows {
		seen[f.Actor], seen[f.Target] = true, true
	}
	return slices.Sorted(maps.Keys(seen))
}

// spellings returns how each of some users is written. If an escaped name would
// be the same as another user's, it gets a number, so that the two stay apart.
func spellings(users []string, escape func(string) string) map[string]string {
	spelling := map[string]string{}
	taken := map[string]bool{}
	for _, name := range users {
		spelling[name] = name
		taken[name] = true
	}
	for _, name := range users {
		escaped := escape(name)
		if escaped == name {
			continue
		}
		unique := escaped
		for n := 2; taken[unique]; n++ {
			unique = fmt.Sprintf("%s (%d)", escaped, n)
		}
		spelling[name] = unique
		taken[unique] = true
	}
	return spelling
}

// writeCSV has the column names that Gephi looks for.
func writeCSV(w io.Writer, g *query.Graph) error {
	table := csv.NewWriter(w)
	row := []string{"source", "target"}
	for _, a := range attributesOf(g) {
		row = append(row, a.name)
	}
	_ = table.Write(row) // table.Error reports any failure
	names := spellings(usersOf(g), text.Cell)
	for i := range g.Flows {
		f := &g.Flows[i]
		row = append(row[:0], names[f.Actor], names[f.Target])
		for _, a := range attributesOf(g) {
			row = append(row, text.Cell(a.of(f)))
		}
		_ = table.Write(row)
	}
	table.Flush()
	return table.Error()
}

func writeGEXF(w io.Writer, g *query.Graph) error {
	x := newXMLWriter(w)
	users := usersOf(g)
	names := spellings(users, text.Printable) // XML has no way to write most control characters
	endFile := x.open("gexf", "xmlns", "http://www.gexf.net/1.2draft", "version", "1.2")
	endGraph := x.open("graph", "defaultedgetype", "directed", "mode", "static")
	endAttributes := x.open("attributes", "class", "edge")
	for _, a := range attributesOf(g) {
		x.empty("attribute", "id", a.name, "title", a.name, "type", a.xmlType)
	}
	endAttributes()

	endNodes := x.open("nodes")
	for _, name := range users {
		x.empty("node", "id", names[name], "label", names[name])
	}
	endNodes()

	endEdges := x.open("edges")
	for i := range g.Flows {
		f := &g.Flows[i]
		endEdge := x.open("edge",
			"id", strconv.Itoa(i),
			"source", names[f.Actor],
			"target", names[f.Target],
			"weight", strconv.Itoa(f.Count))
		endValues := x.open("attvalues")
		for _, a := range attributesOf(g) {
			x.empty("attvalue", "for", a.name, "value", a.of(f))
		}
		endValues()
		endEdge()
	}
	endEdges()
	endGraph()
	endFile()
	return x.close()
}

func writeGraphML(w io.Writer, g *query.Graph) error {
	x := newXMLWriter(w)
	users := usersOf(g)
	names := spellings(users, text.Printable) // XML has no way to write most control characters
	endFile := x.open("graphml", "xmlns", "http://graphml.graphdrawing.org/xmlns")
	for _, a := range attributesOf(g) {
		x.empty("key", "id", a.name, "for", "edge", "attr.name", a.name, "attr.type", a.xmlType)
	}
	endGraph := x.open("graph", "edgedefault", "directed")
	for _, name := range users {
		x.empty("node", "id", names[name])
	}
	for i := range g.Flows {
		f := &g.Flows[i]
		endEdge := x.open("edge", "source", names[f.Actor], "target", names[f.Target])
		for _, a := range attributesOf(g) {
			end := x.open("data", "key", a.name)
			x.put(xml.CharData(a.of(f)))
			end()
		}
		endEdge()
	}
	endGraph()
	endFile()
	return x.close()
}
