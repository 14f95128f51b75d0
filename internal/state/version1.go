package state

import "encoding/json"

// version1 is the JSON of a file of version 1. That had one input, of one record a line, and a member for each output.
type version1 struct {
	version2
	Cursor    json.RawMessage `json:"place"`
	Lines     oldObject       `json:"carry"`
	Header    json.RawMessage `json:"header"`
	Output    oldObject       `json:"output"`
	Rejects   oldObject       `json:"rejects"`
	Snapshots oldObject       `json:"snapshots"`
}

// parseVersion1 returns the JSON of a file of version 1 as version 2 would have had it.
func parseVersion1(line []byte) (*version2, error) {
	old, err := ParseJSON[version1](line)
	if err != nil {
		return nil, err
	}

	type input struct {
		Cursor  json.RawMessage `json:"cursor,omitempty"`
		Records int64           `json:"records"`
		Ending  int             `json:"ending"`
		Form    int             `json:"form"`
		Lines   oldObject       `json:"lines"`
		Header  json.RawMessage `json:"header"`
	}
	in := input{Cursor: old.Cursor, Records: member[int64](old.Lines, "lines"), Lines: old.Lines, Header: old.Header}
	if in.Records > 0 {
		const lf, onePerLine = 1, 1
		in.Ending, in.Form = lf, onePerLine
	}
	old.Inputs = JSON([]input{in})()

	var outputs []oldObject
	add := func(flag string, written oldObject) {
		if written != nil {
			written["flag"] = JSON(flag)()
			outputs = append(outputs, written)
		}
	}
	add("--output", old.Output)
	add("--rejects", old.Rejects)
	add("--snapshots", old.Snapshots)
	old.Outputs = JSON(outputs)()
	return &old.version2, nil
}
