package amounts

import (
	"paygraph/engine"
	"paygraph/internal/analysis"
	"paygraph/internal/decode/money"
)

// A volume is a sum of amounts that expire. It keeps a part for each run of payments in one second,
// and so little of a feed that is in order.
type volume struct {
	total money.Amount

	open     money.Amount // the part of the latest second, which is not in the heap
	openTime engine.Time
	earlier  analysis.TimeHeap[money.Amount]
}

func (v *volume) add(t engine.Time, amount money.Amount) {
	v.total = v.total.Add(amount)
	switch {
	case !v.open.Valid():
		v.open, v.openTime = amount, t
	case t == v.openTime:
		v.open = v.open.Add(amount)
	case t < v.openTime:
		v.earlier.Add(t, amount)
	default:
		v.earlier.Add(v.openTime, v.open)
		v.open, v.openTime = amount, t
	}
}

// expire drops the amounts up to a time.
func (v *volume) expire(upTo engine.Time) {
	if v.openTime <= upTo {
		*v = volume{}
	}
	for len(v.earlier) > 0 && v.earlier[0].Time <= upTo {
		v.total = v.total.Sub(v.earlier.RemoveEarliest())
	}
}
