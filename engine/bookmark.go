package engine

// A Bookmark is all that a graph knows except its edges. With the
// stream itself, two bookmarks bring back a past moment exactly:
//
//  1. [Graph.Seek] a new graph to the earlier one;
//  2. add the payments between the two, which rebuilds the edges;
//  3. Seek to the later one, which corrects the counts and lists.
//
// The earlier must be one that the later [Bookmark.Follows], or else be from
// before the first payment.
type Bookmark struct {
	progress progress
	recent   recent
	since    [2]Time
	reach    Time
	watched  bool
}

// Bookmark returns the graph's place in its stream.
func (g *Graph) Bookmark() *Bookmark {
	b := &Bookmark{progress: g.progress, reach: g.lifetime + 2*growthPeriod(g.lifetime)}
	if g.watch != nil {
		b.recent, b.since, b.watched = g.watch.recent, g.watch.since, true
	}
	return b
}

// Follows reports whether the payments since earlier are all that b's edges depend on.
func (b *Bookmark) Follows(earlier *Bookmark) bool {
	return !earlier.progress.started() || b.progress.clock-earlier.progress.clock >= b.reach
}

// Seek sets the graph's clock, counts and lists to those of b. The edges stay,
// and so do the lists if b is of a graph that was not watched.
func (g *Graph) Seek(b *Bookmark) {
	g.progress = b.progress
	if g.watch != nil && b.watched {
		g.watch.recent, g.watch.since = b.recent, b.since
	} else if g.watch != nil {
		g.watch.second.Clock = g.clock
	}
}

// SetCounts replaces the graph's counts.
// It is for a graph that was rebuilt under new rules, and takes over from another.
func (g *Graph) SetCounts(c Counts) { g.counts = c }
