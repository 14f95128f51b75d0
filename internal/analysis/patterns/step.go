package patterns

import "paygraph/engine"

// lap turns the times of a cycle into numbers that only rise.
//
// Go round a cycle from the tried payment, forwards or backwards. The times move away from its own, until you pass
// the cycle's start; from there they come back to it from the other side. The turn of a payment is how far its time
// lies ahead in the direction that you go, plus a lap if it lies behind. So the turns rise from 0 to a lap, and you
// have passed the start once they are over half a lap.
const lap = engine.Time(1 << 60)

func isPastTheStart(turn engine.Time) bool { return turn > lap/2 }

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

// stepsAfter returns the payments of a pair that may come after a path of the near half, by rising turn.
func (c *chainSearch) stepsAfter(last *path, p pair) []step {
	first := len(c.near.steps)

	// The turn must rise, and leave room for a leaf of the far half.
	after, before := last.earliest(), lap-c.far.earliest
	switch {
	case !c.inTime:
		latest := c.search.hop(c.search.latestOf(p))
		c.near.steps = append(c.near.steps, step{hop: latest, before: &last.steps[0]})
	case c.search.link(ref(p)).repeats == 0: // the next case would do the same, more slowly
		only := c.search.hop(ref(p))
		turn := c.turnOf(only.time)
		if after < turn && turn < before {
			c.tryStep(last, only, turn)
		}
	case c.tryRepeats(last, p, after, min(before, lap/2)):
		c.tryRepeats(last, p, max(after, lap/2), before)
	}
	return c.near.steps[first:]
}

// tryRepeats tries the payments of a pair whose turns lie between two that are on one side of the start.
// It reports whether payments of later turns are still of use.
func (c *chainSearch) tryRepeats(last *path, p pair, after, before engine.Time) bool {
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
	for h := range c.search.between(p, from, to, c.near.direction) {
		if !c.tryStep(last, h, c.turnOf(h.time)) {
			return false
		}
	}
	return true
}

// tryStep adds a payment to the steps of the near half, if it may come after one of a path's.
// It reports whether the pair's payments of later turns are of use. Without amounts, the soonest is as good as any.
func (c *chainSearch) tryStep(last *path, h hop, turn engine.Time) bool {
	before := c.stepBefore(last, h, turn)
	if before != nil {
		c.near.steps = append(c.near.steps, step{hop: h, turn: turn, before: before})
	}
	return c.amountsAgree && c.search.lookAtPayment()
}

// stepBefore returns a step of a path after which a payment of some turn may come, or nil.
func (c *chainSearch) stepBefore(p *path, h hop, turn engine.Time) *step {
	if p.earliest() >= turn {
		return nil
	}
	passesTheStart := isPastTheStart(turn) && !isPastTheStart(p.earliest())
	if !c.amountsAgree || passesTheStart {
		return &p.steps[0]
	}
	if p.amounts.surelyDisagrees(h.rough) {
		return nil
	}
	for i := range p.steps {
		s := &p.steps[i]
		if s.turn >= turn || i > 0 && !c.search.lookAtPayment() {
			break
		}
		if c.search.agree(s.hop, h) {
			return s
		}
	}
	return nil
}
