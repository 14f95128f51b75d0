package patterns

import (
	"slices"

	"paygraph/engine"
)

// lap turns the times of a cycle into numbers that only rise.
//
// Go round a cycle from the tried payment, forwards or backwards. The times move away from its own, until you pass
// the cycle's start; from there they come back to it from the other side. The turn of a payment is how far its time
// lies ahead in the direction that you go, plus a lap if it lies behind. So the turns rise from 0 to a lap, and you
// have passed the start once they are over half a lap.
const lap = engine.Time(1 << 60)

func isPastTheStart(turn engine.Time) bool { return turn > lap/2 }

// chainRules say what each payment of a chain must have to do with the one before, except at the start.
type chainRules struct{ inTime, amountsAgree bool }

// A chainSearch looks for a closed chain with the tried payment in it.
//
// It grows chains forwards from the target and backwards from the actor, until two meet. Each round grows the half
// that has fewer payments to look at, so that one hub on the way costs nothing.
//
// Without amounts, a half keeps only the soonest chain to each account. A shortest closed chain still visits no
// account twice, since the loop could be cut out of it. With amounts that is not so, and every chain is kept.
type chainSearch struct {
	search *search
	chainRules
	halves    [2]half
	near, far *half // the half that grows in this round, and the other
	mayMeet   bool  // in this round
	mayGrow   bool  // likewise
	closed    []ref
}

// shortest returns the payments of a shortest closed chain through 3 to maxAccounts, or nil if there is none.
// They lead from the target back to the target.
func (c *chainSearch) shortest(s *search, maxAccounts int, rules chainRules) []ref {
	c.search, c.chainRules, c.closed = s, rules, nil
	c.near, c.far = &c.halves[in], &c.halves[out]
	c.near.start(in, s.tried, s.actor)
	c.far.start(out, s.tried, s.target)
	c.sumUp(c.far)
	for accounts := 2; accounts <= maxAccounts && !c.isOver(); accounts++ {
		c.sumUp(c.near)
		if c.far.cost < c.near.cost {
			c.near, c.far = c.far, c.near
		}
		if c.near.cost == 0 {
			break
		}
		c.mayMeet = accounts >= 3
		c.round(accounts == maxAccounts)
	}
	return c.closed
}

func (c *chainSearch) isOver() bool { return c.closed != nil || c.search.isCut() }

// sumUp sets what a half knows of its leaves.
func (c *chainSearch) sumUp(h *half) {
	h.cost, h.earliest = 0, lap
	for _, leaf := range h.steps[h.leaves:] {
		if c.amountsAgree {
			h.cost += c.search.payments(leaf.account, h.direction)
		} else {
			h.cost += c.search.pairs(leaf.account, h.direction)
		}
		h.earliest = min(h.earliest, leaf.turn)
	}
}

// round tries one more payment after each leaf of the near half.
func (c *chainSearch) round(isLast bool) {
	from, to := c.near.leaves, len(c.near.steps)
	c.near.leaves = to

	// Between two hubs it is cheaper to ask for a payment that joins them than to go through those of either.
	const looksInALookup = 4
	lookups := (to - from) * (len(c.far.steps) - c.far.leaves)
	if c.mayMeet && looksInALookup*lookups < c.near.cost {
		c.mayGrow = false
		c.joinLeaves(from, to)
		if isLast {
			return
		}
	}
	c.mayGrow = !isLast
	for leaf := from; leaf < to; leaf++ {
		for p, account := range c.search.pairsOf(c.near.steps[leaf].account, c.near.direction) {
			if c.closed != nil || !c.search.look() {
				return
			}
			if c.mayGrow || c.far.hasLeafAt(account) {
				c.follow(leaf, p, account)
			}
		}
	}
}

// joinLeaves looks up the pairs between some steps of the near half and the leaves of the far one.
func (c *chainSearch) joinLeaves(from, to int) {
	for leaf := from; leaf < to; leaf++ {
		for _, other := range c.far.steps[c.far.leaves:] {
			if c.closed != nil || !c.search.look() {
				return
			}
			p, exists := c.search.pairWith(c.near.steps[leaf].account, c.near.direction, other.account)
			if exists {
				c.follow(leaf, p, other.account)
			}
		}
	}
}

// follow takes each payment of a pair that may come after a step of the near half. The pair leads to an account.
func (c *chainSearch) follow(last int, p pair, account accountID) {
	if c.near.visits(last, account) {
		return
	}
	next := step{account: account, before: int16(last)}
	if !c.inTime {
		next.payment = c.search.latestOf(p)
		c.take(next)
		return
	}
	// The turn must rise, and leave room for a leaf of the far half.
	after, before := c.near.steps[last].turn, lap-c.far.earliest
	if !isPastTheStart(after) && !c.followTurns(next, p, after, min(before, lap/2), 0) {
		return
	}
	if isPastTheStart(before) {
		c.followTurns(next, p, max(after, lap/2), before, lap)
	}
}

// followTurns takes the payments of a pair whose turns lie between two, and have so much added to them.
// It reports whether payments of later turns are still of use.
func (c *chainSearch) followTurns(next step, p pair, after, before, added engine.Time) bool {
	s, d := c.search, c.near.direction
	now := s.time(s.tried)
	from, to := now+(after-added), now+(before-added)
	if d == in {
		from, to = now-(before-added), now-(after-added)
	}
	last := c.near.steps[next.before]
	passesTheStart := added > 0 && !isPastTheStart(last.turn)
	var previous worth
	isRepeat := false
	for r, t := range s.between(p, from, to, d) {
		next.payment = r
		next.turn = t - now + added
		if d == in {
			next.turn = now - t + added
		}
		if !c.amountsAgree {
			c.take(next)
			return false // the soonest is as good as any
		}
		if c.closed != nil || isRepeat && !s.look() {
			return false
		}
		w := s.worth(r)
		isAsGood := isRepeat && w == previous
		if !isAsGood && (passesTheStart || w.agrees(s.worth(last.payment))) {
			c.take(next)
		}
		previous, isRepeat = w, true
	}
	return true
}

// take closes the chain with a step if it meets the far half, and else adds that to the near half.
func (c *chainSearch) take(next step) {
	if c.mayMeet {
		for leaf := range c.far.at(next.account, c.far.leaves) {
			if !c.search.look() {
				return
			}
			if c.meets(next, leaf) {
				c.close(next, leaf)
				return
			}
		}
	}
	switch {
	case !c.mayGrow || next.account == c.far.steps[0].account:
	case c.amountsAgree:
		c.near.add(next)
	default:
		c.near.addIfSooner(next)
	}
}

// meets reports whether a step of the near half and a leaf of the far one, at the same account, make a closed chain.
func (c *chainSearch) meets(next step, leaf int) bool {
	other := &c.far.steps[leaf]
	if next.turn+other.turn >= lap {
		return false
	}
	isTheStart := !isPastTheStart(next.turn) && !isPastTheStart(other.turn)
	if c.amountsAgree && !isTheStart && !c.search.worth(next.payment).agrees(c.search.worth(other.payment)) {
		return false
	}
	for s := range c.near.chain(int(next.before)) {
		if c.far.visits(leaf, s.account) {
			return false
		}
	}
	return true
}

// close puts together the chain that [chainSearch.meets] has accepted.
func (c *chainSearch) close(next step, leaf int) {
	var toTried [2][]ref // the payments of each half, from where they meet
	toTried[c.near.direction] = []ref{next.payment}
	for s := range c.near.chain(int(next.before)) {
		toTried[c.near.direction] = append(toTried[c.near.direction], s.payment)
	}
	for s := range c.far.chain(leaf) {
		toTried[c.far.direction] = append(toTried[c.far.direction], s.payment)
	}
	slices.Reverse(toTried[out])
	c.closed = slices.Concat(toTried[out][1:], toTried[in])
}
