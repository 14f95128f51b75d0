package patterns

import (
	"slices"

	"paygraph/engine"
)

// chainRules say what each payment of a chain must have to do with the one before, except at the start.
type chainRules struct{ inTime, amountsAgree bool }

// A chainSearch looks for a closed chain with the tried payment in it.
//
// It grows paths forwards from the target and backwards from the actor, until two meet. Each round grows the half
// that has less to look at, so that one hub on the way costs nothing.
//
// Without amounts, a half keeps only the soonest chain to each account. A shortest closed chain still visits no
// account twice, since the loop could be cut out of it. With amounts that is not so, and every path is kept.
type chainSearch struct {
	search *search
	now    engine.Time // of the tried payment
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
	c.search = s
	c.now = s.time(s.tried)
	c.chainRules = rules
	c.closed = nil
	c.near, c.far = &c.halves[in], &c.halves[out]
	forwards := step{hop: s.hop(s.tried)}
	if rules.inTime && !s.entry(s.tried).outOfOrder {
		forwards.turn = lap / 2 // nothing is later, so the next payment is past the start
	}
	c.far.start(out, forwards, s.target)
	c.near.start(in, step{hop: forwards.hop}, s.actor)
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
		if h.uncosted == len(h.paths) {
			return
		}
		account := h.paths[h.uncosted].account
		if c.amountsAgree {
			h.cost += c.search.payments(account, h.direction)
		} else {
			h.cost += c.search.pairs(account, h.direction)
		}
		h.uncosted++
	}
}

// round tries one more payment after each leaf of the near half.
func (c *chainSearch) round(isLast bool) {
	from, to, cost := c.near.leaves, len(c.near.paths), c.near.cost
	c.near.startLeaves()

	// Between two hubs it is cheaper to ask for a payment that joins them than to go through those of either.
	const looksInALookup = 4
	lookups := (to - from) * (len(c.far.paths) - c.far.leaves)
	if c.mayMeet && looksInALookup*lookups < cost {
		c.mayGrow = false
		c.joinLeaves(from, to)
		if isLast {
			return
		}
		c.mayMeet = false
	}
	c.mayGrow = !isLast
	c.prefetchPairs(c.near.paths[from:to])
	for leaf := from; leaf < to && !c.isOver(); leaf++ {
		if c.hasWayBack(leaf) {
			c.followPairs(leaf)
		}
	}
}

// hasWayBack reports whether some leaf of the far half avoids a path of the near one.
// None does if all chains go through the same hub in both directions.
func (c *chainSearch) hasWayBack(path int) bool {
	for leaf := c.far.leaves; leaf < len(c.far.paths); leaf++ {
		if !c.near.crosses(path, c.far, leaf) {
			return true
		}
		if !c.search.lookAtPayment() {
			break
		}
	}
	return false
}

// followPairs follows each pair that leads on from a path of the near half.
func (c *chainSearch) followPairs(path int) {
	start, d := c.near.paths[path].account, c.near.direction
	if !c.mayMeet && !c.search.hasRoomFor(c.search.pairs(start, d)) {
		c.search.cutShort() // at once, since nothing could be found on the way
		return
	}
	for p, account := range c.search.pairsOf(start, d) {
		if c.closed != nil || !c.search.lookAtPair() {
			return
		}
		if c.mayGrow || c.far.newestLeafAt(account) >= 0 {
			c.follow(path, p, account)
		}
	}
}

// joinLeaves follows the pairs between some paths of the near half and the leaves of the far one.
func (c *chainSearch) joinLeaves(from, to int) {
	for path := from; path < to; path++ {
		for leaf := c.far.leaves; leaf < len(c.far.paths); leaf++ {
			if c.closed != nil || !c.search.lookAtPair() {
				return
			}
			account := c.far.paths[leaf].account
			if c.far.newestLeafAt(account) != leaf {
				continue
			}
			p, exists := c.search.pairWith(c.near.paths[path].account, c.near.direction, account)
			if exists {
				c.follow(path, p, account)
			}
		}
	}
}

// follow lengthens a path of the near half by a pair that leads to an account.
// That closes the chain if it meets the far half, and else it is a new leaf.
func (c *chainSearch) follow(last int, p pair, account accountID) {
	var steps []step
	if c.mayMeet {
		for leaf := range c.far.at(account, c.far.leaves) {
			if !c.search.lookAtPayment() {
				return
			}
			if c.near.crosses(last, c.far, leaf) {
				continue
			}
			if steps == nil {
				steps = c.stepsAfter(&c.near.paths[last], p)
			}
			if len(steps) == 0 || c.closes(steps, &c.far.paths[leaf]) {
				return
			}
		}
	}
	isALoop := account == c.far.paths[0].account || c.amountsAgree && c.near.visits(last, account)
	if !c.mayGrow || isALoop {
		return
	}
	if steps == nil {
		steps = c.stepsAfter(&c.near.paths[last], p)
	}
	next := path{account: account, before: int32(last), steps: steps}
	switch {
	case len(steps) == 0:
	case c.amountsAgree:
		c.near.add(next)
	default:
		c.near.addIfSooner(next)
	}
}

// closes puts together a closed chain, if one of some steps of the near half meets a path of the far one.
func (c *chainSearch) closes(steps []step, other *path) bool {
	for i := range steps {
		if i > 0 && !c.search.lookAtPayment() {
			break
		}
		turnForTheFarHalf := lap - steps[i].turn
		met := c.stepBefore(other, steps[i].hop, turnForTheFarHalf)
		if met == nil {
			continue
		}
		var toTried [2][]ref // the payments of each half, from where they meet
		toTried[c.near.direction] = steps[i].payments()
		toTried[c.far.direction] = met.payments()
		slices.Reverse(toTried[out])
		c.closed = slices.Concat(toTried[out][1:], toTried[in])
		return true
	}
	return false
}
