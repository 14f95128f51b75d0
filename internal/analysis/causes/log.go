// Package causes keeps the log of the median's moves, each with its cause.
//
// A move is put down to what has changed since the median last stood still. All its spans of time are parts of the
// window, so an account that pays a crowd over a day is found as surely as one that takes a second.
package causes

import (
	"slices"

	"paygraph/engine"
	"paygraph/internal/query"
)

const (
	// Kept is how many moves a log has at least, once there were that many.
	Kept = 200

	leastSpan engine.Time = 10

	// A flicker that no user dominates may pause for so many spans, once it has turned.
	flickerSpans = 30
)

// spanOf returns the longest pause within one slide, and how far back the crowd's part in a cause is counted.
func spanOf(lifetime engine.Time) engine.Time { return max(leastSpan, lifetime/6) }

// A Log is a value: a copy is independent of the original, and costs the same however long the log is.
type Log struct {
	newest   *node
	length   int
	greatest []query.Move // of those before the newest; never changed in place

	median engine.Median // at the end of the last second
	since  engine.Time
	clock  engine.Time // of the last second that was noted

	totals    totals
	explained totals      // as they were when the newest move last grew
	grewAt    engine.Time // and the clock then
	marks     [10]mark    // over the last span, oldest first
	jump      jump
	suspects  suspects
}

// A mark is the totals before some second. The zero value is none.
type mark struct {
	clock engine.Time
	totals
	set bool
}

// A jump is the last move of the clock that emptied the window, unless a move has been put down to it.
type jump struct{ to, by engine.Time }

// A Second is what happened while the clock showed one time, with the leaders of its two changes.
type Second struct {
	*engine.Second
	Came, Expired [4]engine.Leader
}

// A node is a move in a list that is never changed, so that copies of a log can share it.
type node struct {
	query.Move
	older *node
}

// Add records a second that ended with the graph as in stats. A payment lasts for lifetime.
func (l *Log) Add(s *Second, stats *engine.Stats, lifetime engine.Time) {
	l.Note(s, lifetime)
	from, to, span := l.median, stats.Median, spanOf(lifetime)
	l.median = to
	if from != to || s.Low != s.High {
		l.since = s.Clock
	}
	moved, busy := from != to && from != 0, l.stillAtIt(lifetime)
	slides := moved && busy != nil && l.newest.Flips == 0 && (l.newest.To > l.newest.From) == (to > from)
	if busy != nil && !slides && !slices.ContainsFunc(l.culprits(stats.Users, span), func(c *suspect) bool { return c != busy }) {
		last := l.newest.Move
		last.Cause, last.CauseTo = combined(last.Cause, l.explain(l.unexplained(), busy)), s.Clock
		l.newest = &node{last, l.newest.older}
	}
	if !moved {
		return
	}
	culprits := l.culprits(stats.Users, span)
	if slides && len(culprits) == 0 {
		culprits = append(culprits, busy)
	}
	m := query.Move{First: s.Clock, At: s.Clock, From: from, To: to, Low: min(from, to), High: max(from, to), CauseFrom: s.Clock, CauseTo: s.Clock}
	for _, culprit := range culprits {
		m.CauseFrom = min(m.CauseFrom, culprit.from)
	}
	m.Cause = l.explain(later(l.unexplained(), l.spanStart(span)), culprits...)
	l.record(m, span)
}

// Note counts what a second has brought so far, and leaves the median for [Log.Add] to judge.
func (l *Log) Note(s *Second, lifetime engine.Time) {
	span, before := spanOf(lifetime), l.totals
	if last := &l.marks[len(l.marks)-1]; !last.set || s.Clock-last.clock >= span/engine.Time(len(l.marks)) {
		copy(l.marks[:], l.marks[1:])
		*last = mark{s.Clock, before, true}
		l.suspects.release(s.Clock, lifetime)
	}
	l.totals.add(s.Second)
	if gap := s.Clock - l.clock; before.edges() > 0 && gap >= max(lifetime, 2) {
		// Everyone's edges have expired, so no one is to blame for that, nor for anything before.
		l.jump, l.suspects, s.Expired = jump{s.Clock, gap}, suspects{}, [4]engine.Leader{}
	} else if s.Clock-l.jump.to >= span {
		l.jump = jump{}
	}
	l.clock = s.Clock
	l.suspects.note(s, before, l.totals, span)
}

// spanStart returns the totals as they were a span ago.
func (l *Log) spanStart(span engine.Time) mark {
	for _, m := range l.marks {
		if m.set && l.clock-m.clock < span {
			return m
		}
	}
	return mark{l.clock, l.totals, true}
}

// unexplained returns the totals before all that no move has been put down to.
func (l *Log) unexplained() mark { return mark{l.grewAt + 1, l.explained, true} }

// culprits returns those of [suspects.culprits], leaving out bystanders: a user who has done nothing since the last
// move, and one whose few edges are lost among those of the last span.
func (l *Log) culprits(users int, span engine.Time) []*suspect {
	lately := l.totals.edges() - l.spanStart(span).edges()
	return l.suspects.culprits(l.totals, users, func(s *suspect) bool {
		n, _ := s.change(l.totals)
		return max(s.came.last, s.expired.last) < l.grewAt || n < 5*leastToLead && 25*n < lately
	})
}

// causeSince returns what has happened since a mark, or since the first edge of a culprit if that is earlier.
func (l *Log) causeSince(from mark, culprits []*suspect) query.Cause {
	for _, s := range culprits {
		from = earlier(from, mark{s.from, s.before, true})
	}
	c := l.totals.since(from.totals)
	c.Took = l.clock + 1 - from.clock
	for _, s := range culprits {
		s.blame(&c)
	}
	c.Jump = l.jump.by
	return c
}

// explain is causeSince for a move. Nothing in its cause is a cause again.
func (l *Log) explain(from mark, culprits ...*suspect) query.Cause {
	c := l.causeSince(from, culprits)
	for _, s := range culprits {
		*s = suspect{}
	}
	l.explained, l.grewAt, l.jump = l.totals, l.clock, jump{}
	return c
}

// stillAtIt returns the user behind the newest move, if they have gone on the same way since, with a tenth of the edges at least.
func (l *Log) stillAtIt(lifetime engine.Time) *suspect {
	if l.newest == nil || l.clock-l.grewAt > spanOf(lifetime) || l.clock-l.newest.At >= lifetime || l.jump.by > 0 {
		return nil
	}
	c := &l.newest.Cause
	s := l.suspects.find(c.Who())
	if s == nil || s.gain() == 0 || (s.gain() > 0) != (c.Came.Leader.Name == s.name) {
		return nil
	}
	since := l.totals.since(l.explained)
	if n, _ := s.change(l.totals); s.gain() > 0 && 10*n < since.Came.Edges || s.gain() < 0 && 10*n < since.Expired.Edges {
		return nil
	}
	return s
}

// record adds a move to the log, or extends the newest one.
func (l *Log) record(m query.Move, span engine.Time) {
	if l.newest != nil {
		if joined, ok := join(l.newest.Move, m, l.newest.turned(span), span); ok {
			l.newest = &node{joined, l.newest.older}
			return
		}
	}
	l.greatest = l.Greatest()
	l.newest, l.length = &node{m, l.newest}, l.length+1
	if l.length == 2*Kept {
		l.setMoves(l.Moves()[:Kept])
	}
}

// setMoves replaces the moves with some that are newest first.
func (l *Log) setMoves(moves []query.Move) {
	l.newest, l.length = nil, len(moves)
	for _, m := range slices.Backward(moves) {
		l.newest = &node{m, l.newest}
	}
}

// turned reports whether the move is flicker, or took back the one before it. Until then a slow way
// back is no flicker: a rise that holds for a while and then falls is two moves, each with its cause.
func (n *node) turned(span engine.Time) bool {
	return n.Flips > 0 || n.older != nil && n.older.Low == n.Low && n.older.High == n.High && n.First-n.older.At <= flickerSpans*span
}

// join returns the one move that m and next make, if they do.
func join(m, next query.Move, turned bool, span engine.Time) (query.Move, bool) {
	pause, who := next.At-m.At, m.Cause.Who()
	soon := pause <= span || turned && who == "" && pause <= flickerSpans*span
	sameWay := m.Flips == 0 && (m.To > m.From) == (next.To > next.From)
	switch {
	case next.Cause.Jump > 0 && m.Cause.Jump == 0, next.Cause.Who() != who && (next.Cause.Who() != "" || !sameWay):
		return m, false
	case sameWay && pause <= span:
		m.Cause = combined(m.Cause, next.Cause)
	case flickersTo(m, next.To) && (m.Cause.Jump == 0 || next.Cause.Jump > 0) && soon:
		m.From, m.Cause, m.CauseFrom = next.From, next.Cause, next.CauseFrom
		m.Flips++
	default:
		return m, false
	}
	m.CauseTo = next.CauseTo
	m.At, m.To, m.Low, m.High = next.At, next.To, min(m.Low, next.To), max(m.High, next.To)
	return m, true
}

// flickersTo reports whether a median is one that m has been between. A step part of the way back from a large move is news.
func flickersTo(m query.Move, median engine.Median) bool {
	const oneDegree = 2
	return median == m.Low || median == m.High || m.High-m.Low <= oneDegree && m.Low < median && median < m.High
}

// Moves returns the log, newest first.
func (l *Log) Moves() []query.Move {
	moves := make([]query.Move, 0, l.length)
	for n := l.newest; n != nil; n = n.older {
		moves = append(moves, n.Move)
	}
	return moves
}

// Greatest returns the greatest moves of the whole run, in the order of [query.Greater].
func (l *Log) Greatest() []query.Move {
	const most = 10
	if l.newest == nil {
		return l.greatest
	}
	place, _ := slices.BinarySearchFunc(l.greatest, l.newest.Move, query.Greater)
	if place == most {
		return l.greatest
	}
	return slices.Insert(slices.Clone(l.greatest[:min(len(l.greatest), most-1)]), place, l.newest.Move)
}

// Since returns the second in which the median last changed.
func (l *Log) Since() engine.Time { return l.since }

// Lately returns what has happened in the last span, and who dominates a graph that now has so many users.
func (l *Log) Lately(users int, lifetime engine.Time) query.Cause {
	c := l.causeSince(l.spanStart(spanOf(lifetime)), l.culprits(users, spanOf(lifetime)))
	// A user whom a move was put down to is a suspect no more, and has been at it lately all the same.
	if l.newest != nil && l.clock-l.grewAt <= spanOf(lifetime) && c.Who() == "" && l.newest.Cause.Who() != "" {
		return combined(l.newest.Cause, l.causeSince(l.unexplained(), nil))
	}
	return c
}

// Gained returns the edges that have lately come to a user, as far as the log has counted them.
func (l *Log) Gained(name string) engine.Leader {
	gained := engine.Leader{Name: name}
	if s := l.suspects.find(name); s != nil {
		gained.Edges, gained.Paid = s.came.edges, s.came.paid
	}
	if l.newest != nil && l.newest.Cause.Came.Leader.Name == name {
		return merged(engine.Change{Leader: gained}, l.newest.Cause.Came).Leader
	}
	return gained
}
