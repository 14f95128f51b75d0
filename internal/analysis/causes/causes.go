// Package causes keeps the log of the median's moves, each with its cause.
//
// A move's cause is the edges that came and expired since the move before, going back half a window at most. It names
// the user whose degree rose most in that time, and the one whose degree fell most, if they stand out. For half a
// window after the move, whenever the named user stands out again, those edges are added to its cause.
package causes

import (
	"paygraph/engine"
	"paygraph/internal/analysis"
	"paygraph/internal/batch"
	"paygraph/internal/query"
)

// A Log implements [analysis.Analysis] and [analysis.Watcher]. It is a value: a copy is independent of the original.
type Log struct {
	lifetime engine.Time // of a payment in the window

	moves       moves
	unexplained tallies // since the last cause ended
	recent      tallies // whatever the median did, for alerts

	median engine.Median // at the end of the last second; zero before the first
	since  engine.Time   // when it last changed
	clock  engine.Time   // of the last second

	start     engine.Time // the first second of the run, or a window before that of a log that began late
	beganLate bool        // the run had payments before the log's first second
}

// New returns the empty log of a run under some rules.
func New(rules engine.Rules) *Log { return &Log{lifetime: rules.Lifetime()} }

// period returns a quarter of the window, which all spans of time here are multiples of.
func (l *Log) period() engine.Time { return max(1, l.lifetime/4) }

// filled returns when the first window was full. One in which nothing expires never is, and counts from the start.
func (l *Log) filled() engine.Time {
	forever := engine.Rules{Window: engine.Forever}
	if l.lifetime == forever.Lifetime() {
		return l.start
	}
	return l.start + l.lifetime
}

// EndSecond implements [analysis.Watcher].
func (l *Log) EndSecond(s *analysis.Second) {
	l.note(s)
	from, to := l.median, s.Figures.Median
	l.median = to
	if from != to || s.Low != s.High {
		l.since = s.Clock
	}
	switch {
	case from == 0:
	case from != to:
		l.addMove(from, to, s.Figures.Users)
	default:
		l.extendCause(s.Figures.Users)
	}
}

// note counts the edges of a second.
func (l *Log) note(s *analysis.Second) {
	var jump engine.Time
	switch gap := s.Clock - l.clock; {
	case l.median == 0:
		l.begin(s)
	case gap >= max(l.lifetime, 2):
		jump = gap
	case l.clock == l.start: // the edges of the first second set the median, and are the cause of no move
		l.unexplained.restart(s.Clock)
	}
	l.clock = s.Clock
	l.unexplained.add(s, jump, l.period())
	l.recent.add(s, jump, l.period())
}

func (l *Log) begin(first *analysis.Second) {
	l.start = first.Clock
	l.beganLate = first.Figures.Payments() > int64(first.Payments)
	if l.beganLate {
		l.start -= l.lifetime
	}
	l.unexplained.restart(first.Clock)
	l.recent.restart(first.Clock)
}

func (l *Log) addMove(from, to engine.Median, users int) {
	m := query.Move{First: l.clock, At: l.clock, From: from, To: to, Low: min(from, to), High: max(from, to)}
	var continuing leader
	if newest := l.moves.newest(); newest != nil && rose(newest) == rose(&m) {
		continuing = l.continuingLeader()
	}
	m.Cause, m.CauseFrom = l.unexplained.cause(l.clock, users, continuing)
	m.CauseTo = l.clock
	l.unexplained.restart(l.clock + 1)
	l.moves.add(m, l.period(), l.filled())
}

// extendCause adds the unexplained edges to the newest move, if its user stands out among them.
func (l *Log) extendCause(users int) {
	continuing := l.continuingLeader()
	if continuing.name == "" {
		return
	}
	more, _ := l.unexplained.cause(l.clock, users, continuing)
	if leaderOf(more) != continuing || more.Jump > 0 {
		return
	}
	m := *l.moves.newest()
	m.Cause = combined(m.Cause, more)
	m.CauseTo = l.clock
	l.unexplained.restart(l.clock + 1)
	l.moves.replaceNewest(m)
}

// continuingLeader returns the user whom the newest move names, while their edges may still be added to it.
func (l *Log) continuingLeader() leader {
	if m := l.moves.newest(); m != nil && l.clock-m.At <= 2*l.period() {
		return leaderOf(m.Cause)
	}
	return leader{}
}

// With returns the log as it would be if the second that the clock is in ended now.
func (l *Log) With(open *analysis.Second) *Log {
	with := *l
	if open.Figures.Users > 0 {
		with.EndSecond(open)
	}
	return &with
}

// Describe implements [analysis.Analysis].
func (l *Log) Describe(m *query.Moment, open *analysis.Second) {
	now := l.With(open)
	m.Since = now.since
	m.Moves = now.moves.newestFirst()
	m.Greatest = now.moves.greatestSince(now.filled())
	m.Resumed.HasLog = m.Resumed.Line > 0 && !now.beganLate
}

// Observe implements [analysis.Analysis]. The log goes by seconds alone.
func (*Log) Observe(batch.Rows, *engine.Stats) {}

// Count implements [analysis.Analysis]. The log has no figures.
func (*Log) Count(*query.Figures) {}

// Blank implements [analysis.Analysis].
func (l *Log) Blank() analysis.Analysis { return &Log{lifetime: l.lifetime} }

// Checkpoint implements [analysis.Analysis].
func (l *Log) Checkpoint() analysis.Analysis { return new(*l) }

// Seek implements [analysis.Analysis].
func (l *Log) Seek(checkpoint analysis.Analysis) {
	lifetime := l.lifetime
	*l = *checkpoint.(*Log)
	l.lifetime = lifetime
}

// Follow implements [analysis.Follower]. No payment has changed the median, so that is no move.
func (l *Log) Follow(graph *engine.Stats) {
	switch {
	case graph.Clock < l.clock: // moves must be in the order of time
		*l = Log{lifetime: l.lifetime}
	case l.median != 0 && l.median != graph.Median:
		l.median = graph.Median
		l.since = graph.Clock
	}
}
