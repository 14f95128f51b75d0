package export

import (
	"encoding/xml"
	"io"
	"slices"
)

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

// empty writes an element that has only attributes.
func (x *xmlWriter) empty(name string, attributes ...string) {
	end := x.open(name, attributes...)
	end()
}

func (x *xmlWriter) close() error {
	if x.err != nil {
		return x.err
	}
	return x.Close()
}
