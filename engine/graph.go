package engine

import (
	"slices"
	"time"
)

// A Graph holds the payments of one window. Make one with [New].
type Graph struct {
	lifetime Time // the age at which a payment is out of the window
	maxSkew  Time

	progress
	users    users
	edges    edges
	degrees  degrees
	calendar calendar

	watch   *watch   // nil unless someone watches
	single  Batch    // for Add
	leavers []userID // for expire
}

// progress is what a graph knows besides its edges.
type progress struct {
	clock     Time
	clockLine int64
	counts    Counts
	skew      skewGuard
	lastJump  Jump
	worstJump Jump
}

// started reports whether the clock is set. The first payment always makes an edge.
func (p *progress) started() bool { return p.counts.NewEdges > 0 }

// New returns an empty graph.
func New(r Rules) (*Graph, error) {
	if err := r.validate(); err != nil {
		return nil, err
	}
	g := &Graph{lifetime: r.Lifetime(), maxSkew: Time(r.MaxSkew / time.Second)}
	g.empty()
	return g, nil
}

func (g *Graph) empty() {
	g.users = newUsers()
	g.edges = newEdges()
	g.degrees = newDegrees()
	g.calendar = newCalendar(g.lifetime)
}

// Add applies one payment. An invalid one gets [ErrNoName] or [ErrSelfPayment].
func (g *Graph) Add(p Payment) (Result, error) {
	g.single.Reset()
	if err := g.single.Append(p.Line, p.Time, []byte(p.Actor), []byte(p.Target)); err != nil {
		return Result{}, err
	}
	var one [1]Result
	return g.AddBatch(one[:0], g.single)[0], nil
}

// AddBatch applies the payments of b in order, and appends a result for each to results.
func (g *Graph) AddBatch(results []Result, b Batch) []Result {
	var ahead lookahead
	ahead.start(g, b.entries)
	for i := range b.entries {
		p := &b.entries[i]
		outcome := g.add(p, ahead.advance(g, i), b.long)
		r := Result{g.degrees.median(), outcome}
		if g.watch != nil {
			g.watch.applied(p, b.long, r, g.clock)
		}
		results = append(results, r)
	}
	return results
}

// Ignore counts the payments of b as [Ahead], for a caller who knows that their dates are wrong.
// It appends a result for each to results.
func (g *Graph) Ignore(results []Result, b Batch) []Result {
	r := Result{g.Stats().Median, Ahead}
	for i := range b.entries {
		g.counts.Ahead++
		if g.watch != nil {
			g.watch.applied(&b.entries[i], b.long, r, g.clock)
		}
		results = append(results, r)
	}
	return results
}

// add applies the rules to one valid payment. The guessed ids spare a search of the users when they are right.
func (g *Graph) add(p *entry, guessed guesses, long []byte) Outcome {
	switch {
	case g.maxSkew > 0 && g.started() && g.skew.doubts(p.time, g.clock, g.maxSkew):
		g.counts.Ahead++
		return Ahead
	case p.time > g.clock || !g.started():
		g.advance(p.time, p.line)
	case g.clock-p.time >= g.lifetime:
		g.counts.Late++
		g.blameJump(p.time)
		return Late
	}

	actor, target := guessed.actor, guessed.target
	if !g.users.is(actor, &p.actor) {
		actor = g.users.intern(&p.actor, p.actorHash, p.longActor(long))
	}
	if !g.users.is(target, &p.target) {
		target = g.users.intern(&p.target, p.targetHash, p.longTarget(long))
	}
	paid := edge{actor: actor, target: target, hash: p.pair, stamp: stamp(p.time)}

	if id, ok := g.edges.find(p.pair, actor, target); ok {
		// An edge's time is that of its newest payment: it never moves back.
		if e := &g.edges.all[id]; paid.stamp.age(g.clock) < e.stamp.age(g.clock) {
			*e = paid
			g.calendar.file(p.time, id)
		}
		g.counts.Repeats++
		return Repeat
	}
	if g.watch != nil {
		g.watch.linking(&g.users, actor, target)
	}
	g.link(paid, p.time)
	g.counts.NewEdges++
	return NewEdge
}

// advance moves the clock, and evicts the edges that leave the window.
func (g *Graph) advance(to Time, line int64) {
	if g.started() {
		if g.watch != nil {
			g.watch.closeSecond(&g.users, to)
		}
		emptiesWindow := to-g.clock >= g.lifetime
		if emptiesWindow && !g.lastJump.staysSuspect(g.clock, to, g.lifetime) {
			g.lastJump = Jump{Line: line, From: g.clock, To: to}
		}
	}
	if g.watch != nil && !g.started() {
		g.watch.rebase(g.users.degree, to, false)
	}
	from := g.clock
	g.clock, g.clockLine = to, line

	for filed, t := range g.calendar.takeUpTo(to - g.lifetime) {
		for run := range slices.Chunk(filed, chunkSize) { // which keeps the list of leavers short
			g.expire(run, t)
		}
	}
	if g.watch != nil {
		g.watch.openSecond(&g.users, from, to)
	}
	if g.mostlyEmpty() {
		g.compact()
	}
}

// link adds a new edge of time t, and raises the degrees of its users.
func (g *Graph) link(e edge, t Time) {
	g.calendar.file(t, g.edges.insert(e))
	degree := g.users.degree
	g.degrees.raise(degree[e.actor])
	g.degrees.raise(degree[e.target])
	degree[e.actor]++
	degree[e.target]++
}

// expire evicts the edges that were filed under t and not refreshed since.
// It forgets the users who are left with no edge.
func (g *Graph) expire(filed []edgeID, t Time) {
	leavers, degree := g.leavers[:0], g.users.degree
	for i, id := range filed {
		if !g.cached() {
			g.prefetchEvictions(filed[i:])
		}
		e := g.edges.all[id]
		if e.stamp != stamp(t) {
			continue
		}
		g.edges.remove(id)
		g.counts.Evicted++
		for _, user := range [...]userID{e.actor, e.target} {
			g.degrees.lower(degree[user])
			degree[user]--
			if degree[user] == 0 {
				leavers = append(leavers, user)
			}
		}
		if g.watch != nil {
			g.watch.evicted(&g.users, e, t)
		}
	}
	for i, user := range leavers {
		if !g.cached() {
			g.prefetchLeavers(leavers[i:])
		}
		g.users.forget(user)
	}
	g.leavers = leavers
}

// staysSuspect reports whether late payments should still be blamed on j after the clock jumps again.
// They should if the new jump comes within a window of j, and is much the smaller.
func (j *Jump) staysSuspect(from, to, lifetime Time) bool {
	soonAfter := from-j.To < lifetime
	muchSmaller := to-from < (j.To-j.From)/16
	return soonAfter && muchSmaller
}

// blameJump counts a late payment against the last jump, if that jump is what made it late.
func (g *Graph) blameJump(t Time) {
	j := &g.lastJump
	jumped := j.From != j.To
	lateBefore := j.From-t >= g.lifetime
	lateAfter := j.To-t >= g.lifetime
	if !jumped || lateBefore || !lateAfter {
		return
	}
	j.Late++
	if j.Late > g.worstJump.Late {
		g.worstJump = *j
	}
}
