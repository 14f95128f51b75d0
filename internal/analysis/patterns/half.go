package patterns

import (
	"iter"

	"paygraph/engine"
)

// A half is one side of a [chainSearch]: a tree of the paths that lead away from the tried payment in one direction.
// They all grow by one account in a round. The paths of the last round are the tree's leaves.
type half struct {
	direction
	paths  []path // the first is the tried payment
	leaves int    // the index of the first leaf
	steps  []step // the memory of the paths' steps

	earliest engine.Time // the least turn of any leaf
	cost     int         // how many pairs the next round would look at; or payments, if amounts must agree
	uncosted int         // the index of the first leaf that is not in the cost yet

	// newest has one more than the index of the newest path to an account, by the low bits of the account's id.
	newest [1 << 10]int32
}

// A path is some accounts, each of which pays the next. It stands for all the chains of payments through them.
type path struct {
	account      accountID  // which it has reached
	before       int32      // the index of the path without that account; -1 for the first
	nextInBucket int32      // like half.newest, for the path before this one whose account has the same low bits
	amounts      roughRange // of the steps
	steps        []step     // the last payment of each chain, by rising turn; never empty
}

func (p *path) earliest() engine.Time { return p.steps[0].turn }

// A step is the last payment of a chain.
type step struct {
	hop
	turn   engine.Time // see [lap]
	before *step       // nil for the tried payment
}

// payments returns those of the chain, from this one back to the tried payment.
func (s *step) payments() (chain []ref) {
	for ; s != nil; s = s.before {
		chain = append(chain, s.ref)
	}
	return chain
}

// start empties the half, and gives it the tried payment, which leads to an account.
func (h *half) start(d direction, tried step, a accountID) {
	for i := range h.paths {
		*h.newestAt(h.paths[i].account) = 0
	}
	h.direction = d
	h.paths = h.paths[:0]
	h.steps = append(h.steps[:0], tried)
	h.startLeaves()
	h.add(path{account: a, before: -1, steps: h.steps})
}

// startLeaves makes the paths that are added from now on the only leaves.
func (h *half) startLeaves() {
	h.leaves = len(h.paths)
	h.earliest = lap
	h.cost, h.uncosted = 0, h.leaves
}

func (h *half) newestAt(a accountID) *int32 { return &h.newest[int(a)%len(h.newest)] }

func (h *half) add(next path) {
	newest := h.newestAt(next.account)
	next.nextInBucket = *newest
	next.amounts = rangeOf(next.steps)
	h.paths = append(h.paths, next)
	*newest = int32(len(h.paths))
	h.earliest = min(h.earliest, next.earliest())
}

// addIfSooner adds a path, unless one has reached its account as soon. It replaces a later one that is a leaf.
func (h *half) addIfSooner(next path) {
	for i := range h.at(next.account, 0) {
		known := &h.paths[i]
		if known.earliest() <= next.earliest() {
			return
		}
		if i >= h.leaves {
			next.nextInBucket = known.nextInBucket
			*known = next
			h.earliest = min(h.earliest, next.earliest())
			return
		}
		break
	}
	h.add(next)
}

// at yields the index of each path that has reached an account, from the newest down to some index.
func (h *half) at(a accountID, downTo int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := int(*h.newestAt(a)) - 1; i >= downTo; i = int(h.paths[i].nextInBucket) - 1 {
			if h.paths[i].account == a && !yield(i) {
				return
			}
		}
	}
}

// newestLeafAt returns the index of the newest leaf that has reached an account, or -1.
func (h *half) newestLeafAt(a accountID) int {
	for i := range h.at(a, h.leaves) {
		return i
	}
	return -1
}

// visits reports whether a path goes through an account.
func (h *half) visits(path int, a accountID) bool {
	for i := path; i >= 0; i = int(h.paths[i].before) {
		if h.paths[i].account == a {
			return true
		}
	}
	return false
}

// crosses reports whether a path has an account in common with one of another half.
func (h *half) crosses(path int, other *half, otherPath int) bool {
	for i := path; i >= 0; i = int(h.paths[i].before) {
		if other.visits(otherPath, h.paths[i].account) {
			return true
		}
	}
	return false
}
