package export

import (
	"bufio"
	"encoding/xml"
	"io"
	"strings"
)

// An xmlWriter writes elements one at a time, so that a large graph is not held twice. An element's attributes are
// names and values in turn. Only close reports an error.
//
// It leaves only the escaping to encoding/xml, whose encoder allocates for every element.
type xmlWriter struct {
	w      *bufio.Writer
	line   []byte   // which w has not got yet
	opened []string // the elements that have not ended, outermost first
}

func newXMLWriter(w io.Writer) *xmlWriter {
	x := &xmlWriter{w: bufio.NewWriterSize(w, 64<<10)}
	x.put(xml.Header)
	return x
}

// open starts an element.
func (x *xmlWriter) open(name string, attributes ...string) {
	x.startTag(name, attributes)
	x.put(">\n")
	x.opened = append(x.opened, name)
}

// end ends the innermost element.
func (x *xmlWriter) end() {
	last := len(x.opened) - 1
	name := x.opened[last]
	x.opened = x.opened[:last]
	x.indent()
	x.put("</", name, ">\n")
}

// empty writes an element that has only attributes.
func (x *xmlWriter) empty(name string, attributes ...string) {
	x.startTag(name, attributes)
	x.put("/>\n")
}

// text writes an element that holds some text.
func (x *xmlWriter) text(content, name string, attributes ...string) {
	x.startTag(name, attributes)
	x.put(">")
	x.putEscaped(content)
	x.put("</", name, ">\n")
}

// close ends every element.
func (x *xmlWriter) close() error {
	for len(x.opened) > 0 {
		x.end()
	}
	x.sendLine()
	return x.w.Flush()
}

func (x *xmlWriter) startTag(name string, attributes []string) {
	x.indent()
	x.put("<", name)
	for i := 0; i < len(attributes); i += 2 {
		x.put(" ", attributes[i], `="`)
		x.putEscaped(attributes[i+1])
		x.put(`"`)
	}
}

// indent sends the last line on, and starts the next.
func (x *xmlWriter) indent() {
	x.sendLine()
	for range x.opened {
		x.line = append(x.line, ' ')
	}
}

func (x *xmlWriter) sendLine() {
	_, _ = x.w.Write(x.line) // Flush reports any failure
	x.line = x.line[:0]
}

func (x *xmlWriter) put(texts ...string) {
	for _, text := range texts {
		x.line = append(x.line, text...)
	}
}

func (x *xmlWriter) putEscaped(text string) {
	for _, c := range []byte(text) {
		if c < ' ' || c > '~' || c == '<' || c == '>' || c == '&' || c == '"' {
			var escaped strings.Builder
			_ = xml.EscapeText(&escaped, []byte(text)) // a builder does not fail
			text = escaped.String()
			break
		}
	}
	x.line = append(x.line, text...)
}
