package patterns

import (
	"encoding/binary"

	"paygraph/engine"
	"paygraph/internal/batch"
	"paygraph/internal/decode/money"
)

// A storedWindow is the payments of a window, packed. Each has its actor, target, amount and input, each after its
// length, and then its time, its line and its place in the input. All numbers are varints.
type storedWindow []byte

func (w *window) stored() (stored storedWindow) {
	for p := range w.inOrder() {
		var amount string
		var place batch.Place
		if p.detail != nil {
			place = p.place
		}
		if p.priced() {
			amount = money.Text(p.amount.Decimal)
		}
		for _, text := range [...]string{w.name(p.from), w.name(p.to), amount, place.Input} {
			stored = binary.AppendVarint(stored, int64(len(text)))
			stored = append(stored, text...)
		}
		for _, number := range [...]int64{int64(p.time), p.line, place.At} {
			stored = binary.AppendVarint(stored, number)
		}
	}
	return stored
}

// restore adds the stored payments. The state's checksum has vouched for them.
func (w *window) restore(stored storedWindow, hasAmounts bool) {
	for len(stored) > 0 {
		actor := stored.takeText()
		target := stored.takeText()
		amount := stored.takeText()
		input := stored.takeText()
		t := stored.takeNumber()
		line := stored.takeNumber()
		at := stored.takeNumber()

		var d *detail
		if input != "" || hasAmounts {
			d = &detail{money.Value([]byte(amount)), batch.Place{Input: input, At: at}}
		}
		w.add(partiesOf(actor, target), stamp{engine.Time(t), line}, d)
	}
}

func (s *storedWindow) takeNumber() int64 {
	n, size := binary.Varint(*s)
	if size <= 0 {
		size = len(*s)
	}
	*s = (*s)[size:]
	return n
}

func (s *storedWindow) takeText() string {
	size := int(s.takeNumber())
	size = max(0, min(size, len(*s)))
	text := string((*s)[:size])
	*s = (*s)[size:]
	return text
}
