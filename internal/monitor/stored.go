package monitor

import (
	"bytes"
	"cmp"
	"weak"

	"paygraph/engine"
	"paygraph/internal/analysis"
	"paygraph/internal/query"
	"paygraph/internal/state"
)

// Sections returns those of the monitor, to save or restore in this order: each analysis, and then the graph.
func (m *Monitor) Sections() []state.Section {
	return append(sectionsOf(m.analyses), &graphSection{monitor: m})
}

func sectionsOf(analyses []analysis.Analysis) (sections []state.Section) {
	for _, a := range analyses {
		sections = append(sections, a)
	}
	return sections
}

// The graph's section is a graphHead as one line of JSON, and then the graph as the engine encodes it.
// Version 1 had no head, and no lists.
var graphLabel = state.Label{Name: "graph", Version: 2}

type graphHead struct {
	HasLists     bool  `json:"has_lists"`
	ResumedLine  int64 `json:"resumed_line,omitempty"` // see [query.Resumption]
	ResumedClock int64 `json:"resumed_clock,omitempty"`
}

func headOf(hasLists bool, resumed query.Resumption) graphHead {
	return graphHead{HasLists: hasLists, ResumedLine: resumed.Line, ResumedClock: int64(resumed.Clock)}
}

func (h *graphHead) resumption() query.Resumption {
	return query.Resumption{Line: h.ResumedLine, Clock: engine.Time(h.ResumedClock)}
}

func appendGraph(buf []byte, g *engine.Graph, head graphHead) ([]byte, error) {
	return g.AppendBinary(append(buf, state.JSON(head)()...))
}

func parseGraph(version int, saved []byte) (head *graphHead, encoded []byte, err error) {
	if version == 1 {
		return new(graphHead), saved, nil
	}
	line, encoded, _ := bytes.Cut(saved, []byte{'\n'})
	head, err = state.ParseJSON[graphHead](line)
	return head, encoded, err
}

// A graphSection saves and restores a monitor's graph.
type graphSection struct {
	monitor *Monitor

	// The buffer of the last Save is used again. It is held weakly, so that a burst does not keep it large for good.
	used     weak.Pointer[[]byte]
	prepared *[]byte // the buffer for the next Save
}

func (*graphSection) Label() state.Label { return graphLabel }

// Prepare returns the work of getting memory for a large graph's encoding. Touching
// new memory for the first time takes several times as long as the encoding itself.
func (s *graphSection) Prepare() func() {
	const worthIt = 4 << 20
	size := s.monitor.graph.EstimateBinarySize()
	s.prepared = s.used.Value()
	if size < worthIt || s.prepared != nil && cap(*s.prepared) >= size+size/8 {
		return nil
	}
	return func() {
		room := make([]byte, size+size/4) // the graph may grow meanwhile
		clear(room)
		s.prepared = &room
	}
}

// Save encodes the graph. The bytes last until the next Save.
func (s *graphSection) Save() (state.Encode, error) {
	var buf []byte
	if room := cmp.Or(s.prepared, s.used.Value()); room != nil {
		buf = (*room)[:0]
	}
	s.prepared = nil
	m := s.monitor
	buf, err := appendGraph(buf, m.graph, headOf(m.watched(), m.resumed))
	s.used = weak.Make(&buf)
	return func() []byte { return buf }, err
}

func (s *graphSection) Restore(version int, saved []byte) error {
	head, encoded, err := parseGraph(version, saved)
	if err != nil {
		return err
	}
	m := s.monitor
	if m.graph.UnmarshalBinary(encoded) != nil {
		return state.ErrDamaged
	}
	m.stats = m.graph.Stats()
	m.resumed = head.resumption()
	if !head.HasLists {
		f := m.Figures()
		m.resumed = query.Resumption{Line: f.Lines(), Clock: f.Clock}
	}
	return nil
}
