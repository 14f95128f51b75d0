package causes

import (
	"slices"

	"paygraph/internal/batch"
	"paygraph/internal/state"
)

// version1 is a log as version 1 of the section has it.
type version1 struct {
	storedLog
	Now       version1Totals `json:"totals"`
	Explained version1Totals `json:"explained"` // the totals when a cause last ended
	GrewAt    int64          `json:"grew_at"`   // and the clock then
	JumpBy    int64          `json:"jump_by"`

	Marks []struct {
		Clock  int64          `json:"clock"`
		Before version1Totals `json:"totals"`
	} `json:"marks"`

	Suspects []struct {
		storedUser
		Before version1Totals `json:"before"` // their first edge
	} `json:"suspects"`
}

// version1Totals count the edges and the users that came since the first payment, and then those that expired.
type version1Totals [4]int

func (l *Log) parseVersion1(saved []byte) (*storedLog, error) {
	old, err := state.ParseJSON[version1](saved)
	if err != nil {
		return nil, err
	}
	if old.Start == nil {
		old.Start = new(int64(batch.NoTime))
	}
	old.Greatest = slices.DeleteFunc(old.Greatest, func(m storedMove) bool {
		return m.First < *old.Start+int64(l.lifetime)
	})
	oldest := old.Clock - 2*int64(l.period()) + 1
	old.Unexplained[1] = old.tallySince(max(oldest, old.GrewAt+1))
	old.Recent[1] = old.tallySince(oldest)
	return &old.storedLog, nil
}

// tallySince returns the edges from a second on, as far back as they are known.
func (old *version1) tallySince(oldest int64) storedTally {
	t, before := storedTally{From: old.Clock + 1}, old.Now
	countFrom := func(clock int64, totals version1Totals) {
		if clock >= oldest && clock < t.From {
			t.From, before = clock, totals
		}
	}
	countFrom(old.GrewAt+1, old.Explained)
	for _, mark := range old.Marks {
		countFrom(mark.Clock, mark.Before)
	}
	for _, s := range old.Suspects {
		countFrom(s.First, s.Before)
	}
	for _, s := range old.Suspects {
		if s.First >= t.From {
			s.Weight = s.Came[0] + s.Expired[0]
			t.Users = append(t.Users, s.storedUser)
		}
	}
	t.Totals = storedCause{
		Came:    storedChange{Edges: old.Now[0] - before[0], Users: old.Now[1] - before[1]},
		Expired: storedChange{Edges: old.Now[2] - before[2], Users: old.Now[3] - before[3]},
		Jump:    old.JumpBy,
	}
	return t
}
