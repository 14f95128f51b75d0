package batch

import (
	"encoding/binary"

	"paygraph/engine"
	"paygraph/internal/decode/money"
)

// A Codec turns rows into bytes and back, within one process. Once the encoding is done, any goroutine may decode.
//
// A row is its outcome, its marks, and varints: its time, the number of its input and its place there. Then come its
// line, its actor, its target, its amount, its details, and the words of its fault if it has
// one, each after its length.
type Codec struct {
	// KeepText keeps the line of a payment too, for a run that may have to quote one.
	// Any other row always has its line.
	KeepText bool

	hasAmounts bool
	hasDetail  [detailColumns]bool
	inputs     []string // by number
	numbers    map[string]int
}

// Append appends the encoding of a row to buf.
func (c *Codec) Append(buf []byte, b *Batch, row int) []byte {
	outcome, place := b.Outcomes[row], b.Places.Of(row)
	buf = append(buf, byte(outcome), byte(b.Marks(row)))
	buf = binary.AppendVarint(buf, int64(b.Times[row]))
	buf = binary.AppendVarint(buf, int64(c.numberOf(place.Input)))
	buf = binary.AppendVarint(buf, place.At)

	var line []byte
	if c.KeepText || outcome != Pending {
		line = b.Written(row)
	}
	buf = appendText(buf, line)
	buf = appendText(buf, b.Actor(row))
	buf = appendText(buf, b.Target(row))
	c.hasAmounts = len(b.Amounts) > 0
	if c.hasAmounts {
		buf = appendText(buf, b.Amounts[row].Append(make([]byte, 0, 32)))
	}
	for i, column := range b.details() {
		c.hasDetail[i] = len(*column) > 0
		if c.hasDetail[i] {
			buf = appendText(buf, b.Value((*column)[row]))
		}
	}
	if outcome == Invalid {
		fault := b.Fault(row)
		buf = appendText(buf, []byte(fault.Reason))
		buf = appendText(buf, []byte(b.Detail(row)))
		buf = appendText(buf, []byte(fault.Swapped))
	}
	return buf
}

// AddTo appends a row that [Codec.Append] has encoded to a batch, under the next number.
func (c *Codec) AddTo(b *Batch, encoded []byte) {
	outcome, marks, rest := Outcome(encoded[0]), Marks(encoded[1]), fields(encoded[2:])
	t := engine.Time(rest.number())
	place := Place{Input: c.inputs[rest.number()], At: rest.number()}
	b.addLine(rest.text(), place)
	actor := b.Copy(rest.text())
	target := b.Copy(rest.text())
	b.Add(outcome, t, actor, target)
	b.Mark(b.Len()-1, marks)
	if c.hasAmounts {
		var amount money.Amount
		_ = amount.UnmarshalText(rest.text()) // Append has written it
		b.Amounts = append(b.Amounts, amount)
	}
	for i, isThere := range c.hasDetail {
		if isThere {
			b.addDetail(i, rest.text())
		}
	}
	if outcome == Invalid {
		fault := Fault{Row: b.Len() - 1}
		fault.Reason = Reason(rest.text())
		fault.Explainer = Explained(rest.text())
		fault.Swapped = string(rest.text())
		b.Faults = append(b.Faults, fault)
	}
}

func (c *Codec) numberOf(input string) int {
	number, known := c.numbers[input]
	if known {
		return number
	}
	if c.numbers == nil {
		c.numbers = map[string]int{}
	}
	c.numbers[input] = len(c.inputs)
	c.inputs = append(c.inputs, input)
	return len(c.inputs) - 1
}

func appendText(buf, text []byte) []byte {
	buf = binary.AppendVarint(buf, int64(len(text)))
	return append(buf, text...)
}

// fields are the part of an encoded row that has not been read.
type fields []byte

func (f *fields) number() int64 {
	n, size := binary.Varint(*f)
	*f = (*f)[size:]
	return n
}

func (f *fields) text() []byte {
	size := f.number()
	text := (*f)[:size]
	*f = (*f)[size:]
	return text
}
