// Package state owns the format of the --state file: all that a run needs to go on after it was killed.
//
// The file is the line "paygraph state 2", one line of JSON, the graph as the engine
// encodes it, and the CRC-32C of all that, in four little-endian bytes. Every JSON
// name in it is in this package, but for those inside an input's cursor, which
// only its source reads. Users' files depend on those names, so they must stay.
package state

import (
	"encoding/json"

	"paygraph/engine"
	"paygraph/internal/output"
)

// A State is a run between two blocks of its feed. Each durable part of the run fills in, and later reads, its own fields.
type State struct {
	Settings Settings `json:"settings"`

	// The feed's.
	Feed
	Members      []Member  `json:"members,omitempty"`
	Absences     []Absence `json:"absences,omitempty"`
	AbsencesFrom int64     `json:"absences_from,omitempty"` // the first line from which on none was forgotten

	// The monitor's.
	Monitor
	Graph  []byte   `json:"-"`
	Window Payments `json:"window,omitempty"` // only beside Patterns

	// What viewers need.
	History History `json:"history,omitzero"`
	Series  Series  `json:"series,omitzero"`
	Events  []Event `json:"events,omitempty"`

	Rotations int64    `json:"rotations"` // the status's, with the next
	Losses    int64    `json:"losses,omitempty"`
	Alerts    Alerts   `json:"alerts"`
	Outputs   []Output `json:"outputs"` // the sinks'
}

// A Monitor is the account of the lines, beside the graph.
type Monitor struct {
	Skipped  Skipped   `json:"skipped"`
	Order    Order     `json:"order,omitzero"`
	Places   []Place   `json:"places,omitempty"`
	Causes   *Causes   `json:"causes,omitempty"`   // nil if the run kept none
	Patterns *Patterns `json:"patterns,omitempty"` // likewise
}

// Output returns what was written to the file of a flag, or nil if the run had no such file.
func (s *State) Output(flag string) *Output {
	for i := range s.Outputs {
		if s.Outputs[i].Flag == flag {
			return &s.Outputs[i]
		}
	}
	return nil
}

// Order counts how the times of late payments follow each other.
type Order struct {
	Rose     int64       `json:"rose"`
	Fell     int64       `json:"fell"`
	LastLate engine.Time `json:"last_late"`
}

// A Place is where a line that a message may yet name is in its own input.
type Place struct {
	Line  int64  `json:"line"`
	Input string `json:"input"`
	At    int64  `json:"at"`
}

// Skipped counts the lines that were not payments.
type Skipped struct {
	Blank   int64    `json:"blank"`
	Header  int64    `json:"header"`
	Invalid int64    `json:"invalid"`
	Reasons []Reason `json:"reasons"`
	Swapped string   `json:"swapped,omitempty"`
}

// A Reason counts the lines that were invalid for one reason.
type Reason struct {
	Name    string   `json:"reason"`
	Count   int64    `json:"count"`
	Lines   []int64  `json:"first_lines"`
	Places  []string `json:"first_places,omitempty"`
	Example string   `json:"example,omitempty"`
}

// An Output is how much was written to the file of one flag, such as --rejects.
type Output = output.Mark

// Alerts is how far each rule has come, and the counts that shares are taken of.
type Alerts struct {
	Rules   []Rule       `json:"rules,omitempty"`
	Seconds []LineCounts `json:"seconds,omitempty"`
	Last    LineCounts   `json:"last"`

	Queued []Alert `json:"queued,omitempty"` // for the --on-alert command, oldest first
	Live   bool    `json:"live,omitempty"`   // the run was past its backlog, and had not been told to stop
}

// A Rule is the progress of one --alert.
type Rule struct {
	Text      string `json:"rule"`
	Holds     bool   `json:"holds"`
	Since     int64  `json:"since"`
	Firing    bool   `json:"firing"`
	Latest    Alert  `json:"latest,omitzero"`
	FiredAt   *int64 `json:"fired,omitempty"`
	Latched   bool   `json:"held,omitempty"`
	LastHeld  int64  `json:"last_held,omitempty"`
	Delivered bool   `json:"told"`
}

// An Alert is the last firing or resolution of a rule.
type Alert struct {
	State     string          `json:"state"`
	Rule      string          `json:"rule"`
	Metric    string          `json:"metric"`
	Value     float64         `json:"value"`
	Threshold float64         `json:"threshold"`
	Clock     engine.Time     `json:"clock"`
	Since     engine.Time     `json:"since"`
	Line      int64           `json:"line"`
	Place     string          `json:"place,omitempty"`
	Cause     string          `json:"cause"`
	User      string          `json:"user,omitempty"`
	Finding   json.RawMessage `json:"finding,omitempty"`
}

// LineCounts are the totals of lines at one reading of the clock.
type LineCounts struct {
	Clock   int64 `json:"clock"`
	Lines   int64 `json:"lines"`
	Late    int64 `json:"late"`
	Invalid int64 `json:"invalid"`
}
