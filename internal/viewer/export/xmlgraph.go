package export

import (
	"io"
	"strconv"

	"paygraph/internal/query"
	"paygraph/internal/text"
)

func writeGEXF(w io.Writer, g *query.Graph) error {
	x := newXMLWriter(w)
	names := spell(g.Users, text.Printable) // XML has no way to write most control characters
	x.open("gexf", "xmlns", "http://www.gexf.net/1.2draft", "version", "1.2")
	x.open("graph", "defaultedgetype", "directed", "mode", "static")
	x.open("attributes", "class", "edge")
	for _, a := range attributesOf(g) {
		x.empty("attribute", "id", a.name, "title", a.name, "type", a.xmlType)
	}
	x.end()

	x.open("nodes")
	for _, name := range g.Users {
		x.empty("node", "id", names.of(name), "label", names.of(name))
	}
	x.end()

	x.open("edges")
	for i := range g.Flows {
		f := &g.Flows[i]
		x.open("edge",
			"id", strconv.Itoa(i),
			"source", names.of(f.Actor),
			"target", names.of(f.Target),
			"weight", strconv.Itoa(f.Count))
		x.open("attvalues")
		for _, a := range attributesOf(g) {
			x.empty("attvalue", "for", a.name, "value", a.of(f))
		}
		x.end()
		x.end()
	}
	return x.close()
}

func writeGraphML(w io.Writer, g *query.Graph) error {
	x := newXMLWriter(w)
	names := spell(g.Users, text.Printable) // XML has no way to write most control characters
	x.open("graphml", "xmlns", "http://graphml.graphdrawing.org/xmlns")
	for _, a := range attributesOf(g) {
		x.empty("key", "id", a.name, "for", "edge", "attr.name", a.name, "attr.type", a.xmlType)
	}
	x.open("graph", "edgedefault", "directed")
	for _, name := range g.Users {
		x.empty("node", "id", names.of(name))
	}
	for i := range g.Flows {
		f := &g.Flows[i]
		x.open("edge", "source", names.of(f.Actor), "target", names.of(f.Target))
		for _, a := range attributesOf(g) {
			x.text(a.of(f), "data", "key", a.name)
		}
		x.end()
	}
	return x.close()
}
