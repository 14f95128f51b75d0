package feed

import (
	"paygraph/internal/decode"
	"paygraph/internal/decode/documents"
	"paygraph/internal/decode/lines"
)

// A storedCarry is a [decode.Carry] as a state holds it. That type describes the fields.
type storedCarry struct {
	Records   int64           `json:"records"`
	Undecoded []byte          `json:"undecoded,omitempty"`
	Ending    uint8           `json:"ending"`
	Lines     storedLines     `json:"lines"`
	Header    storedHeader    `json:"header,omitzero"`
	Held      storedHeld      `json:"held,omitzero"`
	Form      uint8           `json:"form"`
	Documents storedDocuments `json:"documents,omitzero"`
}

type storedLines struct {
	Lines   int64  `json:"lines"`
	Half    []byte `json:"half,omitempty"`
	NewFile bool   `json:"new_file,omitempty"`
	Seam    int    `json:"seam,omitempty"`
}

type storedHeader struct {
	Row     []byte `json:"row,omitempty"`
	Seeking bool   `json:"seeking,omitempty"`
	Cells   int    `json:"cells,omitempty"`
	Refused []byte `json:"refused,omitempty"`
}

type storedHeld struct {
	Text  []byte `json:"text"`
	Opens int64  `json:"opens,omitempty"`
}

type storedDocuments struct {
	Newlines    int64  `json:"newlines"`
	Open        []byte `json:"open,omitempty"`
	Last        byte   `json:"last"`
	Indented    bool   `json:"indented,omitempty"`
	InString    bool   `json:"in_string,omitempty"`
	Escaped     bool   `json:"escaped,omitempty"`
	Record      []byte `json:"record,omitempty"`
	RecordLine  int64  `json:"record_line"`
	RecordDepth int    `json:"record_depth"`
	PageDepth   int    `json:"page_depth,omitempty"`
	Steps       int    `json:"steps,omitempty"`
	Key         []byte `json:"key,omitempty"`
	AtStep      bool   `json:"at_step,omitempty"`
}

func storeCarry(c *decode.Carry) storedCarry {
	l, h, d := &c.Lines, &c.Header, &c.Documents
	return storedCarry{
		Records:   c.Records,
		Undecoded: c.Undecoded,
		Ending:    uint8(c.Ending),
		Lines:     storedLines{Lines: l.Lines, Half: l.Half, NewFile: l.NewFile, Seam: l.Seam},
		Header:    storedHeader{Row: h.Row, Seeking: h.Seeking, Cells: h.Cells, Refused: h.Refused},
		Held:      storedHeld{Text: c.Held.Text, Opens: c.Held.Opens},
		Form:      uint8(c.Form),
		Documents: storedDocuments{
			Newlines:    d.Newlines,
			Open:        d.Open,
			Last:        d.Last,
			Indented:    d.Indented,
			InString:    d.InString,
			Escaped:     d.Escaped,
			Record:      d.Record,
			RecordLine:  d.RecordLine,
			RecordDepth: d.RecordDepth,
			PageDepth:   d.PageDepth,
			Steps:       d.Steps,
			Key:         d.Key,
			AtStep:      d.AtStep,
		},
	}
}

func (s *storedCarry) carry() decode.Carry {
	l, h, d := &s.Lines, &s.Header, &s.Documents
	return decode.Carry{
		Records:   s.Records,
		Undecoded: s.Undecoded,
		Ending:    lines.Ending(s.Ending),
		Lines:     lines.Carry{Lines: l.Lines, Half: l.Half, NewFile: l.NewFile, Seam: l.Seam},
		Header:    decode.Header{Row: h.Row, Seeking: h.Seeking, Cells: h.Cells, Refused: h.Refused},
		Held:      decode.Held{Text: s.Held.Text, Opens: s.Held.Opens},
		Form:      documents.Form(s.Form),
		Documents: documents.Carry{
			Newlines:    d.Newlines,
			Open:        d.Open,
			Last:        d.Last,
			Indented:    d.Indented,
			InString:    d.InString,
			Escaped:     d.Escaped,
			Record:      d.Record,
			RecordLine:  d.RecordLine,
			RecordDepth: d.RecordDepth,
			PageDepth:   d.PageDepth,
			Steps:       d.Steps,
			Key:         d.Key,
			AtStep:      d.AtStep,
		},
	}
}
