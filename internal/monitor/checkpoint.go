package monitor

import (
	"cmp"

	"paygraph/engine"
	"paygraph/internal/analysis"
	"paygraph/internal/query"
	"paygraph/internal/state"
)

// A Checkpoint is a copy of a monitor without its edges, which the window of lines before it can rebuild.
// It is small, and never changes.
type Checkpoint struct {
	Figures query.Figures

	rules    engine.Rules
	graph    *engine.Bookmark
	hasLists bool // the bookmark does
	resumed  query.Resumption
	analyses []analysis.Analysis
}

// Checkpoint returns a checkpoint of the monitor as it is.
func (m *Monitor) Checkpoint() *Checkpoint {
	c := &Checkpoint{
		Figures:  m.Figures().Clone(),
		rules:    m.rules,
		graph:    m.graph.Bookmark(),
		hasLists: m.watched(),
		resumed:  m.resumed,
	}
	if m.listsAreLarge() {
		c.hasLists = false
		c.graph = c.edgeless().Bookmark()
	}
	for _, a := range m.analyses {
		c.analyses = append(c.analyses, a.Checkpoint())
	}
	return c
}

// listsAreLarge reports whether the graph's lists hold very long names. A checkpoint then
// does without them, and a rewind has what it finds in the lines that it reads again.
func (m *Monitor) listsAreLarge() bool {
	const most = 64 << 10
	s := m.graph.Snapshot()
	size := 4 * len(s.Second.Expired.Leader.Name)
	for _, e := range s.LastEvicted {
		size += len(e.Actor) + len(e.Target)
	}
	for _, p := range s.LastIgnored {
		size += len(p.Actor) + len(p.Target)
	}
	return size > most
}

// edgeless returns a graph that is at the checkpoint, and has no edge.
func (c *Checkpoint) edgeless() *engine.Graph {
	g := c.emptyGraph()
	g.Seek(c.graph)
	return g
}

func (c *Checkpoint) emptyGraph() *engine.Graph {
	g, _ := engine.New(c.rules) // the monitor's own graph has these rules
	if c.hasLists {
		g.Watch(nil)
	}
	return g
}

// Follows reports whether the lines since an earlier checkpoint are enough to rebuild c's edges.
func (c *Checkpoint) Follows(earlier *Checkpoint) bool { return c.graph.Follows(earlier.graph) }

// Rebuild spares the analyses work until the next [Monitor.Seek], while the monitor reads the window before that.
func (m *Monitor) Rebuild() {
	for _, a := range m.analyses {
		if rebuilder, ok := a.(analysis.Rebuilder); ok {
			rebuilder.Rebuild()
		}
	}
}

// Seek sets all but the edges as they were at a checkpoint of a monitor like this one. See [engine.Bookmark].
func (m *Monitor) Seek(c *Checkpoint) {
	m.graph.Seek(c.graph)
	m.stats = m.graph.Stats()
	m.resumed = c.resumed
	for i, a := range m.analyses {
		a.Seek(c.analyses[i])
	}
}

// Save returns the checkpoint as the sections of a state. Any goroutine may call it.
func (c *Checkpoint) Save() (state.Draft, error) {
	draft, err := state.Save(sectionsOf(c.analyses)...)
	if err != nil {
		return nil, err
	}
	encoded, err := appendGraph(nil, c.edgeless(), headOf(c.hasLists, c.resumed))
	return append(draft, state.Drafted{Label: graphLabel, Encode: func() []byte { return encoded }}), err
}

// RestoreCheckpoint returns the checkpoint that [Checkpoint.Save] has saved, for a monitor like this one.
// Its figures lack those that depend on the edges.
func (m *Monitor) RestoreCheckpoint(s state.State) (*Checkpoint, error) {
	past := m.Blank()
	if err := s.Restore(sectionsOf(past.analyses)...); err != nil {
		return nil, err
	}
	section, err := s.Find(graphLabel)
	if section == nil {
		return nil, cmp.Or(err, state.ErrDamaged)
	}
	head, encoded, err := parseGraph(section.Version, section.Data)
	if err != nil {
		return nil, err
	}
	c := &Checkpoint{rules: m.rules, hasLists: head.HasLists, resumed: head.resumption(), analyses: past.analyses}
	graph := c.emptyGraph()
	if graph.UnmarshalBinary(encoded) != nil {
		return nil, state.ErrDamaged
	}
	c.graph = graph.Bookmark()
	past.stats = graph.Stats()
	c.Figures = past.Figures()
	return c, nil
}
