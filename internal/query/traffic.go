package query

import (
	"slices"

	"paygraph/internal/decode/money"
	"paygraph/internal/text"
)

// A Traffic is what one user has received and sent in the window.
type Traffic struct {
	Name           string
	Payers, Payees int
	Received, Sent money.Sums
}

// TrafficOf returns the traffic of a user who is near the top of one of the moment's lists.
// Only a run with --find or --amount-field knows it.
func (m *Moment) TrafficOf(name string) (Traffic, bool) {
	if i := slices.IndexFunc(m.Traffic, func(t Traffic) bool { return t.Name == name }); i >= 0 {
		return m.Traffic[i], true
	}
	return Traffic{}, false
}

// In returns "3 in", or "3 in (750.00)".
func (t Traffic) In() string { return text.Number(t.Payers) + " in" + Worth(t.Received) }

// Out returns "3 out", or "3 out (750.00)".
func (t Traffic) Out() string { return text.Number(t.Payees) + " out" + Worth(t.Sent) }
