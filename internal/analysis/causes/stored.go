package causes

import (
	"paygraph/engine"
	"paygraph/internal/query"
	"paygraph/internal/state"
)

// Label implements [state.Section]. Version 1 counted the unexplained edges in another way.
func (*Log) Label() state.Label { return state.Label{Name: "causes", Version: 2} }

// A storedLog is a log as a state holds it.
// Times are Unix seconds, medians are in halves, and names are bytes because they need not be UTF-8.
type storedLog struct {
	Moves     []storedMove `json:"moves"` // newest first
	Greatest  []storedMove `json:"greatest,omitempty"`
	Median    uint32       `json:"median"`
	Since     int64        `json:"since"`
	Clock     int64        `json:"clock"`
	Start     *int64       `json:"start"` // null in version 1, if the run kept no chart
	BeganLate bool         `json:"began_late,omitempty"`

	// Each has the older tally, and the newer.
	Unexplained [2]storedTally `json:"unexplained"`
	Recent      [2]storedTally `json:"recent"`
}

type storedMove struct {
	First     int64     `json:"first"`
	At        int64     `json:"at"`
	Medians   [4]uint32 `json:"medians"` // from, to, lowest, highest
	Flips     int       `json:"flips,omitempty"`
	CauseFrom int64     `json:"cause_from"`
	CauseTo   int64     `json:"cause_to"`
	storedCause
}

type storedCause struct {
	Came    storedChange `json:"came"`
	Expired storedChange `json:"expired"`
	Jump    int64        `json:"jump,omitempty"`
	Took    int64        `json:"took"`
}

type storedChange struct {
	Users       int    `json:"users"`
	Edges       int    `json:"edges"`
	Leader      []byte `json:"leader,omitempty"`
	LeaderEdges int    `json:"leader_edges,omitempty"`
	LeaderPaid  int    `json:"leader_paid,omitempty"`
}

type storedTally struct {
	From   int64        `json:"from"`
	Totals storedCause  `json:"totals"`
	Users  []storedUser `json:"users,omitempty"`
}

type storedUser struct {
	Name    []byte `json:"name"`
	Came    [2]int `json:"came"` // edges, and those of them that the user paid
	Expired [2]int `json:"expired"`
	First   int64  `json:"from"`
	Weight  int    `json:"weight"`
}

// Save implements [state.Section].
func (l *Log) Save() (state.Encode, error) {
	saved := *l
	return func() []byte { return state.JSON(saved.stored())() }, nil
}

func (l *Log) stored() storedLog {
	return storedLog{
		Moves:       storeMoves(l.moves.newestFirst()),
		Greatest:    storeMoves(l.moves.greatest),
		Median:      uint32(l.median),
		Since:       int64(l.since),
		Clock:       int64(l.clock),
		Start:       new(int64(l.start)),
		BeganLate:   l.beganLate,
		Unexplained: [2]storedTally{l.unexplained.older.stored(), l.unexplained.newer.stored()},
		Recent:      [2]storedTally{l.recent.older.stored(), l.recent.newer.stored()},
	}
}

// Restore implements [state.Section].
func (l *Log) Restore(version int, saved []byte) error {
	parse := state.ParseJSON[storedLog]
	if version == 1 {
		parse = l.parseVersion1
	}
	stored, err := parse(saved)
	if err != nil {
		return err
	}
	if stored.Start == nil {
		return state.ErrDamaged
	}
	*l = Log{
		lifetime:    l.lifetime,
		moves:       moves{greatest: restoreMoves(stored.Greatest)},
		unexplained: tallies{older: stored.Unexplained[0].restored(), newer: stored.Unexplained[1].restored()},
		recent:      tallies{older: stored.Recent[0].restored(), newer: stored.Recent[1].restored()},
		median:      engine.Median(stored.Median),
		since:       engine.Time(stored.Since),
		clock:       engine.Time(stored.Clock),
		start:       engine.Time(*stored.Start),
		beganLate:   stored.BeganLate,
	}
	l.moves.set(restoreMoves(stored.Moves))
	return nil
}

func storeMoves(moves []query.Move) (stored []storedMove) {
	for _, m := range moves {
		stored = append(stored, storedMove{
			First:       int64(m.First),
			At:          int64(m.At),
			Medians:     [4]uint32{uint32(m.From), uint32(m.To), uint32(m.Low), uint32(m.High)},
			Flips:       m.Flips,
			CauseFrom:   int64(m.CauseFrom),
			CauseTo:     int64(m.CauseTo),
			storedCause: storeCause(m.Cause),
		})
	}
	return stored
}

func restoreMoves(stored []storedMove) (moves []query.Move) {
	for _, m := range stored {
		moves = append(moves, query.Move{
			First:     engine.Time(m.First),
			At:        engine.Time(m.At),
			From:      engine.Median(m.Medians[0]),
			To:        engine.Median(m.Medians[1]),
			Low:       engine.Median(m.Medians[2]),
			High:      engine.Median(m.Medians[3]),
			Flips:     m.Flips,
			Cause:     m.restored(),
			CauseFrom: engine.Time(m.CauseFrom),
			CauseTo:   engine.Time(m.CauseTo),
		})
	}
	return moves
}

func storeCause(c query.Cause) storedCause {
	change := func(c engine.Change) storedChange {
		l := c.Leader
		return storedChange{
			Users:       c.Users,
			Edges:       c.Edges,
			Leader:      []byte(l.Name),
			LeaderEdges: l.Edges,
			LeaderPaid:  l.Paid,
		}
	}
	return storedCause{Came: change(c.Came), Expired: change(c.Expired), Jump: int64(c.Jump), Took: int64(c.Took)}
}

func (c storedCause) restored() query.Cause {
	change := func(c storedChange) engine.Change {
		leader := engine.Leader{Name: string(c.Leader), Edges: c.LeaderEdges, Paid: c.LeaderPaid}
		return engine.Change{Users: c.Users, Edges: c.Edges, Leader: leader}
	}
	return query.Cause{
		Came:    change(c.Came),
		Expired: change(c.Expired),
		Jump:    engine.Time(c.Jump),
		Took:    engine.Time(c.Took),
	}
}

func (t *tally) stored() storedTally {
	stored := storedTally{From: int64(t.from), Totals: storeCause(t.totals)}
	for _, u := range t.users {
		if u.name == "" {
			break
		}
		stored.Users = append(stored.Users, storedUser{
			Name:    []byte(u.name),
			Came:    [2]int{u.came.edges, u.came.paid},
			Expired: [2]int{u.expired.edges, u.expired.paid},
			First:   int64(u.first),
			Weight:  u.weight,
		})
	}
	return stored
}

func (s *storedTally) restored() tally {
	t := tally{from: engine.Time(s.From), totals: s.Totals.restored()}
	for i, u := range s.Users[:min(len(s.Users), len(t.users))] {
		t.users[i] = userEdges{
			name:    string(u.Name),
			came:    side{edges: u.Came[0], paid: u.Came[1]},
			expired: side{edges: u.Expired[0], paid: u.Expired[1]},
			first:   engine.Time(u.First),
			weight:  u.Weight,
		}
	}
	return t
}
