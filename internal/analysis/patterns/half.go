package patterns

import (
	"iter"

	"paygraph/engine"
)

// A half is one side of a [chainSearch]: a tree of the chains that lead away from the tried payment in one direction.
// They all grow by one payment in a round. The steps of the last round are the tree's leaves.
type half struct {
	direction
	steps  []step // the first is the tried payment
	leaves int    // the index of the first leaf

	earliest engine.Time // the least turn of any leaf
	cost     int         // how many payments the next round would look at, from the leaves that are costed
	costed   int         // the index of the first leaf that is not

	// newest has one more than the index of the newest step at an account, by the low bits of the account's id.
	newest [1 << 10]int16
}

// A step is the last payment of a chain in a half.
type step struct {
	turn    engine.Time // see [lap]
	payment ref
	account accountID // which the chain has reached
	before  int16     // the index of the step before; -1 for the first
	similar int16     // like half.newest, for the step before this one whose account has the same low bits
}

// start empties the half, and gives it the tried payment.
func (h *half) start(d direction, tried step) {
	for _, old := range h.steps {
		*h.newestAt(old.account) = 0
	}
	h.direction = d
	h.steps = h.steps[:0]
	h.startLeaves()
	tried.before = -1
	h.add(tried)
}

// startLeaves makes the steps that are added from now on the only leaves.
func (h *half) startLeaves() {
	h.leaves = len(h.steps)
	h.earliest = lap
	h.cost, h.costed = 0, h.leaves
}

func (h *half) newestAt(a accountID) *int16 { return &h.newest[int(a)%len(h.newest)] }

func (h *half) add(next step) {
	newest := h.newestAt(next.account)
	next.similar = *newest
	h.steps = append(h.steps, next)
	*newest = int16(len(h.steps))
	h.earliest = min(h.earliest, next.turn)
}

// addIfSooner adds a step, unless one has reached its account as soon. It replaces a later one that is a leaf.
func (h *half) addIfSooner(next step) {
	for i := range h.at(next.account, 0) {
		known := &h.steps[i]
		if known.turn <= next.turn {
			return
		}
		if i >= h.leaves {
			next.similar = known.similar
			*known = next
			h.earliest = min(h.earliest, next.turn)
			return
		}
		break
	}
	h.add(next)
}

// at yields the index of each step that has reached an account, from the newest down to some index.
func (h *half) at(a accountID, downTo int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := int(*h.newestAt(a)) - 1; i >= downTo; i = int(h.steps[i].similar) - 1 {
			if h.steps[i].account == a && !yield(i) {
				return
			}
		}
	}
}

func (h *half) hasLeafAt(a accountID) bool {
	for range h.at(a, h.leaves) {
		return true
	}
	return false
}

// chain yields a step and those before it, back to the tried payment.
func (h *half) chain(last int) iter.Seq[*step] {
	return func(yield func(*step) bool) {
		for i := last; i >= 0; i = int(h.steps[i].before) {
			if !yield(&h.steps[i]) {
				return
			}
		}
	}
}

// visits reports whether the chain that ends in a step goes through an account.
func (h *half) visits(last int, a accountID) bool {
	for s := range h.chain(last) {
		if s.account == a {
			return true
		}
	}
	return false
}
