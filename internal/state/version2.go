package state

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
)

// The body of a file of version 1 or 2 is one line of JSON, and then the graph as the engine encodes it. Migration
// deals the members of that JSON out to sections, unread. What it makes is version 1 of each section.

// version2 is the JSON of a file of version 2.
type version2 struct {
	oldFeed
	oldMonitor
	Settings  json.RawMessage `json:"settings"`
	Window    json.RawMessage `json:"window"`
	Series    oldSeries       `json:"series"`
	Events    json.RawMessage `json:"events"`
	Alerts    json.RawMessage `json:"alerts"`
	Outputs   json.RawMessage `json:"outputs"`
	Rotations int64           `json:"rotations"`
	Losses    int64           `json:"losses"`

	History struct {
		Bytes       int64           `json:"bytes"`
		Checkpoints []oldCheckpoint `json:"checkpoints"`
	} `json:"history"`
}

type oldFeed struct {
	Inputs       json.RawMessage `json:"inputs"`
	Merged       int64           `json:"merged"`
	Latest       int64           `json:"latest"`
	Members      json.RawMessage `json:"members"`
	Absences     json.RawMessage `json:"absences"`
	AbsencesFrom int64           `json:"absences_from"`
}

type oldMonitor struct {
	Skipped  json.RawMessage `json:"skipped"`
	Order    json.RawMessage `json:"order"`
	Places   json.RawMessage `json:"places"`
	Causes   oldObject       `json:"causes"`
	Patterns oldObject       `json:"patterns"`
}

type oldSeries struct {
	Grain  int    `json:"grain"`
	Points []byte `json:"points"`
}

// An oldObject is one in which migration has to read or change a few members.
type oldObject map[string]json.RawMessage

// member returns a member of an object, or the zero value if it has none of that type.
func member[T any](object oldObject, name string) (value T) {
	if parsed, err := ParseJSON[T](object[name]); err == nil {
		return *parsed
	}
	return value
}

// migrate returns the state in the body of a file of version 1 or 2.
func migrate(version int, body []byte) (State, error) {
	line, graph, _ := bytes.Cut(body, []byte{'\n'})
	parse := ParseJSON[version2]
	if version == 1 {
		parse = parseVersion1
	}
	old, err := parse(line)
	if err != nil {
		return nil, err
	}

	type status struct {
		Rotations int64 `json:"rotations"`
		Losses    int64 `json:"losses"`
	}
	s := State{
		migrated("settings", old.Settings),
		migrated("status", status{old.Rotations, old.Losses}),
		migrated("outputs", old.Outputs),
		migrated("alerts", old.Alerts),
		migrated("events", old.Events),
		migrated("series", old.Series),
		old.historySection(),
		old.feedSection(graph),
	}
	if old.Patterns != nil {
		old.Patterns["window"] = old.Window
	}
	return append(s, old.monitorSections(graph, old.Alerts, old.Series.start())...), nil
}

// migrated returns version 1 of a section.
func migrated[Stored any](name string, stored Stored) Encoded {
	return Encoded{Label{Name: name, Version: 1}, JSON(stored)()}
}

func (f oldFeed) feedSection(graph []byte) Encoded {
	type feed struct {
		oldFeed
		Clock *int64 `json:"clock"`
	}
	return migrated("feed", feed{f, clockOf(graph)})
}

// monitorSections returns the sections of the graph and its analyses. The account needs the old alerts, which held the
// counts of the last minute. The causes need start, the second at which the run began.
func (m oldMonitor) monitorSections(graph []byte, alerts json.RawMessage, start *int64) State {
	type account struct {
		Skipped json.RawMessage `json:"skipped"`
		Order   json.RawMessage `json:"order"`
		Places  json.RawMessage `json:"places"`
		Alerts  json.RawMessage `json:"alerts"`
		Clock   *int64          `json:"clock"`
	}
	s := State{
		{Label{Name: "graph", Version: 1}, graph},
		migrated("account", account{m.Skipped, m.Order, m.Places, alerts, clockOf(graph)}),
	}
	if m.Causes != nil {
		m.Causes["start"] = JSON(start)()
		s = append(s, migrated("causes", m.Causes))
	}
	if m.Patterns != nil {
		s = append(s, migrated("patterns", m.Patterns), amountsSection(m.Patterns))
	}
	return s
}

// amountsSection makes the section "amounts" from the old patterns, which held the amounts too.
func amountsSection(patterns oldObject) Encoded {
	type amounts struct {
		Unreadable int64  `json:"unreadable"`
		Volume     Record `json:"volume"`
	}
	a := amounts{Unreadable: member[int64](patterns, "no_amount")}
	for window := member[Record](patterns, "window"); len(window) > 0; {
		window.TakeText() // the actor
		window.TakeText() // the target
		amount := window.TakeText()
		window.TakeText() // the input
		t := window.TakeNumber()
		window.TakeNumber() // the line
		window.TakeNumber() // its place
		if len(amount) > 0 {
			a.Volume.PutNumber(t)
			a.Volume.PutText(amount)
		}
	}
	return migrated("amounts", a)
}

// clockOf returns the clock of an encoded graph, or nil if that has had no payment.
func clockOf(graph []byte) *int64 {
	const clockAt, newEdgesAt = 9, 25
	if len(graph) < newEdgesAt+8 || binary.LittleEndian.Uint64(graph[newEdgesAt:]) == 0 {
		return nil
	}
	return new(int64(binary.LittleEndian.Uint64(graph[clockAt:])))
}

// start returns the first second of the chart, or nil if it has none.
func (s oldSeries) start() *int64 {
	if first, size := binary.Varint(s.Points); size > 0 {
		return &first
	}
	return nil
}
