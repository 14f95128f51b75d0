package decode

import (
	"bytes"
	"slices"
	"unicode"

	"paygraph/engine"
	"paygraph/internal/batch"
	"paygraph/internal/decode/lines"
)

// JSON has two decoders. The general one (json.go) reads any line. From each line that it accepts, the fast one
// (shape.go) learns the text around the values, and then takes the lines that differ only in their values.
var jsonFormat = format{
	name:    JSONLines,
	aliases: []string{"ndjson", "json"},
	framing: jsonValues,
	decode:  (*Decoder).decodeJSONLines,
	reread:  (*Decoder).rereadJSON,
}

// decodeJSONLines gives each line to the fast decoder, and to the general one if that does not take it.
func (d *Decoder) decodeJSONLines(c Chunk, b *batch.Batch) {
	text := d.decodeKnown(c.Text, b)
	for len(text) > 0 {
		rest := d.decodeLine(text, b, (*Decoder).readJSON)
		if b.Outcomes[b.Len()-1] == batch.Pending && len(rest) >= lookahead {
			d.learnShape(text[:len(text)-len(rest)])
		}
		text = d.decodeKnown(rest, b)
	}
}

// readJSON reads a line with the general decoder.
func (d *Decoder) readJSON(line []byte, v *values) Reason {
	line = lines.Clean(d.withoutPrefix(line))
	if !d.json.decodeLeniently(line, v) {
		return notJSON(line)
	}
	return valid
}

// learnShape teaches the fast decoder a line that the general one has just read, if its values stand in it as they are.
func (d *Decoder) learnShape(line []byte) {
	line = d.withoutPrefix(line)
	needsTimeAsText := d.options.Date != "" || slices.Contains(d.kept, timeField) // the fast one skips a repeated time
	if d.json.plain && !needsTimeAsText && len(lines.Clean(line)) == len(line) {
		d.shapes.learn(line, d.json.scalars)
	}
}

// decodeKnown takes valid lines of known shapes. It returns the text from the first other line on.
func (d *Decoder) decodeKnown(rest []byte, b *batch.Batch) []byte {
	var at fieldSpans
	s := &d.shapes
	for {
		text := rest
		if d.options.SkipPrefix {
			text = rest[shortPrefixLength(rest):]
		}
		n := s.match(text, &at)
		if n == 0 || len(rest)-len(text)+n > lines.Max {
			return rest
		}
		if when := at[timeField]; when.End > 0 {
			t, ok := d.times.Parse(bytes.TrimSpace(text[when.Start:when.End]))
			if !ok || t.Ambiguous() {
				return rest
			}
			s.recent.keep(t.Earlier, text, when)
		}
		actor, target := at[actorField], at[targetField]
		if !trimmed(text, actor) || !trimmed(text, target) {
			actor, target = trim(text, actor), trim(text, target)
			if actor.Start == actor.End || target.Start == target.End {
				return rest
			}
		}
		if bytes.Equal(text[actor.Start:actor.End], text[target.Start:target.End]) {
			return rest
		}
		offset := len(b.Text) - len(text)
		b.Add(batch.Pending, s.recent.time, spanAt(offset, actor), spanAt(offset, target))
		for i, f := range d.kept {
			b.Fields[i].Values = append(b.Fields[i].Values, spanAt(offset, at[f]))
		}
		rest = text[n:]
		endLine(b, rest)
	}
}

// spanAt returns the span of a value in a line that starts at an offset in the batch's text.
func spanAt(offset int, s engine.Span) batch.Span { return batch.InText(offset+s.Start, offset+s.End) }

// withoutPrefix returns a line from its JSON on, if the options let other text come before that.
func (d *Decoder) withoutPrefix(line []byte) []byte {
	if d.options.SkipPrefix {
		return line[prefixLength(line):]
	}
	return line
}

// prefixLength returns how much of a line comes before the first object that has a key, or zero if there is none.
func prefixLength(line []byte) int {
	for at := 0; ; at++ {
		n := bytes.IndexByte(line[at:], '{')
		if n < 0 {
			return 0
		}
		at += n
		if bytes.HasPrefix(bytes.TrimLeft(line[at+1:], " \t"), []byte{'"'}) {
			return at
		}
	}
}

// shortPrefixLength is prefixLength for the first line of a text, if its first { is near its start. If that
// brace is not the right one no shape will match, and the line goes to the general decoder.
func shortPrefixLength(text []byte) int {
	const near = 512
	n := bytes.IndexByte(text[:min(len(text), near)], '{')
	if n < 0 || bytes.IndexByte(text[:n], '\n') >= 0 {
		return 0
	}
	return n
}

// trimmed is true of most values, and spares them a call: they start and end in ASCII that is no space.
func trimmed(text []byte, value engine.Span) bool {
	return int8(text[value.Start]) > ' ' && int8(text[value.End-1]) > ' '
}

// trim returns a value without the spaces around it.
func trim(text []byte, value engine.Span) engine.Span {
	start := value.End - len(bytes.TrimLeftFunc(text[value.Start:value.End], unicode.IsSpace))
	return engine.Span{Start: start, End: start + len(bytes.TrimSpace(text[start:value.End]))}
}
