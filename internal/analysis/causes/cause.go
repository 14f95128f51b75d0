package causes

import (
	"paygraph/engine"
	"paygraph/internal/query"
)

// leastToLead is the fewest edges for which a user is named.
const leastToLead = 4

// totals count the edges and users that came and expired since the first payment.
type totals struct{ cameEdges, cameUsers, expiredEdges, expiredUsers int }

func (t *totals) add(s *engine.Second) {
	*t = totals{t.cameEdges + s.Came.Edges, t.cameUsers + s.Came.Users, t.expiredEdges + s.Expired.Edges, t.expiredUsers + s.Expired.Users}
}

func (t totals) edges() int { return t.cameEdges + t.expiredEdges }

// since returns what has happened after some earlier totals, as a cause that names no one.
func (t totals) since(earlier totals) query.Cause {
	return query.Cause{
		Came:    engine.Change{Edges: t.cameEdges - earlier.cameEdges, Users: t.cameUsers - earlier.cameUsers},
		Expired: engine.Change{Edges: t.expiredEdges - earlier.expiredEdges, Users: t.expiredUsers - earlier.expiredUsers},
	}
}

func earlier(a, b mark) mark {
	if a.edges() < b.edges() {
		return a
	}
	return b
}

func later(a, b mark) mark {
	if a.edges() > b.edges() {
		return a
	}
	return b
}

// combined returns the one cause of two moves that follow each other.
func combined(c, next query.Cause) query.Cause {
	return query.Cause{Came: merged(c.Came, next.Came), Expired: merged(c.Expired, next.Expired), Jump: max(c.Jump, next.Jump), Took: c.Took + next.Took}
}

func merged(a, b engine.Change) engine.Change {
	leader := a.Leader
	if b.Leader.Name == leader.Name {
		leader.Edges, leader.Paid = leader.Edges+b.Leader.Edges, leader.Paid+b.Leader.Paid
	} else if b.Leader.Edges > leader.Edges {
		leader = b.Leader
	}
	return engine.Change{Users: a.Users + b.Users, Edges: a.Edges + b.Edges, Leader: leader}
}
