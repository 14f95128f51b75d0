package engine

// A large window does not fit the processor's caches, and one payment's lookups
// each wait for the one before. The functions here read, in short loops with no
// such waiting, the memory that the next payments will need, so that the misses
// overlap. They change nothing but Graph.loaded, which keeps the compiler from
// dropping the reads. docs/performance.md has the measurements.

const (
	preloadRun   = 64      // payments; their memory must still be in the nearest cache when they are applied
	preloadEdges = 1 << 13 // a smaller graph is in the cache anyway
)

func (g *Graph) preload(run []entry) {
	if len(g.edges.all) < preloadEdges {
		return
	}
	users, edges := &g.users.index, &g.edges.index
	var sum uint64
	for i := range run {
		p := &run[i]
		sum += users.groups[users.home(p.actor.hash)].control
		sum += users.groups[users.home(p.target.hash)].control
		sum += edges.groups[edges.home(p.pair)].control
	}
	keys, degree := g.users.keys, g.users.degree
	for i := range run {
		p := &run[i]
		a, t := users.guess(p.actor.hash), users.guess(p.target.hash)
		sum += keys[a].w0 + keys[t].w0 + uint64(keys[a].size+keys[t].size+degree[a]+degree[t])
	}
	g.loaded = sum
}

func (g *Graph) preloadPage(p *page) {
	if len(g.edges.all) < preloadEdges {
		return
	}
	edges := &g.edges.index
	var sum uint64
	for _, id := range p.edges {
		e := &g.edges.all[id]
		sum += edges.groups[edges.home(e.hash)].control + uint64(g.users.degree[e.actor]+g.users.degree[e.target])
	}
	g.loaded = sum
}
