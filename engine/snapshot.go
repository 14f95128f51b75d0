package engine

// Counts are the totals since the first payment.
type Counts struct {
	NewEdges, Repeats, Late, Ahead int64 // payments, by outcome
	Evicted                        int64 // edges
}

// Payments returns the number of valid payments.
func (c Counts) Payments() int64 { return c.NewEdges + c.Repeats + c.Late + c.Ahead }

// A Jump is a move of the clock that emptied the window, as a wrong date does.
type Jump struct {
	Line     int64
	From, To Time
	Late     int64 // the payments since that were late only because of it
}

// LastJump returns the latest jump, or the one before if that was much the greater and had only just happened.
// It is zero if there was none.
func (g *Graph) LastJump() Jump { return g.lastJump }

// Stats are the figures of a graph that take constant time to read.
// All are zero before the first payment.
type Stats struct {
	Counts
	Clock        Time
	ClockLine    int64 // the line of the payment that set the clock
	Median       Median
	P90, P99     int // degrees, by nearest rank
	MaxDegree    int
	Users, Edges int
	Jump         Jump // the one that made most payments late; zero if none did
}

// Stats returns the graph's figures.
func (g *Graph) Stats() Stats {
	n := g.degrees.users()
	return Stats{
		Counts:    g.counts,
		Clock:     g.clock,
		ClockLine: g.clockLine,
		Median:    g.degrees.median(),
		P90:       g.degrees.nth(n / 10),
		P99:       g.degrees.nth(n / 100),
		MaxDegree: g.degrees.nth(0),
		Users:     n,
		Edges:     g.edges.index.count,
		Jump:      g.worstJump,
	}
}

// A Bin is the number of users who have one degree.
type Bin struct{ Degree, Users int }

// Histogram returns a bin for each degree that some user has, lowest first.
// Its cost is the number of bins.
func (g *Graph) Histogram() []Bin {
	var bins []Bin
	for n := g.degrees.users(); n > 0; {
		d := g.degrees.nth(n - 1)
		higher := int(g.degrees.above[d])
		bins = append(bins, Bin{Degree: d, Users: n - higher})
		n = higher
	}
	return bins
}

// An Eviction is an edge that left the window.
type Eviction struct {
	Actor, Target string
	Paid          Time // the edge's time
	Clock         Time // the clock that evicted it
}

// An Ignored is a valid payment that was left out of the graph.
type Ignored struct {
	Payment
	Outcome Outcome
	Clock   Time
}

// A Snapshot describes a graph at one moment.
type Snapshot struct {
	Stats
	Histogram []Bin

	// The rest is kept only after [Graph.Watch].
	Second      Second     // the second that the clock is in, so far
	GrowthSince Time       // see [User.Growth]
	LastEvicted []Eviction // up to 100, newest first
	LastIgnored []Ignored  // up to 100, newest first
}

// Snapshot describes the graph as it is. It does not walk the graph.
func (g *Graph) Snapshot() Snapshot {
	s := Snapshot{Stats: g.Stats(), Histogram: g.Histogram()}
	w := g.watch
	if w == nil {
		return s
	}
	s.Second = w.secondSoFar(&g.users)
	s.GrowthSince = w.since[0]
	for e := range w.evictions.newestFirst {
		s.LastEvicted = append(s.LastEvicted, Eviction{
			Actor:  e.actor.String(),
			Target: e.target.String(),
			Paid:   e.time,
			Clock:  e.clock,
		})
	}
	for e := range w.ignored.newestFirst {
		payment := Payment{Time: e.time, Actor: e.actor.String(), Target: e.target.String(), Line: e.line}
		s.LastIgnored = append(s.LastIgnored, Ignored{Payment: payment, Outcome: e.outcome, Clock: e.clock})
	}
	return s
}
