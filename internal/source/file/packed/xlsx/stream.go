package xlsx

import (
	"archive/zip"
	"encoding/xml"
	"io"
	"regexp"
	"strconv"
	"strings"
)

// A stream gives the tokens of a large part. It leaves the matching of tags to its caller, which is far quicker.
type stream struct {
	part    io.Reader
	decoder *xml.Decoder
	text    []byte
}

// openStream needs nothing closed, since a part holds no resource of its own.
func openStream(part *zip.File) (*stream, error) {
	r, err := part.Open()
	if err != nil {
		return nil, err
	}
	return &stream{part: r, decoder: xml.NewDecoder(r)}, nil
}

// finish reads the rest of the part, since the archive verifies its checksum only then.
func (s *stream) finish() error {
	_, err := io.Copy(io.Discard, s.part)
	return err
}

// next returns the next element called name. It reports false if the enclosing one, called within, ends first.
func (s *stream) next(name, within string) (xml.StartElement, bool, error) {
	for {
		token, err := s.decoder.RawToken()
		if err != nil {
			return xml.StartElement{}, false, err
		}
		switch t := token.(type) {
		case xml.StartElement:
			if t.Name.Local == name {
				return t, true, nil
			}
		case xml.EndElement:
			if t.Name.Local == within {
				return xml.StartElement{}, false, nil
			}
		}
	}
}

// value reads to the end of a cell or a shared string, and returns its value or the runs of its text.
// It leaves out a formula, and the phonetic guide that Japanese text may have.
func (s *stream) value(within string) (string, error) {
	const longest = 1 << 20 // a spreadsheet allows 32,767 characters
	s.text = s.text[:0]
	var inValue, inGuide, hasOwnText bool
	for {
		token, err := s.decoder.RawToken()
		if err != nil {
			return "", err
		}
		switch t := token.(type) {
		case xml.StartElement:
			if t.Name.Local == "is" { // some writers store a cell's own text as its value too
				s.text = s.text[:0]
				hasOwnText = true
			}
			inValue = t.Name.Local == "t" || t.Name.Local == "v" && !hasOwnText
			inGuide = inGuide || t.Name.Local == "rPh"
		case xml.CharData:
			if inValue && !inGuide {
				s.text = append(s.text, t[:min(len(t), longest-len(s.text))]...)
			}
		case xml.EndElement:
			if t.Name.Local == within {
				return unescape(string(s.text)), nil
			}
			inValue = false
			inGuide = inGuide && t.Name.Local != "rPh"
		}
	}
}

var escaped = regexp.MustCompile(`_x[[:xdigit:]]{4}_`)

// unescape undoes how a workbook writes the characters that XML cannot hold, such as _x000D_.
func unescape(text string) string {
	if !strings.Contains(text, "_x") {
		return text
	}
	return escaped.ReplaceAllStringFunc(text, func(match string) string {
		code, _ := strconv.ParseUint(match[len("_x"):len("_x0000")], 16, 16) // the pattern has checked it
		return string(rune(code))
	})
}
