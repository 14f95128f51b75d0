package engine

import "unsafe"

// A large window does not fit the processor's caches, and each lookup would wait for memory. So while the graph works
// on one payment or eviction, it asks for the memory of those that come next. No result depends on that.
// docs/performance.md has the measurements.

const (
	// lead is how many payments or evictions ahead the graph asks for a record. It asks twice as far ahead for what
	// says where that record is.
	lead = 8

	// A graph with fewer edges than cachedEdges is in the cache anyway.
	cachedEdges = 1 << 13
)

// prefetch has some memory brought into the cache, and does not wait for it. Go has no way to say that but assembly.
// It takes four addresses because the call costs more than they do.
func prefetch[A, B, C, D any](a *A, b *B, c *C, d *D) {
	prefetchAt(unsafe.Pointer(a), unsafe.Pointer(b), unsafe.Pointer(c), unsafe.Pointer(d))
}

func (g *Graph) cached() bool { return len(g.edges.all) < cachedEdges }

// guesses are the ids that a payment's users probably have.
type guesses struct{ actor, target userID }

// A lookahead goes through some payments in front of the graph.
type lookahead struct {
	payments []entry
	guessed  [lead]guesses // for the next payments, in a ring
}

func (l *lookahead) start(g *Graph, payments []entry) {
	l.payments = payments
	if !g.cached() {
		for i := range min(2*lead, len(payments)) {
			g.prefetchIndexes(payments[i:])
		}
	}
	for i := range min(lead, len(payments)) {
		l.guessed[i] = g.guessUsers(&payments[i])
	}
}

// advance returns the guesses for payment i, and looks one payment further.
func (l *lookahead) advance(g *Graph, i int) guesses {
	slot := &l.guessed[uint(i)%lead]
	guessed := *slot
	if i+2*lead < len(l.payments) && !g.cached() {
		g.prefetchIndexes(l.payments[i+2*lead:])
	}
	if i+lead < len(l.payments) {
		*slot = g.guessUsers(&l.payments[i+lead])
	}
	return guessed
}

// prefetchIndexes asks for the groups in which the first of some payments is looked up, and for a later one's hashes.
func (g *Graph) prefetchIndexes(payments []entry) {
	users, edges := &g.users.index, &g.edges.index
	p := &payments[0]
	later := &payments[min(lead, len(payments)-1)]
	prefetch(users.first(p.actorHash), users.first(p.targetHash), edges.first(p.pair), &later.pair)
}

// guessUsers also asks for the records of those users.
func (g *Graph) guessUsers(p *entry) guesses {
	u := &g.users
	actor := userID(u.index.guess(p.actorHash))
	target := userID(u.index.guess(p.targetHash))
	switch {
	case g.cached():
	case p.actor.long() && int(max(actor, target)) < len(u.long.cells):
		prefetch(&u.long.cells[actor], &u.long.cells[target], &u.degree[actor], &u.degree[target])
	default:
		prefetch(&u.keys[actor], &u.keys[target], &u.degree[actor], &u.degree[target])
	}
	return guesses{actor, target}
}

// prefetchEvictions asks for the memory of the evictions after the first of some.
func (g *Graph) prefetchEvictions(filed []edgeID) {
	last := len(filed) - 1
	next := &g.edges.all[filed[min(lead, last)]]
	later := &g.edges.all[filed[min(2*lead, last)]]
	prefetch(g.edges.index.first(next.hash), &g.users.degree[next.actor], &g.users.degree[next.target], later)
}

// prefetchLeavers is the same for users who are to be forgotten. Their keys are for those who get the ids next.
func (g *Graph) prefetchLeavers(leavers []userID) {
	u, last := &g.users, len(leavers)-1
	next := leavers[min(lead, last)]
	later := &u.hashes[leavers[min(2*lead, last)]]
	prefetch(u.index.first(u.hashes[next]), &u.keys[next], later, later)
}
