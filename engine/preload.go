package engine

// A large window does not fit the processor's caches, and each of a payment's lookups
// waits for the one before. The functions here read the memory that the next steps
// will need. Their loops are short and no read depends on another, so the cache misses
// overlap. They add up what they read in a field named loaded, only to keep the
// compiler from dropping the reads. docs/performance.md has the measurements.

const (
	// preloadRun is how many payments or evictions are preloaded together.
	// It is small enough that their memory is still in the nearest cache when it is used.
	preloadRun = 64

	// A graph with fewer edges than preloadEdges is in the cache anyway.
	preloadEdges = 1 << 13
)

func (g *Graph) cached() bool { return len(g.edges.all) < preloadEdges }

// guesses are the ids that a payment's users probably have.
type guesses struct{ actor, target userID }

// preloadPayments preloads the users and edges of a run, and fills ids with a guess for each payment.
func (g *Graph) preloadPayments(run []entry, ids *[preloadRun]guesses) {
	users, edges := g.users.index, g.edges.index
	var sum uint64
	if !g.cached() {
		for i := range run {
			p := &run[i]
			sum += users.first(p.actorHash).control + users.first(p.targetHash).control + edges.first(p.pair).control
		}
	}
	for i := range run {
		ids[i] = guesses{
			actor:  userID(users.guess(run[i].actorHash)),
			target: userID(users.guess(run[i].targetHash)),
		}
	}
	if !g.cached() {
		sum += g.users.preload(run, ids)
	}
	g.loaded = sum
}

func (u *users) preload(run []entry, ids *[preloadRun]guesses) (sum uint64) {
	keys, cells, degree := u.keys, u.long.cells, u.degree
	if len(cells) > 0 {
		last := userID(len(cells) - 1)
		for _, id := range ids[:len(run)] {
			sum += uint64(cells[min(id.actor, last)].size + cells[min(id.target, last)].size)
			sum += uint64(degree[id.actor] + degree[id.target])
		}
		// If the first names are long the rest most likely are too, and their keys will not be read.
		if run[0].actor.long() && run[0].target.long() {
			return sum
		}
	}
	for _, id := range ids[:len(run)] {
		sum += keys[id.actor].w0 + keys[id.target].w0 + uint64(degree[id.actor]+degree[id.target])
	}
	return sum
}

func (x *index) preload(hashes []uint32) {
	var sum uint64
	for _, hash := range hashes {
		sum += x.first(hash).control
	}
	x.loaded = sum
}

func (g *Graph) preloadEvictions(run []edgeID) {
	if g.cached() {
		return
	}
	edges, degree := g.edges, g.users.degree
	var sum uint64
	for _, id := range run {
		sum += uint64(edges.all[id].hash)
	}
	for _, id := range run {
		e := &edges.all[id]
		sum += edges.index.first(e.hash).control + uint64(degree[e.actor]+degree[e.target])
	}
	g.loaded = sum
}

func (g *Graph) preloadLeavers(run []userID) {
	if g.cached() {
		return
	}
	users := &g.users
	var sum uint64
	for _, id := range run {
		sum += users.index.first(users.hashes[id]).control
		sum += users.keys[id].w0 // for the user who gets the id next
	}
	g.loaded = sum
}
