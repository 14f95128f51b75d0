package monitor

import "paygraph/engine"

// A Checkpoint is all of a monitor but its edges, which the lines before it can bring back.
type Checkpoint struct {
	Figures  Figures
	bookmark *engine.Bookmark
	notes    notes
}

// Checkpoint returns the monitor's place in its input.
func (m *Monitor) Checkpoint() *Checkpoint {
	c := &Checkpoint{Figures: m.Figures().Clone(), bookmark: m.graph.Bookmark(), notes: m.notes}
	c.notes.skipped = c.Figures.Skipped
	return c
}

// Follows reports whether the lines since earlier are all that c's edges depend on.
func (c *Checkpoint) Follows(earlier *Checkpoint) bool { return c.bookmark.Follows(earlier.bookmark) }

// Seek sets all but the edges as they were at c. See [engine.Bookmark].
func (m *Monitor) Seek(c *Checkpoint) {
	m.graph.Seek(c.bookmark)
	m.notes = c.notes
	m.skipped = m.skipped.clone()
}
