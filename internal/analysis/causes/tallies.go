package causes

import (
	"paygraph/engine"
	"paygraph/internal/analysis"
	"paygraph/internal/query"
)

// tallies count the edges that have lately come and expired. Each of the two covers a period at most, and is dropped
// two periods after it began. So they reach back between a quarter and half of a window, in fixed memory.
type tallies struct{ older, newer tally }

// A tally counts the edges that came and expired from one second on. The zero value is none.
type tally struct {
	from   engine.Time
	totals query.Cause // it names no one
	users  [32]userEdges
}

// userEdges are those of one user in a tally. A free slot has no name.
type userEdges struct {
	name          string
	came, expired side
	first         engine.Time // the second of the first

	// weight decides who keeps a slot. A new user takes the lightest one and adds to its weight, as in the Space-Saving
	// algorithm. So a user with over a 32nd of the counts cannot lose theirs, however slowly the edges come.
	weight int
}

// A side is a user's edges that came, or those that expired, and in how many of them the user paid.
type side struct{ edges, paid int }

func (s *side) add(edges, paid int) {
	s.edges += edges
	s.paid += paid
}

func (s side) of(name string) engine.Leader {
	return engine.Leader{Name: name, Edges: s.edges, Paid: s.paid}
}

// gain returns how far the user's degree has risen.
func (u *userEdges) gain() int { return u.came.edges - u.expired.edges }

func (t *tally) isEmpty() bool { return t.totals.Came.Edges+t.totals.Expired.Edges == 0 }

// restart forgets all, and counts on from a second.
func (t *tallies) restart(from engine.Time) { *t = tallies{newer: tally{from: from}} }

// from returns the first second that is counted.
func (t *tallies) from() engine.Time {
	if t.older.isEmpty() {
		return t.newer.from
	}
	return t.older.from
}

// add counts a second. If the clock came to it by a jump that emptied the window, jump is how far, and else zero.
func (t *tallies) add(s *analysis.Second, jump, period engine.Time) {
	switch {
	case jump > 0:
		t.restart(s.Clock)
	case s.Clock-t.newer.from >= period:
		t.older = t.newer
		t.newer = tally{from: s.Clock}
	}
	if !t.older.isEmpty() && s.Clock-t.older.from >= 2*period {
		t.older = tally{}
	}

	second := query.Cause{
		Came:    engine.Change{Users: s.Came.Users, Edges: s.Came.Edges},
		Expired: engine.Change{Users: s.Expired.Users, Edges: s.Expired.Edges},
		Jump:    jump,
	}
	t.newer.totals = combined(t.newer.totals, second)
	for _, l := range s.CameLeaders {
		if l.Edges > 0 {
			t.newer.weigh(l, s.Clock).came.add(l.Edges, l.Paid)
		}
	}
	for _, l := range s.ExpiredLeaders {
		if l.Edges > 0 && jump == 0 { // a jump evicts everyone alike
			t.newer.weigh(l, s.Clock).expired.add(l.Edges, l.Paid)
		}
	}
}

// weigh adds to the weight of a second's leader, and returns their slot.
func (t *tally) weigh(l engine.Leader, clock engine.Time) *userEdges {
	name := query.ShortName(l.Name)
	u := t.find(name)
	if u == nil {
		u = t.lightest()
		*u = userEdges{name: name, first: clock, weight: u.weight}
	}
	u.weight += l.Edges
	return u
}

func (t *tally) find(name string) *userEdges {
	for i := range t.users {
		if t.users[i].name == name {
			return &t.users[i]
		}
	}
	return nil
}

func (t *tally) lightest() *userEdges {
	lightest := &t.users[0]
	for i := range t.users {
		if t.users[i].weight < lightest.weight {
			lightest = &t.users[i]
		}
	}
	return lightest
}

// user returns the edges of a user in both tallies.
func (t *tallies) user(name string) (sum userEdges) {
	sum.name = name
	for _, u := range [...]*userEdges{t.newer.find(name), t.older.find(name)} {
		if u != nil {
			sum.came.add(u.came.edges, u.came.paid)
			sum.expired.add(u.expired.edges, u.expired.paid)
			sum.first = u.first
		}
	}
	return sum
}

// users yields the edges of each user in both tallies. One who is in both comes twice.
func (t *tallies) users(yield func(userEdges) bool) {
	for _, one := range [...]*tally{&t.older, &t.newer} {
		for i := 0; i < len(one.users) && one.users[i].name != ""; i++ {
			if !yield(t.user(one.users[i].name)) {
				return
			}
		}
	}
}
