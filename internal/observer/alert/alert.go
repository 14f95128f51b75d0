// Package alert checks rules against the graph after every line, and tells a command when one fires or resolves.
package alert

import (
	"encoding/json"
	"fmt"

	"paygraph/engine"
	"paygraph/internal/text"
)

// A State is "firing" or "resolved".
type State string

// The states.
const (
	Firing   State = "firing"
	Resolved State = "resolved"
)

// An Alert is a rule that has just fired or resolved, or a finding.
// Commands read it as JSON, so names may be added but must not change.
type Alert struct {
	State     State       `json:"state"`
	Rule      string      `json:"rule"`
	Metric    string      `json:"metric"`
	Value     float64     `json:"value"`
	Threshold float64     `json:"threshold"`
	Clock     engine.Time `json:"clock"`
	Since     engine.Time `json:"since"` // when the condition began to hold
	Line      int64       `json:"line"`
	Place     string      `json:"place,omitempty"` // of that line; see [query.Place]
	Cause     string      `json:"cause"`
	User      string      `json:"user,omitempty"` // who dominates the cause

	Finding json.RawMessage `json:"finding,omitempty"` // that raised it; or the newest, if the rule counts them

	// WallTime is when a following run queued the alert for its command. A record has none, so that it can be repeated.
	WallTime engine.Time `json:"wall_time,omitzero"`
}

// Account returns the value and the cause in words.
func (a Alert) Account() string {
	if a.Metric == findingMetric {
		return a.Cause
	}
	value := text.Seconds(int64(a.Value))
	if figure := figureNamed(a.Metric); figure != nil && figure != Idle {
		value = figure.Unit.Format(a.Value)
	}
	return fmt.Sprintf("%s is %s: %s", a.Metric, value, a.Cause)
}
