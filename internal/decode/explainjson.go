package decode

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"paygraph/internal/decode/documents"
	"paygraph/internal/decode/table"
	"paygraph/internal/text"
)

// notJSON names the cause, for a line that is not a JSON object.
func notJSON(line []byte) Reason {
	line = bytes.TrimSpace(line)
	switch {
	case bytes.HasSuffix(line, []byte(documents.CutMark)):
		return CutShort
	case isOfAnArray(line):
		return JSONArray
	case isOfAPrettyObject(line):
		return SplitJSON
	case line[0] == '{' && bytes.Contains(line, []byte("\xe2\x80")) && curlyQuote.Match(line):
		return CurlyQuotes
	}
	return NotJSON
}

var curlyQuote = regexp.MustCompile(`[{:,]\s*[“”„‘’]|[“”‘’]\s*[:,}]`)

// isOfAnArray reports whether a line opens an array of objects, closes one, or is one of its elements.
func isOfAnArray(line []byte) bool {
	switch line[0] {
	case '[':
		rest := bytes.TrimSpace(line[1:])
		return len(rest) == 0 || rest[0] == '{' || rest[0] == ']'
	case '{':
		return bytes.HasSuffix(line, []byte("},")) || bytes.HasSuffix(line, []byte("}]"))
	}
	return string(line) == "]"
}

// isOfAPrettyObject reports whether a line is a lone brace or a lone member.
func isOfAPrettyObject(line []byte) bool {
	switch string(line) {
	case "{", "}", "},":
		return true
	}
	return line[0] == '"' && bytes.Contains(line, []byte(`":`))
}

func (d *Decoder) syntaxDetail(line []byte) string {
	line = bytes.TrimSpace(line)
	if prefix := prefixLength(line); d.options.SkipPrefix {
		line = line[prefix:]
	} else if prefix > 0 && line[0] != '{' && line[len(line)-1] == '}' {
		return "other text comes before the object; if that is a log's prefix, add --skip-prefix"
	}
	if line[0] != '{' {
		d.csv.row.Guess(line, table.Delimiters)
		isRow := len(d.csv.row.Cells) >= len(d.names) || d.looksLikeData(strings.Fields(string(line)))
		if isRow && !d.options.SkipPrefix {
			return "not an object; if the input is a table, add --format csv, or --no-header if it has none"
		}
		return "a payment is an object, in { and }"
	}
	err := io.ErrUnexpectedEOF
	d.json.decodeLeniently(line, new(values))
	if d.json.err != nil {
		err = d.json.err
	}
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok && !errors.Is(err, io.ErrUnexpectedEOF) {
		return fmt.Sprintf("%v, at byte %d", syntax.Err, syntax.ByteOffset+1)
	}
	if errors.Is(err, errMore) {
		return err.Error()
	}
	return "the line does not end with the } of its object"
}

// rereadJSON implements [format.reread].
func (d *Decoder) rereadJSON(line []byte, v *values) (whyMissing string) {
	var paths []string
	d.leaves(line, v, func(path, _ []byte) { paths = append(paths, string(path)) })
	if f := d.firstMissing(v); f < len(d.names) {
		return d.pathDetail(f, paths)
	}
	return ""
}

// SplitTable says what is wrong with JSON that has one list of names, and one of rows.
const SplitTable = "it has the columns' names apart from the rows, as pandas writes with orient=split; " +
	"each payment must be an object, as with orient=records"

// pathDetail says why an object with some paths has no value for a field.
func (d *Decoder) pathDetail(f int, paths []string) string {
	name := d.names[f]
	for _, path := range paths {
		if strings.EqualFold(path, name) {
			return text.Quote(name) + " is empty"
		}
	}
	if len(paths) == 0 {
		return "the object is empty"
	}
	if slices.Contains(paths, "columns.0") && slices.Contains(paths, "data.0.0") {
		return SplitTable
	}
	detail := fmt.Sprintf("no text or number at %s; this line has: %s; ", text.Quote(name), text.List(paths))
	for _, path := range paths {
		at := strings.LastIndex(path, ".0.")
		if at >= 0 && field(f) == timeField && strings.EqualFold(path[at+len(".0."):], name) {
			list := strings.TrimPrefix(d.options.Records+"."+strings.ReplaceAll(path[:at], ".0.", "."), ".")
			return detail + "if it is a page of payments, add --records " + text.Clip(list, 60)
		}
	}
	return detail + "choose with " + d.wanted[f].Flag
}

// leaves decodes a line of JSON, which may be cut short, and tells visit of each string and number.
func (d *Decoder) leaves(line []byte, v *values, visit func(path, value []byte)) {
	d.json.visit = visit
	d.json.decode(withoutNaN(d.withoutPrefix(line)), v)
	d.json.visit = nil
}

// Leaves calls visit with the path and the text of each value in a line of JSON that is not blank, for a person
// who has yet to choose the fields. The text of true, false and null is nil. Both last only for the call.
func (d *Decoder) Leaves(line []byte, visit func(path, value []byte)) {
	d.leaves(line, new(values), visit)
}
