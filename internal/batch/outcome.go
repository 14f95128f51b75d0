package batch

import "paygraph/engine"

// An Outcome is what became of a line. Every line ends with exactly one.
type Outcome uint8

// The outcomes. The graph gives the first four, which have the engine's values.
const (
	NewEdge = Outcome(engine.NewEdge)
	Repeat  = Outcome(engine.Repeat)
	Late    = Outcome(engine.Late)
	Ahead   = Outcome(engine.Ahead)

	Pending Outcome = iota // a valid payment that the graph has yet to see
	Invalid                // see [Fault]
	Header
	Blank
	Filtered  // by a condition
	Duplicate // of a payment that is still in the window
)

var outcomeNames = [...]string{
	NewEdge:   "new edge",
	Repeat:    "repeat",
	Late:      "late",
	Ahead:     "ahead",
	Pending:   "pending",
	Invalid:   "invalid",
	Header:    "header",
	Blank:     "blank",
	Filtered:  "filtered",
	Duplicate: "duplicate",
}

func (o Outcome) String() string { return outcomeNames[o] }

// IsPayment reports whether the line is a valid payment, which gets a line of output.
func (o Outcome) IsPayment() bool { return o <= Pending }

// Applied reports whether the line is a payment that the graph took in.
func (o Outcome) Applied() bool { return o <= Repeat }

// Ignored reports whether the line is a valid payment that was left out of the graph.
func (o Outcome) Ignored() bool { return o == Late || o == Ahead }
