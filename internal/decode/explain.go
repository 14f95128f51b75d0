package decode

import (
	"bytes"

	"paygraph/internal/text"
)

// An explainer says what is wrong with the invalid lines under one header. It has a decoder of its own, because it
// works on the goroutine that applies the batches while the first decoder goes on.
type explainer struct {
	decoder *Decoder
	header  Header
}

// explainerUnder returns the explainer for the lines under a header.
func (d *Decoder) explainerUnder(h Header) *explainer {
	switch e := d.explainer; {
	case e == nil:
		d.explainer = &explainer{decoder: newDecoder(d.options, d.format), header: h}
	case !bytes.Equal(e.header.Row, h.Row) || e.header.Seeking != h.Seeking || e.header.Cells != h.Cells:
		d.explainer = &explainer{decoder: e.decoder, header: h}
	}
	return d.explainer
}

// Explain implements [batch.Explainer].
func (e *explainer) Explain(reason Reason, line []byte) string {
	d := e.decoder
	switch {
	case reason == Tombstone:
		return "the record has no value, as when its key is deleted; the payment that it deletes is not taken back"
	case reason == Binary:
		return "this is not text, and may be Avro or Protobuf; " +
			"paygraph reads JSON or CSV values, so convert the topic first"
	case bytes.Count(line, []byte{0}) > len(line)/4:
		return "this is not UTF-8 text; for UTF-16 without a byte order mark, add --encoding utf-16le or utf-16be"
	}
	const mustGoOn = "an input that starts with one object a line must go on so, and not "
	switch reason {
	case TooLong:
		if bytes.HasPrefix(line, []byte("{")) && d.options.Records == "" && bytes.Contains(line, []byte("},")) {
			return "a record may have at most 1 MiB; if this is a page of them, name their path with --records"
		}
		return "a line may have at most 1 MiB"
	case CutShort:
		return "the JSON ends before its brackets are closed, so payments may be missing"
	case JSONArray:
		return mustGoOn + "as an array; convert it with: jq -c '.[]'"
	case SplitJSON:
		return mustGoOn + "pretty-printed; convert it with: jq -c ."
	case CurlyQuotes:
		return `JSON needs straight quotes ("); turn off smart quotes in the editor, and replace them`
	case NotJSON:
		return d.syntaxDetail(line)
	case NoHeader:
		return d.headerDetail(line)
	case OpenQuote:
		return "a quote is not closed at the end of any cell"
	case StrayQuote:
		return `a quote leaves in doubt where a cell ends; inside a quoted cell, write it twice: ""`
	case ExtraCells:
		if d.options.NoHeader {
			return "the row has more cells than the first; put quotes around a cell that holds the delimiter"
		}
		return "the row has more cells than the header; put quotes around a cell that holds the delimiter, " +
			"or add the name that the header lacks"
	default:
		d.use(e.header)
		return d.valueDetail(reason, line)
	}
}

// valueDetail explains a line that has the form of a record, and a value that is missing or wrong.
func (d *Decoder) valueDetail(reason Reason, line []byte) string {
	var v values
	if whyMissing := d.format.reread(d, line, &v); whyMissing != "" {
		return whyMissing
	}
	switch reason {
	case SelfPayment:
		return text.Quote(string(bytes.TrimSpace(v[actorField]))) + " is both actor and target"
	case BadTime:
		return d.times.Explain(string(d.timeText(&v)))
	default:
		return ""
	}
}

// firstMissing returns the first field that a payment must have and that has no value, or the number of such fields.
func (d *Decoder) firstMissing(v *values) int {
	f := 0
	for f < len(d.names) && len(bytes.TrimSpace(v[f])) > 0 {
		f++
	}
	return f
}
