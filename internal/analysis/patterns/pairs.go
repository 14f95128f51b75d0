package patterns

import (
	"iter"

	"paygraph/engine"
)

// A pair is the payments from one account to another. Its value is the ref of the one that came last.
type pair ref

// pairsOf yields the pairs on one side of an account, starting with the one whose payment came last.
// With each comes the account at its other end.
func (w *window) pairsOf(a accountID, d direction) iter.Seq2[pair, accountID] {
	return func(yield func(pair, accountID) bool) {
		p := w.all[a].newest[d]
		for range w.all[a].pairs[d] {
			l := w.link(ref(p))
			if !yield(p, l.leadsTo[d]) {
				return
			}
			p = l.older[d]
		}
	}
}

// between yields the payments of a pair that are later than from and earlier than to.
// They come as a search in that direction meets them: the earliest first for out, and the latest first for in.
func (w *window) between(p pair, from, to engine.Time, d direction) iter.Seq[hop] {
	return func(yield func(hop) bool) {
		l := w.link(ref(p))
		switch {
		case l.repeats == 0:
			if from < l.time && l.time < to {
				yield(w.hop(ref(p)))
			}
		case d == out:
			w.repeatsOf(l.repeats).forward(from, to, yield)
		default:
			w.repeatsOf(l.repeats).backward(from, to, yield)
		}
	}
}

// paymentsOf yields all the payments of a pair, the earliest first.
func (w *window) paymentsOf(p pair) iter.Seq[hop] { return w.between(p, minTime, maxTime, out) }

// latestOf returns the latest payment of a pair.
func (w *window) latestOf(p pair) ref {
	id := w.link(ref(p)).repeats
	if id == 0 {
		return ref(p)
	}
	return w.repeatsOf(id).latest().ref
}

// list puts a pair at the start of the lists of its two accounts.
func (w *window) list(p pair) {
	l := w.link(ref(p))
	for side, id := range [...]accountID{in: l.payee(), out: l.payer()} {
		a := &w.all[id]
		if a.pairs[side] == 0 {
			a.oldest[side] = p
		} else {
			l.older[side] = a.newest[side]
			w.entry(ref(a.newest[side])).newer[side] = p
		}
		a.newest[side] = p
		a.pairs[side]++
	}
	if w.pairs(l.payer(), out) > shortList {
		w.indexPairsOf(l.payer())
	}
}

// unlist takes a pair out of both lists. What lies past the end of a list is never read, and is left as it is.
func (w *window) unlist(p pair) {
	l, e := w.link(ref(p)), w.entry(ref(p))
	if e.isIndexed {
		w.pairIndex.Remove(pairHash(l.payer(), l.payee()), p)
	}
	for side, id := range [...]accountID{in: l.payee(), out: l.payer()} {
		a := &w.all[id]
		older, newer := l.older[side], e.newer[side]
		switch p {
		case a.oldest[side]:
			a.oldest[side] = newer
		case a.newest[side]:
			a.newest[side] = older
		default:
			w.link(ref(newer)).older[side] = older
			w.entry(ref(older)).newer[side] = newer
		}
		a.pairs[side]--
	}
}
