package patterns

import (
	"unique"

	"paygraph/engine"
	"paygraph/internal/state"
)

// stored returns the payments, packed. Each has its actor, target, amount and input; its time, its line and its place
// in the input; and since version 2 its currency and its id.
func (w *window) stored() (stored state.Record) {
	var digits []byte
	for p := range w.inOrder() {
		digits = p.amount.Append(digits[:0])
		stored.PutText(p.actor.text)
		stored.PutText(p.target.text)
		stored.PutText(digits)
		stored.PutText([]byte(p.place.Input))
		stored.PutNumber(int64(p.time))
		stored.PutNumber(p.line)
		stored.PutNumber(p.place.At)
		stored.PutText([]byte(p.currency.String()))
		stored.PutText(p.id)
	}
	return stored
}

// restore adds the stored payments. The state's checksum has vouched for them.
func (w *window) restore(stored state.Record, version int) error {
	for len(stored) > 0 {
		var p payment
		p.actor = nameOf(stored.TakeText())
		p.target = nameOf(stored.TakeText())
		if p.amount.UnmarshalText(stored.TakeText()) != nil {
			return state.ErrDamaged
		}
		p.place.Input = unique.Make(string(stored.TakeText())).Value()
		p.time = engine.Time(stored.TakeNumber())
		p.line = stored.TakeNumber()
		p.place.At = stored.TakeNumber()
		if version >= 2 {
			p.currency = currencyOf(string(stored.TakeText()))
			p.id = stored.TakeText()
		}
		w.add(&p)
	}
	return nil
}
