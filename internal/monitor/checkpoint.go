package monitor

import (
	"paygraph/engine"
	"paygraph/internal/analysis/patterns"
	"paygraph/internal/query"
)

// A Checkpoint is a copy of a monitor without its edges. It is small, and the edges
// can be rebuilt from the window of lines before it.
type Checkpoint struct {
	Figures  query.Figures
	graph    *engine.Bookmark
	account  account
	patterns patterns.Log

	hasLists, hasLog bool // the first is only ever set in the process that took it
}

// Checkpoint returns a checkpoint of the monitor as it is.
func (m *Monitor) Checkpoint() *Checkpoint {
	c := &Checkpoint{Figures: m.Figures().Clone(), graph: m.graph.Bookmark(), account: m.account, hasLists: m.watched, hasLog: m.watched}
	c.account.skipped = c.Figures.Skipped
	if m.finder != nil {
		c.patterns = m.finder.Log()
	}
	if m.listsAreLarge() {
		c.graph = m.unwatched(c.graph).Bookmark()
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

// unwatched returns a graph that has a bookmark's clock and counts, and no edges or lists.
func (m *Monitor) unwatched(b *engine.Bookmark) *engine.Graph {
	g, _ := engine.New(m.rules) // the monitor's own graph has these rules
	g.Seek(b)
	return g
}

// Follows reports whether the lines since an earlier checkpoint are enough to rebuild c's edges.
func (c *Checkpoint) Follows(earlier *Checkpoint) bool { return c.graph.Follows(earlier.graph) }

// Seek sets all but the edges as they were at c. See [engine.Bookmark].
func (m *Monitor) Seek(c *Checkpoint) {
	if m.graph.Seek(c.graph); m.finder != nil {
		m.finder.Seek(c.patterns)
	}
	invalid, ignored := m.invalid, m.places
	if m.account = c.account; !c.hasLists {
		m.invalid, m.places.ignored, m.places.pushed = invalid, ignored.ignored, ignored.pushed
	}
	m.skipped = c.Figures.Clone().Skipped
}
