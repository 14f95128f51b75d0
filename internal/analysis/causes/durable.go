package causes

import (
	"paygraph/engine"
	"paygraph/internal/query"
	"paygraph/internal/state"
)

// Saved returns the log as a state holds it, with so many of its newest moves.
func (l *Log) Saved(moves int) *state.Causes {
	saved := &state.Causes{
		Median: uint32(l.median), Since: int64(l.since), Clock: int64(l.clock), GrewAt: int64(l.grewAt),
		Totals: l.totals.saved(), Explained: l.explained.saved(), JumpTo: int64(l.jump.to), JumpBy: int64(l.jump.by),
	}
	for n := l.newest; n != nil && len(saved.Moves) < moves; n = n.older {
		saved.Moves = append(saved.Moves, savedMove(n.Move))
	}
	for _, m := range l.greatest {
		saved.Greatest = append(saved.Greatest, savedMove(m))
	}
	for _, m := range l.marks {
		if m.set {
			saved.Marks = append(saved.Marks, state.Mark{Clock: int64(m.clock), Totals: m.saved()})
		}
	}
	for _, s := range l.suspects {
		if s.name != "" {
			saved.Suspects = append(saved.Suspects, state.Suspect{
				Name: []byte(s.name), Came: s.came.saved(), Expired: s.expired.saved(),
				Before: s.before.saved(), From: int64(s.from), CheckedAt: int64(s.checkedAt), Checked: s.checked,
			})
		}
	}
	return saved
}

// Restored returns the log that [Log.Saved] has saved.
func Restored(saved *state.Causes) Log {
	l := Log{
		median: engine.Median(saved.Median), since: engine.Time(saved.Since), clock: engine.Time(saved.Clock), grewAt: engine.Time(saved.GrewAt),
		totals: restoredTotals(saved.Totals), explained: restoredTotals(saved.Explained), jump: jump{engine.Time(saved.JumpTo), engine.Time(saved.JumpBy)},
	}
	var moves []query.Move
	for _, m := range saved.Moves {
		moves = append(moves, restoredMove(m))
	}
	l.setMoves(moves)
	for _, m := range saved.Greatest {
		l.greatest = append(l.greatest, restoredMove(m))
	}
	for _, m := range saved.Marks {
		copy(l.marks[:], l.marks[1:])
		l.marks[len(l.marks)-1] = mark{engine.Time(m.Clock), restoredTotals(m.Totals), true}
	}
	for i, s := range saved.Suspects[:min(len(saved.Suspects), len(l.suspects))] {
		l.suspects[i] = suspect{
			string(s.Name), restoredSide(s.Came), restoredSide(s.Expired), restoredTotals(s.Before), engine.Time(s.From), engine.Time(s.CheckedAt), s.Checked,
		}
	}
	return l
}

func (s side) saved() [3]int64 { return [3]int64{int64(s.edges), int64(s.paid), int64(s.last)} }

func restoredSide(s [3]int64) side { return side{int(s[0]), int(s[1]), engine.Time(s[2])} }

func (t totals) saved() state.Totals {
	return state.Totals{t.cameEdges, t.cameUsers, t.expiredEdges, t.expiredUsers}
}

func restoredTotals(t state.Totals) totals { return totals{t[0], t[1], t[2], t[3]} }

// savedMove returns a move as a state holds it.
func savedMove(m query.Move) state.Move {
	change := func(c engine.Change) state.Change {
		return state.Change{Users: c.Users, Edges: c.Edges, Leader: []byte(c.Leader.Name), LeaderEdges: c.Leader.Edges, LeaderPaid: c.Leader.Paid}
	}
	return state.Move{
		First: int64(m.First), At: int64(m.At), Medians: [4]uint32{uint32(m.From), uint32(m.To), uint32(m.Low), uint32(m.High)}, Flips: m.Flips,
		Came: change(m.Cause.Came), Expired: change(m.Cause.Expired), Jump: int64(m.Cause.Jump), Took: int64(m.Cause.Took),
		CauseFrom: int64(m.CauseFrom), CauseTo: int64(m.CauseTo),
	}
}

// restoredMove is the reverse of savedMove.
func restoredMove(m state.Move) query.Move {
	change := func(c state.Change) engine.Change {
		return engine.Change{Users: c.Users, Edges: c.Edges, Leader: engine.Leader{Name: string(c.Leader), Edges: c.LeaderEdges, Paid: c.LeaderPaid}}
	}
	return query.Move{
		First: engine.Time(m.First), At: engine.Time(m.At), Flips: m.Flips, CauseFrom: engine.Time(m.CauseFrom), CauseTo: engine.Time(m.CauseTo),
		From: engine.Median(m.Medians[0]), To: engine.Median(m.Medians[1]), Low: engine.Median(m.Medians[2]), High: engine.Median(m.Medians[3]),
		Cause: query.Cause{Came: change(m.Came), Expired: change(m.Expired), Jump: engine.Time(m.Jump), Took: engine.Time(m.Took)},
	}
}
