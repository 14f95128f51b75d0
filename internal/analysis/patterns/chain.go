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
	now    engine.Time // of the tried payment
	chainRules
	halves    [2]half
	near, far *half // the half that grows in this round, and the other
	mayMeet   bool  // in this round
	mayGrow   bool  // likewise
	closed    []ref
	loaded    uint32 // see preload.go
}

// shortest returns the payments of a shortest closed chain through 3 to maxAccounts, or nil if there is none.
// They lead from the target back to the target.
func (c *chainSearch) shortest(s *search, maxAccounts int, rules chainRules) []ref {
	c.search = s
	c.now = s.time(s.tried)
	c.chainRules = rules
	c.closed = nil
	c.near, c.far = &c.halves[in], &c.halves[out]
	forwards := step{payment: s.tried, account: s.target}
	if rules.inTime && !s.link(s.tried).outOfOrder {
		forwards.turn = lap / 2 // nothing is later, so the next payment is past the start
	}
	c.far.start(out, forwards)
	c.near.start(in, step{payment: s.tried, account: s.actor})
	for accounts := 2; accounts <= maxAccounts && !c.isOver(); accounts++ {
		c.chooseNear()
		if c.near.cost == 0 {
			break
		}
		c.mayMeet = accounts >= 3
		c.round(accounts == maxAccounts)
	}
	return c.closed
}

func (c *chainSearch) isOver() bool { return c.closed != nil || c.search.isCut() }

// chooseNear makes the half with the lower cost the near one. It adds up no more of the other's cost than it must.
func (c *chainSearch) chooseNear() {
	for {
		if c.far.cost < c.near.cost {
			c.near, c.far = c.far, c.near
		}
		h := c.near
		if h.costed == len(h.steps) {
			return
		}
		account := h.steps[h.costed].account
		if c.amountsAgree {
			h.cost += c.search.payments(account, h.direction)
		} else {
			h.cost += c.search.pairs(account, h.direction)
		}
		h.costed++
	}
}

// round tries one more payment after each leaf of the near half.
func (c *chainSearch) round(isLast bool) {
	from, to, cost := c.near.leaves, len(c.near.steps), c.near.cost
	c.near.startLeaves()

	// Between two hubs it is cheaper to ask for a payment that joins them than to go through those of either.
	const looksInALookup = 4
	lookups := (to - from) * (len(c.far.steps) - c.far.leaves)
	if c.mayMeet && looksInALookup*lookups < cost {
		c.mayGrow = false
		c.joinLeaves(from, to)
		if isLast {
			return
		}
	}
	c.mayGrow = !isLast
	c.preloadPairs(c.near.steps[from:to])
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
	s := c.search
	next := step{payment: ref(p), account: account, before: int16(last)}
	if !c.inTime {
		next.payment = s.latestOf(p)
		c.take(next)
		return
	}
	// The turn must rise, and leave room for a leaf of the far half.
	after, before := c.near.steps[last].turn, lap-c.far.earliest
	l := s.link(ref(p))
	if l.repeats == 0 {
		next.turn = c.turnOf(l.time)
		if after < next.turn && next.turn < before && c.carriesOn(next) {
			c.take(next)
		}
		return
	}
	if c.followRepeats(next, p, after, min(before, lap/2)) {
		c.followRepeats(next, p, max(after, lap/2), before)
	}
}

// followRepeats takes the payments of a pair whose turns lie between two that are on one side of the start.
// It reports whether payments of later turns are still of use.
func (c *chainSearch) followRepeats(next step, p pair, after, before engine.Time) bool {
	if after >= before {
		return true
	}
	if isPastTheStart(before) {
		after, before = after-lap, before-lap
	}
	from, to := c.now+after, c.now+before
	if c.near.direction == in {
		from, to = c.now-before, c.now-after
	}
	var previous worth
	isFirst := true
	for r, t := range c.search.between(p, from, to, c.near.direction) {
		next.payment, next.turn = r, c.turnOf(t)
		if !c.amountsAgree {
			c.take(next)
			return false // the soonest is as good as any
		}
		if c.closed != nil || !isFirst && !c.search.look() {
			return false
		}
		w := c.search.worth(r)
		if (isFirst || w != previous) && c.carriesOn(next) { // of equal ones too, the soonest is as good as any
			c.take(next)
		}
		previous, isFirst = w, false
	}
	return true
}

// turnOf returns the turn of a time, for the near half.
func (c *chainSearch) turnOf(t engine.Time) engine.Time {
	ahead := t - c.now
	if c.near.direction == in {
		ahead = -ahead
	}
	if ahead <= 0 {
		return ahead + lap
	}
	return ahead
}

// carriesOn reports whether the amount of a step of the near half fits that of the step before.
func (c *chainSearch) carriesOn(next step) bool {
	if !c.amountsAgree {
		return true
	}
	last := &c.near.steps[next.before]
	passesTheStart := isPastTheStart(next.turn) && !isPastTheStart(last.turn)
	return passesTheStart || c.search.worth(next.payment).agrees(c.search.worth(last.payment))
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
	case !c.amountsAgree:
		c.near.addIfSooner(next)
	case !c.near.visits(int(next.before), next.account):
		c.near.add(next)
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
