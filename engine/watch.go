package engine

// A Second is what happened while the clock showed one time.
type Second struct {
	Clock     Time
	Next      Time // where the clock went from here; zero while it has not
	Payments  int  // the ignored ones too
	Low, High Median
	Expired   Change // as the clock came to this second
	Came      Change // with its payments
}

// A Change counts the users and edges that entered the graph, or those that left it.
type Change struct {
	Users, Edges int
	Leader       Leader // zero if there was no edge
}

// A Leader is the user who had most of the edges in a [Change].
type Leader struct {
	Name  string
	Edges int
	Paid  int // of those, the ones in which this user was the actor
}

// Watch makes the graph keep the detail that explains its figures: the rest of a
// [Snapshot], and the growth of its users. It costs time, so it is off until asked for.
//
// If onSecond is not nil it is called whenever the clock is about to move, with
// the graph still as that second left it. It may read the graph, but not add to it.
//
// A graph has one watcher. A second call replaces the first onSecond, and starts the
// detail again from that moment. To tell several listeners, call them from one function.
func (g *Graph) Watch(onSecond func(Second)) {
	w := &watch{onSecond: onSecond, growth: growth{period: growthPeriod(g.lifetime)}}
	median := g.Stats().Median
	w.second = Second{Clock: g.clock, Low: median, High: median}
	w.rebase(g.users.degree, g.clock, false)
	g.watch = w
}

// Leaders returns the users who had most of the edges that came in the current second, and of those that
// expired as it began: up to four of each, with the leader of the [Change] first. It leaves out any other user who
// had under a thirtieth of them. It needs [Graph.Watch], and may be called by its onSecond.
func (g *Graph) Leaders() (came, expired [4]Leader) {
	if g.watch == nil {
		return came, expired
	}
	return g.watch.cameSoFar(&g.users), g.watch.expired
}

type leaders = [4]Leader

type watch struct {
	onSecond func(Second)
	recent
	growth
	changed []pair         // the edges of the Change being counted
	paid    [ringSize]Time // the times of its last few, when they are evictions
	tally   tally

	came   leaders // of the first cameOf edges in changed
	cameOf int
}

// recent is the part of a watch that does not depend on ids.
type recent struct {
	second    Second
	expired   leaders // of second
	evictions ring
	ignored   ring
}

type pair struct{ actor, target userID }

// linking is told of a new edge before the degrees change.
func (w *watch) linking(u *users, actor, target userID) {
	for _, id := range [...]userID{actor, target} {
		if u.degree[id] == 0 {
			w.second.Came.Users++
			w.entered(id)
		}
	}
	w.changed = append(w.changed, pair{actor, target})
}

func (w *watch) applied(p *entry, long []byte, r Result, clock Time) {
	s := &w.second
	s.Payments++
	if s.Low == 0 {
		s.Low = r.Median
	}
	s.Low, s.High = min(s.Low, r.Median), max(s.High, r.Median)
	if r.Outcome.Ignored() {
		e := w.ignored.push()
		e.actor, e.target = p.names(long)
		e.time, e.clock, e.line, e.outcome = p.time, clock, p.line, r.Outcome
	}
}

func (w *watch) secondSoFar(u *users) Second {
	s := w.second
	s.Came.Edges, s.Came.Leader = len(w.changed), w.cameSoFar(u)[0]
	return s
}

func (w *watch) cameSoFar(u *users) leaders {
	if w.cameOf != len(w.changed) {
		w.came, w.cameOf = w.tally.leaders(u, w.changed), len(w.changed)
	}
	return w.came
}

func (w *watch) closeSecond(u *users, next Time) {
	if w.onSecond != nil {
		s := w.secondSoFar(u)
		s.Next = next
		w.onSecond(s)
	}
	w.second = Second{Clock: next}
	w.changed = w.changed[:0]
	w.came, w.cameOf = leaders{}, 0
}

// evicted is told of an evicted edge after the degrees have changed.
func (w *watch) evicted(u *users, e edge, paid Time) {
	for _, id := range [...]userID{e.actor, e.target} {
		if u.degree[id] == 0 {
			w.second.Expired.Users++
		}
	}
	w.changed = append(w.changed, pair{e.actor, e.target})
	w.paid[(len(w.changed)-1)%ringSize] = paid
}

// openSecond follows the evictions, while the users who left still have their names.
func (w *watch) openSecond(u *users, from, to Time) {
	w.second.Clock = to
	w.expired = w.tally.leaders(u, w.changed)
	w.second.Expired.Edges, w.second.Expired.Leader = len(w.changed), w.expired[0]
	for i := max(0, len(w.changed)-ringSize); i < len(w.changed); i++ {
		e := w.evictions.push()
		e.actor, e.target = u.name(w.changed[i].actor), u.name(w.changed[i].target)
		e.time, e.clock = w.paid[i%ringSize], to
	}
	w.changed = w.changed[:0]
	w.advance(u.degree, from, to)
}

// renumbered follows a compaction. oldIDs has each user's old id, by the new one.
func (w *watch) renumbered(oldIDs []userID) {
	w.changed, w.tally = nil, nil
	w.renumber(oldIDs)
}

const ringSize = 100

// A ring keeps the last evictions, or the last ignored payments.
type ring struct {
	events [ringSize]event
	pushed int64
}

type event struct {
	actor, target name
	time, clock   Time
	line          int64
	outcome       Outcome
}

// push returns the slot of a new event, for the caller to fill.
func (r *ring) push() *event {
	r.pushed++
	return &r.events[(r.pushed-1)%ringSize]
}

func (r *ring) newestFirst(yield func(*event) bool) {
	for i := r.pushed - 1; i >= max(0, r.pushed-ringSize); i-- {
		if !yield(&r.events[i%ringSize]) {
			return
		}
	}
}
