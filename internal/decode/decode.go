// Package decode turns the bytes of an input into payments, and says why a line is not one.
// A [Cutter] cuts them into chunks of whole records, and a [Decoder] makes a [batch.Batch] of each chunk.
//
// Each format is an entry in the table in formats.go.
package decode

import (
	"bytes"
	"cmp"
	"slices"
	"unicode/utf8"

	"paygraph/internal/batch"
	"paygraph/internal/decode/lines"
	"paygraph/internal/decode/times"
)

// values are the text of a payment's fields. They last until the next line is decoded.
type values [fields][]byte

// A Decoder decodes chunks. Its results never depend on what it decoded before.
type Decoder struct {
	options Options
	format  *format
	plan
	names   []string // of the fields that a payment must have
	roles   []field  // of the columns that a table must have
	columns []string // and their names
	times   *times.Parser
	json    jsonDecoder
	shapes  shapes
	csv     csvDecoder

	found     values       // of the last line
	joined    []byte       // a date and a time
	swapped   string       // for the fault of the last line; see [batch.Fault.Swapped]
	trial     *batch.Batch // see [Decoder.IsPayment]
	explainer *explainer   // of the last invalid line
}

// New returns a decoder for options that are valid.
func New(o Options) *Decoder { return newDecoder(o, o.Format.entry()) }

func newDecoder(o Options, f *format) *Decoder {
	d := &Decoder{
		options: o,
		format:  f,
		names:   o.names(),
		plan:    o.plan(),
	}
	d.json = jsonDecoder{wanted: d.wanted, skipPrefix: o.SkipPrefix, comma: o.DecimalComma}
	d.shapes.wanted = len(d.wanted)
	o.Times.AlsoStandard = f.stored // its real times may stand beside the text that --time-format is for
	d.times, _ = times.New(o.Times)
	d.roles, d.columns = d.plan.columns()
	return d
}

// Decode fills b with the lines of c. The batch shares the chunk's memory.
func (d *Decoder) Decode(c Chunk, b *batch.Batch) {
	b.Reset(c.Text, c.First)
	b.Places.Input = c.Input
	b.Places.FirstStart = cmp.Or(c.FirstStart, c.First)
	b.Places.Starts = c.Starts
	b.Fields = slices.Grow(b.Fields, len(d.kept))[:len(d.kept)]
	for i, f := range d.kept {
		b.Fields[i] = batch.Field{Name: d.wanted[f].Name, Values: b.Fields[i].Values[:0]}
	}
	d.format.decode(d, c, b)
}

// decodeLine adds the row of the first line of a text, and returns the lines after it.
// Unless the line is blank it calls read, which sets the values that it finds, or returns why the line is invalid.
func (d *Decoder) decodeLine(text []byte, b *batch.Batch, read func(*Decoder, []byte, *values) Reason) (rest []byte) {
	line, rest := lines.Next(text)
	d.forget()
	reason := screen(line)
	if reason == valid {
		reason = read(d, line, &d.found)
	}
	if reason == valid {
		reason = d.add(b)
	} else {
		d.forget() // the values before a fault of syntax are in doubt
	}
	if reason != valid {
		d.skip(reason, line, b)
	}
	endLine(b, rest)
	return rest
}

// forget clears the values of the last line.
func (d *Decoder) forget() { clear(d.found[:len(d.wanted)]) }

// endLine notes that a line has ended, with so much of the batch's text after it.
func endLine(b *batch.Batch, rest []byte) { b.Ends = append(b.Ends, int32(len(b.Text)-len(rest))) }

// screen finds the lines that no format need look at.
func screen(line []byte) Reason {
	switch {
	case len(line) > lines.Max:
		return TooLong
	case len(bytes.TrimSpace(lines.Clean(line))) == 0:
		return Blank
	}
	return valid
}

// add is the rules for the values that were found. It adds a payment to the batch, or returns why they are none.
func (d *Decoder) add(b *batch.Batch) Reason {
	v := &d.found
	for f := range d.names {
		v[f] = bytes.TrimSpace(v[f])
		if len(v[f]) == 0 {
			return missing[f]
		}
	}
	when := d.timeText(v)
	t, ok := d.times.Parse(when)
	switch {
	case !ok:
		if d.options.Times.Format != "" {
			d.swapped = d.times.Swapped(string(when))
		}
		return BadTime
	case bytes.Equal(v[actorField], v[targetField]):
		return SelfPayment
	case t.Ambiguous():
		b.Ambiguous = append(b.Ambiguous, batch.Ambiguous{Row: b.Len(), Later: t.Later})
	}
	b.Add(batch.Pending, t.Earlier, b.Copy(v[actorField]), b.Copy(v[targetField]))
	d.keep(b)
	return valid
}

// keep gives the row that was just added the values that the stages want.
func (d *Decoder) keep(b *batch.Batch) {
	for i, f := range d.kept {
		b.Fields[i].Values = append(b.Fields[i].Values, b.Copy(d.found[f]))
	}
}

// timeText returns the time among some values, after its date if that is a field of its own.
func (d *Decoder) timeText(v *values) []byte {
	if d.options.Date == "" {
		return bytes.TrimSpace(v[timeField])
	}
	d.joined = append(d.joined[:0], bytes.TrimSpace(v[dateField])...)
	d.joined = append(d.joined, ' ')
	d.joined = append(d.joined, bytes.TrimSpace(v[timeField])...)
	return d.joined
}

// skip adds the row of a line that is no payment.
func (d *Decoder) skip(reason Reason, line []byte, b *batch.Batch) {
	if d.options.Messages && reason != TooLong {
		reason = cmp.Or(messageFault(line), reason)
	}
	outcome := batch.Invalid
	switch reason {
	case Blank:
		outcome = batch.Blank
	case HeaderRow:
		outcome = batch.Header
	default:
		fault := batch.Fault{Row: b.Len(), Reason: reason, Explainer: d.explainerUnder(d.csv.header)}
		if reason == BadTime {
			fault.Swapped = d.swapped
		}
		b.Faults = append(b.Faults, fault)
	}
	b.Add(outcome, 0, batch.Span{}, batch.Span{})
	d.keep(b)
}

// messageFault names what is wrong with the value of a message that is not a payment, if it is not even text.
func messageFault(value []byte) Reason {
	notText := func(r rune) bool { return r < ' ' && r != '\t' && r != '\r' || r == utf8.RuneError }
	switch {
	case len(value) == 0:
		return Tombstone
	case bytes.ContainsFunc(value, notText):
		return Binary
	}
	return valid
}

// Joins reports whether half and rest are one payment that a rotation tore apart: together they are valid, and they
// are not two lines that each mean something. The end of an epoch time or of a name is valid by itself.
func (d *Decoder) Joins(h Header, half, rest []byte) bool {
	_, isHeader := d.csv.row.Header(lines.Clean(rest), d.columns, d.options.delimiters())
	if isHeader && !d.options.NoHeader || d.IsPayment(h, half) && d.IsPayment(h, rest) {
		return false
	}
	return d.IsPayment(h, slices.Concat(half, rest))
}

// IsPayment reports whether a line is a valid payment under a header.
func (d *Decoder) IsPayment(h Header, line []byte) bool {
	if d.trial == nil {
		d.trial = new(batch.Batch)
	}
	text := slices.Concat(line, []byte{'\n'})
	h.Seeking = false
	d.Decode(Chunk{Chunk: lines.Chunk{Text: text, First: 1}, Header: h}, d.trial)
	return slices.Contains(d.trial.Outcomes, batch.Pending)
}
