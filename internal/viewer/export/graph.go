package export

import (
	"encoding/csv"
	"encoding/xml"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"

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

// attributesOf adds the amount if there is any. It is text, since XML's numbers would round it.
func attributesOf(g *query.Graph) []attribute {
	if !g.Priced {
		return edgeAttributes
	}
	return withAmount
}

var withAmount = append(slices.Clip(edgeAttributes), attribute{"amount", "string", func(f *query.Flow) string { return f.Amount }})

func usersOf(g *query.Graph) []string {
	seen := map[string]bool{}
	for _, f := range g.Flows {
		seen[f.Actor], seen[f.Target] = true, true
	}
	return slices.Sorted(maps.Keys(seen))
}

// spellings returns how each of some users is written. Where escaping would make one name of two, the escaped one gets a number.
func spellings(users []string, escape func(string) string) map[string]string {
	spelling, taken := map[string]string{}, map[string]bool{}
	for _, name := range users {
		spelling[name], taken[name] = name, true
	}
	for _, name := range users {
		if escaped := escape(name); escaped != name {
			spelling[name] = escaped
			for n := 2; taken[spelling[name]]; n++ {
				spelling[name] = fmt.Sprintf("%s (%d)", escaped, n)
			}
			taken[spelling[name]] = true
		}
	}
	return spelling
}

// writeCSV has the column names that Gephi looks for.
func writeCSV(w io.Writer, g *query.Graph) error {
	table, row := csv.NewWriter(w), []string{"source", "target"}
	for _, a := range attributesOf(g) {
		row = append(row, a.name)
	}
	_ = table.Write(row) // Error has any failure
	names := spellings(usersOf(g), text.Cell)
	for i := range g.Flows {
		f := &g.Flows[i]
		row = append(row[:0], names[f.Actor], names[f.Target])
		for _, a := range attributesOf(g) {
			row = append(row, a.of(f))
		}
		_ = table.Write(row)
	}
	table.Flush()
	return table.Error()
}

// An xmlWriter writes elements one at a time, so that a large graph is not held twice. It keeps its first error.
type xmlWriter struct {
	*xml.Encoder
	err error
}

func newXMLWriter(w io.Writer) *xmlWriter {
	_, err := io.WriteString(w, xml.Header)
	x := &xmlWriter{xml.NewEncoder(w), err}
	x.Indent("", " ")
	return x
}

func (x *xmlWriter) put(token xml.Token) {
	if x.err == nil {
		x.err = x.EncodeToken(token)
	}
}

// open starts an element whose attributes are names and values in turn. The function that it returns ends the element.
func (x *xmlWriter) open(name string, attributes ...string) (end func()) {
	start := xml.StartElement{Name: xml.Name{Local: name}}
	for pair := range slices.Chunk(attributes, 2) {
		start.Attr = append(start.Attr, xml.Attr{Name: xml.Name{Local: pair[0]}, Value: pair[1]})
	}
	x.put(start)
	return func() { x.put(start.End()) }
}

func (x *xmlWriter) close() error {
	if x.err != nil {
		return x.err
	}
	return x.Close()
}

func writeGEXF(w io.Writer, g *query.Graph) error {
	x := newXMLWriter(w)
	users := usersOf(g)
	names := spellings(users, text.Printable) // XML has no way to write most control characters
	endFile := x.open("gexf", "xmlns", "http://www.gexf.net/1.2draft", "version", "1.2")
	endGraph := x.open("graph", "defaultedgetype", "directed", "mode", "static")
	end := x.open("attributes", "class", "edge")
	for _, a := range attributesOf(g) {
		x.open("attribute", "id", a.name, "title", a.name, "type", a.xmlType)()
	}
	end()
	end = x.open("nodes")
	for _, name := range users {
		x.open("node", "id", names[name], "label", names[name])()
	}
	end()
	end = x.open("edges")
	for i := range g.Flows {
		f := &g.Flows[i]
		endEdge := x.open("edge", "id", strconv.Itoa(i), "source", names[f.Actor], "target", names[f.Target], "weight", strconv.Itoa(f.Count))
		endValues := x.open("attvalues")
		for _, a := range attributesOf(g) {
			x.open("attvalue", "for", a.name, "value", a.of(f))()
		}
		endValues()
		endEdge()
	}
	end()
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
		x.open("key", "id", a.name, "for", "edge", "attr.name", a.name, "attr.type", a.xmlType)()
	}
	endGraph := x.open("graph", "edgedefault", "directed")
	for _, name := range users {
		x.open("node", "id", names[name])()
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
