package trace

import (
	"cmp"
	"math"
	"slices"

	"paygraph/engine"
	"paygraph/internal/query"
)

// Limits say how far a search goes in each direction.
type Limits struct {
	Hops  int
	OfOne int // payments that lead on from one branch; the nearest in time are taken
	InAll int // payments; at the hop that exceeds this, the branches with the fewest go first
}

// Follow returns the two trees of a trace. Their payments have only their lines, times and names.
func (w *Window) Follow(limits Limits) (backward, forward query.Branch) {
	return w.search(limits, link.reversed), w.search(limits, func(l link) link { return l })
}

// A search grows one tree, a hop at a time.
//
// It is not enough to visit each account once. A longer chain may get there earlier, and can then go on with payments
// that the shorter one came too late for. So an account is a tip again whenever a hop reaches it earlier than
// any before.
type search struct {
	*Window
	turn    func(link) link // from the window's direction to that of the search, and back
	arrival []engine.Time   // by account: the earliest so far, or never
	ofOne   int
	left    int // payments that the tree may still take
}

const never engine.Time = math.MaxInt64

// A tip is a branch that the next hop goes on from, with the account's payments from since up to, and without, until.
// Any later ones are in the tree already.
type tip struct {
	account
	branch       *query.Branch
	since, until engine.Time
	links        []link
}

func (w *Window) search(limits Limits, turn func(link) link) query.Branch {
	s := search{Window: w, turn: turn, ofOne: limits.OfOne, left: limits.InAll}
	s.arrival = slices.Repeat([]engine.Time{never}, len(w.names))
	s.arrival[start] = -never
	root := query.Branch{Name: w.names[start]}
	tips := []*tip{{account: start, branch: &root, since: -never, until: never}}
	for hop := 0; hop < limits.Hops && len(tips) > 0; hop++ {
		s.findLinks(tips)
		s.cut(tips)
		tips = s.grow(tips)
	}
	return root
}

// findLinks gives each tip the payments that lead on from it, earliest first.
func (s *search) findLinks(tips []*tip) {
	byAccount := make([]*tip, len(s.names))
	for _, t := range tips {
		byAccount[t.account] = t
	}
	for _, l := range s.links {
		l = s.turn(l)
		t := byAccount[l.from]
		if t != nil && t.since <= l.time && l.time < t.until {
			t.links = append(t.links, l)
		}
	}
	for _, t := range tips {
		slices.SortFunc(t.links, byTime)
	}
}

func byTime(a, b link) int { return cmp.Or(cmp.Compare(a.time, b.time), cmp.Compare(a.line, b.line)) }

// cut leaves each tip as many links as the limits allow. Hubs come last, so that they crowd out no one else.
func (s *search) cut(tips []*tip) {
	slices.SortStableFunc(tips, func(a, b *tip) int { return len(a.links) - len(b.links) })
	for _, t := range tips {
		taken := min(len(t.links), s.ofOne, s.left)
		t.branch.Unfollowed = len(t.links) - taken
		t.links = t.links[:taken]
		s.left -= taken
	}
}

// A shoot is a new branch, and the earliest of its links.
type shoot struct {
	branch *query.Branch
	first  link
}

// grow turns the links of some tips into branches, and returns the next tips.
func (s *search) grow(tips []*tip) (next []*tip) {
	var shoots []shoot
	for _, t := range tips {
		shoots = append(shoots, s.branchOut(t)...)
	}
	slices.SortFunc(shoots, func(a, b shoot) int { return byTime(a.first, b.first) })
	for _, shoot := range shoots {
		l := shoot.first
		before := s.arrival[l.to]
		shoot.branch.Again = before != never
		if l.time < before {
			s.arrival[l.to] = l.time
			next = append(next, &tip{account: l.to, branch: shoot.branch, since: l.time, until: before})
		}
	}
	return next
}

// branchOut gives a tip's branch one of its own for each account that its links lead to.
func (s *search) branchOut(t *tip) []shoot {
	var shoots []shoot
	var branches []query.Branch
	index := map[account]int{}
	for _, l := range t.links {
		i, hasBranch := index[l.to]
		if !hasBranch {
			i = len(branches)
			index[l.to] = i
			branches = append(branches, query.Branch{Name: s.names[l.to], Hops: t.branch.Hops + 1})
			shoots = append(shoots, shoot{first: l})
		}
		branches[i].Payments = append(branches[i].Payments, s.evidence(s.turn(l)))
	}
	t.branch.Branches = branches
	for i := range shoots {
		shoots[i].branch = &branches[i]
	}
	return shoots
}
