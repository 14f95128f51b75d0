package monitor

import (
	"slices"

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
	hasLists bool // the bookmark has the lists of evicted and ignored payments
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

// CanRebuild reports whether the lines between two checkpoints should be enough to rebuild the later one's window.
func (m *Monitor) CanRebuild(earlier, later *Checkpoint) bool {
	return later.graph.Follows(earlier.graph) && (!m.Screens() || m.IsLongBefore(earlier, later.Figures.Clock))
}

// IsLongBefore reports whether a checkpoint is three windows or more before a clock, or before the first payment.
// Finding the duplicates again needs that much.
func (m *Monitor) IsLongBefore(c *Checkpoint, clock engine.Time) bool {
	return c.Figures.NewEdges == 0 || clock-c.Figures.Clock >= 3*m.rules.Lifetime()
}

// Agrees reports whether the monitor has rebuilt the window of a checkpoint.
func (m *Monitor) Agrees(c *Checkpoint) bool {
	got, want := &m.stats, &c.Figures
	if got.Clock != want.Clock || got.Edges != want.Edges || got.Users != want.Users || got.Median != want.Median {
		return false
	}
	for _, a := range m.analyses {
		if screener, ok := a.(analysis.Screener); ok && !screener.Agrees(c.of(a)) {
			return false
		}
	}
	return true
}

// of returns the checkpoint of an analysis. One that was added since gets its own.
func (c *Checkpoint) of(a analysis.Analysis) analysis.Analysis {
	for _, saved := range c.analyses {
		if saved.Label() == a.Label() {
			return saved
		}
	}
	return a.Checkpoint()
}

// Without returns a checkpoint that lacks the analysis of some type.
func Without[A analysis.Analysis](c *Checkpoint) *Checkpoint {
	without := *c
	without.analyses = slices.DeleteFunc(slices.Clone(c.analyses), func(a analysis.Analysis) bool {
		_, is := a.(A)
		return is
	})
	return &without
}

// Rebuild spares the analyses work until the next [Monitor.Seek], while the monitor reads the window before that.
func (m *Monitor) Rebuild() {
	for _, a := range m.analyses {
		if rebuilder, ok := a.(analysis.Rebuilder); ok {
			rebuilder.Rebuild()
		}
	}
}

// Seek sets all but the edges as they were at a checkpoint. See [engine.Bookmark].
func (m *Monitor) Seek(c *Checkpoint) {
	m.graph.Seek(c.graph)
	m.seekAnalyses(c)
}

// TakeOver is Seek for a monitor that has rebuilt its window under other rules than the checkpoint's.
// Its graph takes only the counts.
func (m *Monitor) TakeOver(c *Checkpoint) {
	m.graph.SetCounts(c.Figures.Counts)
	m.seekAnalyses(c)
	for _, a := range m.analyses {
		if follower, ok := a.(analysis.Follower); ok {
			follower.Follow(&m.stats)
		}
	}
}

func (m *Monitor) seekAnalyses(c *Checkpoint) {
	m.stats = m.graph.Stats()
	m.resumed = c.resumed
	for _, a := range m.analyses {
		a.Seek(c.of(a))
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
	if err != nil {
		return nil, err
	}
	if section == nil {
		return nil, state.ErrDamaged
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
