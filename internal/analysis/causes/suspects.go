package causes

import (
	"paygraph/engine"
	"paygraph/internal/query"
)

// suspects are the users who have had the greatest share of the edges lately. To move a median takes a tenth of the edges or so, and a user
// with such a share keeps a place from their first edge on, whether the rest come in the same second or over days.
type suspects [32]suspect

// A suspect is a user, and their edges since they got their place. A free place has no name.
type suspect struct {
	name          string
	came, expired side
	before        totals      // their first edge
	from          engine.Time // its second

	// A user is let go when half a window has hardly changed their degree, like a merchant's on any day.
	checkedAt engine.Time
	checked   [2]int // came and expired, as they were then
}

// A side is the edges of a user that came, or those that expired.
type side struct {
	edges, paid int
	last        engine.Time // the second of the last
}

// gain returns how far the user's degree has risen.
func (s *suspect) gain() int { return s.came.edges - s.expired.edges }

// share returns the user's edges, and all edges, since their first.
func (s *suspect) share(now totals) (theirs, all int) {
	return s.came.edges + s.expired.edges, now.edges() - s.before.edges()
}

// note counts the edges of a second's leaders. The totals are those before and after that second.
func (all *suspects) note(s *Second, before, now totals, span engine.Time) {
	for i, leaders := range [...]*[4]engine.Leader{&s.Came, &s.Expired} {
		for _, leader := range leaders {
			if leader.Edges == 0 {
				break
			}
			found := all.place(query.ShortName(leader.Name), s.Clock, before, now)
			sides := [...]*side{&found.came, &found.expired}
			// Edges that come and go at once cancel out. Those that expire long after the last came are another story.
			if other := sides[1-i]; other.edges > 0 && s.Clock-other.last > span {
				*found = suspect{name: found.name, before: before, from: s.Clock, checkedAt: s.Clock}
			}
			*sides[i] = side{sides[i].edges + leader.Edges, sides[i].paid + leader.Paid, s.Clock}
		}
	}
}

// place returns the suspect with a name. A new one takes a free place, or that of the smallest share.
func (all *suspects) place(name string, clock engine.Time, before, now totals) *suspect {
	if found := all.find(name); found != nil {
		return found
	}
	least, leastTheirs, leastAll := &all[0], 2, 1
	for i := range all {
		theirs, of := all[i].share(now)
		if all[i].name == "" {
			least = &all[i]
			break
		}
		if theirs*leastAll < leastTheirs*of {
			least, leastTheirs, leastAll = &all[i], theirs, of
		}
	}
	*least = suspect{name: name, before: before, from: clock, checkedAt: clock}
	return least
}

func (all *suspects) find(name string) *suspect {
	for i := range all {
		if all[i].name == name && name != "" {
			return &all[i]
		}
	}
	return nil
}

// release lets go of the users whose degree has stood still for half a window.
func (all *suspects) release(clock, lifetime engine.Time) {
	for i := range all {
		s := &all[i]
		if s.name == "" || 2*(clock-s.checkedAt) < max(lifetime, 2*leastSpan) {
			continue
		}
		came, expired := s.came.edges-s.checked[0], s.expired.edges-s.checked[1]
		if 3*max(came-expired, expired-came) <= came+expired {
			*s = suspect{}
		} else {
			s.checkedAt, s.checked = clock, [2]int{s.came.edges, s.expired.edges}
		}
	}
}

// dominates reports whether the user's degree has changed by a third of the edges that came since their first, or of
// those that expired. One edge for every tenth user in the graph is enough too.
func (s *suspect) dominates(now totals, users int) bool {
	n, all := s.change(now)
	return n >= leastToLead && (3*n >= all || 10*n >= users && n >= 5*leastToLead)
}

// change returns by how much the user's degree has changed, and all the edges that went the same way meanwhile.
func (s *suspect) change(now totals) (theirs, all int) {
	if s.gain() > 0 {
		return s.gain(), now.cameEdges - s.before.cameEdges
	}
	return -s.gain(), now.expiredEdges - s.before.expiredEdges
}

// blame makes the user the leader of one side of a cause.
func (s *suspect) blame(c *query.Cause) {
	if s.gain() > 0 {
		c.Came.Leader = engine.Leader{Name: s.name, Edges: s.came.edges, Paid: s.came.paid}
	} else {
		c.Expired.Leader = engine.Leader{Name: s.name, Edges: s.expired.edges, Paid: s.expired.paid}
	}
}

// culprits returns the user who dominates the edges that came, and the one who dominates those that expired, if there are any.
func (all *suspects) culprits(now totals, users int, isBystander func(*suspect) bool) (found []*suspect) {
	var rose, fell *suspect
	for i := range all {
		switch s := &all[i]; {
		case s.name == "" || !s.dominates(now, users) || isBystander(s):
		case s.gain() > 0 && (rose == nil || s.gain() > rose.gain()):
			rose = s
		case s.gain() < 0 && (fell == nil || s.gain() < fell.gain()):
			fell = s
		}
	}
	for _, s := range [...]*suspect{rose, fell} {
		if s != nil {
			found = append(found, s)
		}
	}
	return found
}
