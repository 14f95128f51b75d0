package batch

import "paygraph/engine"

// NoTime is earlier than any time that a payment can have. It stands for the time of a payment that has not come.
const NoTime engine.Time = -62_167_219_201

// An Ambiguous is a row whose time lies in the hour that repeats when clocks go back.
// The column of times has the earlier of its two readings, until a stage chooses.
type Ambiguous struct {
	Row   int
	Later engine.Time
}

// InputTimes sum up the payments of one input so far.
type InputTimes struct {
	Latest   engine.Time
	Previous engine.Time // of the last one
}

// NoInputTimes are those before the first payment.
var NoInputTimes = InputTimes{Latest: NoTime, Previous: NoTime}

// After returns the times once the payments among some rows have come too.
func (t InputTimes) After(rows Rows) InputTimes {
	for row, outcome := range rows.Each {
		if outcome == Pending {
			t.Previous = rows.Times[row]
			t.Latest = max(t.Latest, t.Previous)
		}
	}
	return t
}
