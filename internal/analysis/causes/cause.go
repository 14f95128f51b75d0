package causes

import (
	"paygraph/engine"
	"paygraph/internal/query"
)

// A leader is a user whom a cause names. The zero value is no one.
type leader struct {
	name string
	rose bool // true if their degree rose, and false if it fell
}

func leaderOf(c query.Cause) leader {
	if name := c.Who(); name != "" {
		return leader{name: name, rose: name == c.Came.Leader.Name}
	}
	return leader{}
}

// standsOut reports whether a change of one user's degree is enough to name them. It must be a third of all the edges
// that went the same way, and at least 4; 1 will do if the newest move names that user. Or it must be at least 20, and
// a tenth of the number of users.
func standsOut(change, all, users int, isContinuing bool) bool {
	const few, many = 4, 20
	isAThird := 3*change >= all && (change >= few || change > 0 && isContinuing)
	return isAThird || change >= many && 10*change >= users
}

// cause returns what the tallies have counted up to a clock, in a graph that now has so many users.
// It also returns the first second of the users whom the cause names, or the clock if it names none.
func (t *tallies) cause(clock engine.Time, users int, continuing leader) (c query.Cause, first engine.Time) {
	c = combined(t.older.totals, t.newer.totals)
	c.Took = clock + 1 - t.from()
	first = clock

	var rose, fell userEdges
	for u := range t.users {
		if u.gain() > rose.gain() {
			rose = u
		}
		if u.gain() < fell.gain() {
			fell = u
		}
	}
	if standsOut(rose.gain(), c.Came.Edges, users, continuing == leader{rose.name, true}) {
		c.Came.Leader = rose.came.of(rose.name)
		first = min(first, rose.first)
	}
	if standsOut(-fell.gain(), c.Expired.Edges, users, continuing == leader{fell.name, false}) {
		c.Expired.Leader = fell.expired.of(fell.name)
		first = min(first, fell.first)
	}
	return c, first
}

// combined returns the one cause of two that follow each other.
func combined(c, next query.Cause) query.Cause {
	return query.Cause{
		Came:    combinedChange(c.Came, next.Came),
		Expired: combinedChange(c.Expired, next.Expired),
		Jump:    max(c.Jump, next.Jump),
		Took:    c.Took + next.Took,
	}
}

func combinedChange(a, b engine.Change) engine.Change {
	return engine.Change{Users: a.Users + b.Users, Edges: a.Edges + b.Edges, Leader: strongerLeader(a.Leader, b.Leader)}
}

// strongerLeader returns the one with more edges, or their sum if they are the same user.
func strongerLeader(a, b engine.Leader) engine.Leader {
	switch {
	case a.Name == b.Name:
		return engine.Leader{Name: a.Name, Edges: a.Edges + b.Edges, Paid: a.Paid + b.Paid}
	case b.Edges > a.Edges:
		return b
	}
	return a
}
