package patterns

import "paygraph/internal/prefetch"

// A reach tells whether one account may be a few payments away from another, whatever the times and the amounts.
// In most feeds that is seldom so, and then the [chainSearch] need not start, which costs far more.
//
// Like that search it spreads from both ends. It walks the lists of a round side by side, so that their cache misses
// overlap, and has almost no branch that depends on what it reads.
type reach struct {
	stamp   uint16   // of this question; its two ends mark accounts with this plus their direction
	marks   []uint16 // by account
	walks   [2][reachLimit + 1]walk
	reached [reachLimit]accountID
}

// reachLimit is how many pairs one round may have. With more, the answer is "it may be".
const reachLimit = 512

// A walk is the rest of a list of pairs.
type walk struct {
	next pair
	left int32
}

// A front is the lists that one end of a [reach] would walk in its next round.
type front struct{ lists, pairs int }

// mayLead reports false only if no chain of at most so many payments leads from one account to another.
func (r *reach) mayLead(w *window, from, to accountID, payments int) bool {
	r.newStamp(len(w.all))
	var fronts [2]front
	for d, end := range [...]accountID{out: from, in: to} {
		r.marks[end] = r.stamp + uint16(d)
		r.reached[0] = end
		fronts[d] = r.frontOf(w, direction(d), r.reached[:1])
	}
	for ; payments > 0; payments-- {
		d := in
		if fronts[out].pairs < fronts[in].pairs {
			d = out
		}
		switch {
		case fronts[d].pairs == 0:
			return false
		case fronts[d].pairs > reachLimit:
			return true
		}
		reached := r.walk(w, d, fronts[d])
		mine := r.stamp + uint16(d)
		if r.anyHas(reached, mine^1) {
			return true
		}
		if payments > 1 {
			fronts[d] = r.frontOf(w, d, r.mark(reached, mine))
		}
	}
	return false
}

// newStamp makes all marks stale.
func (r *reach) newStamp(accounts int) {
	extendTo(&r.marks, accounts)
	r.stamp += 2
	if r.stamp == 0 {
		clear(r.marks)
		r.stamp = 2
	}
}

// frontOf starts a walk at each of some accounts that has a pair in a direction.
func (r *reach) frontOf(w *window, d direction, accounts []accountID) (f front) {
	for _, id := range accounts {
		a := &w.all[id]
		r.walks[d][f.lists] = walk{next: a.newest[d], left: a.pairs[d]}
		f.lists += oneIf(a.pairs[d] > 0)
		f.pairs += int(a.pairs[d])
		prefetch.One(w.link(ref(a.newest[d])))
	}
	return f
}

// walk returns the accounts that the lists of a front lead to.
func (r *reach) walk(w *window, d direction, f front) []accountID {
	queue := &r.walks[d] // a walk that has more pairs goes to its end
	reached := r.reached[:f.pairs]
	for i := range reached {
		l := w.link(ref(queue[i].next))
		left := queue[i].left - 1
		queue[f.lists] = walk{next: l.older[d], left: left}
		f.lists += oneIf(left > 0)
		id := l.leadsTo[d]
		reached[i] = id
		prefetch.Three(w.link(ref(l.older[d])), &w.all[id], &r.marks[id])
	}
	return reached
}

// anyHas reports whether any of some accounts has a mark.
func (r *reach) anyHas(accounts []accountID, mark uint16) bool {
	for _, id := range accounts {
		if r.marks[id] == mark {
			return true
		}
	}
	return false
}

// mark marks some accounts, and returns those that did not have the mark.
func (r *reach) mark(accounts []accountID, mark uint16) []accountID {
	var kept int
	for _, id := range accounts {
		accounts[kept] = id
		kept += oneIf(r.marks[id] != mark)
		r.marks[id] = mark
	}
	return accounts[:kept]
}

// oneIf compiles to no branch.
func oneIf(holds bool) int {
	if holds {
		return 1
	}
	return 0
}
