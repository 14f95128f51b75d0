package patterns

import (
	"iter"

	"paygraph/engine"
)

// A pair is the payments from one account to another. Its value is the ref of the one that came last.
type pair ref

// repeats are the payments of a pair that has had more than one.
type repeats struct {
	timeline
	pair pair
}

// A repeatsID is an index in window.repeats, plus one. Zero stands for none.
type repeatsID int32

// pairHash combines the hashes of two names. A → B and B → A get different ones.
func pairHash(from, to uint32) uint32 { return from*0x9e3779b1 + to }

func (w *window) hashOf(from, to accountID) uint32 {
	return pairHash(w.accounts.all[from].hash, w.accounts.all[to].hash)
}

// pair returns the pair from one account to another, if the window has such a payment.
func (w *window) pair(from, to accountID) (pair, bool) {
	for p := range w.pairIndex.With(w.hashOf(from, to)) {
		l := w.link(ref(p))
		if l.from == from && l.to == to {
			return p, true
		}
	}
	return 0, false
}

// pairWith returns the pair that leads from an account to another in a direction, if there is one.
func (w *window) pairWith(a accountID, d direction, other accountID) (pair, bool) {
	if d == in {
		return w.pair(other, a)
	}
	return w.pair(a, other)
}

// pairsOf yields the pairs on one side of an account, starting with the one whose payment came last.
// With each comes the account at its other end.
func (w *window) pairsOf(a accountID, d direction) iter.Seq2[pair, accountID] {
	return func(yield func(pair, accountID) bool) {
		p := w.adjacent[a].newest[d]
		for range w.adjacent[a].pairs[d] {
			l := w.link(ref(p))
			if !yield(p, l.account(d)) {
				return
			}
			p = l.older[d]
		}
	}
}

// between yields the payments of a pair that are later than from and earlier than to, with their times.
// They come as a search in that direction meets them: the earliest first for out, and the latest first for in.
func (w *window) between(p pair, from, to engine.Time, d direction) iter.Seq2[ref, engine.Time] {
	return func(yield func(ref, engine.Time) bool) {
		l := w.link(ref(p))
		switch {
		case l.repeats == 0:
			if from < l.time && l.time < to {
				yield(ref(p), l.time)
			}
		case d == out:
			w.repeats[l.repeats-1].forward(from, to, yield)
		default:
			w.repeats[l.repeats-1].backward(from, to, yield)
		}
	}
}

// paymentsOf yields all the payments of a pair, the earliest first.
func (w *window) paymentsOf(p pair) iter.Seq2[ref, engine.Time] {
	return w.between(p, minTime, maxTime, out)
}

// latestOf returns the latest payment of a pair.
func (w *window) latestOf(p pair) (latest ref) {
	for latest = range w.between(p, minTime, maxTime, in) {
		break
	}
	return latest
}

// list puts a pair at the start of the lists of its two accounts.
func (w *window) list(p pair) {
	l := w.link(ref(p))
	for side, id := range [...]accountID{in: l.to, out: l.from} {
		a := &w.adjacent[id]
		if a.pairs[side] == 0 {
			a.oldest[side] = p
		} else {
			l.older[side] = a.newest[side]
			w.entry(ref(a.newest[side])).newer[side] = p
		}
		a.newest[side] = p
		a.pairs[side]++
	}
}

// unlist takes a pair out of both lists. What lies past the end of a list is never read, and is left as it is.
func (w *window) unlist(p pair) {
	l := w.link(ref(p))
	for side, id := range [...]accountID{in: l.to, out: l.from} {
		a := &w.adjacent[id]
		older, newer := l.older[side], w.entry(ref(p)).newer[side]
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

// repeat adds a payment to a pair. From then on that payment stands for the pair.
func (w *window) repeat(p pair, r ref) {
	old := w.link(ref(p))
	if old.repeats == 0 {
		old.repeats = w.unusedRepeats()
		w.repeats[old.repeats-1].add(old.time, ref(p))
	}
	l := w.link(r)
	l.repeats = old.repeats
	all := &w.repeats[l.repeats-1]
	all.add(l.time, r)
	all.pair = pair(r)
	w.unlist(p)
	w.pairIndex.Replace(w.hashOf(l.from, l.to), p, pair(r))
}

// unusedRepeats returns empty ones: some that were freed, or else new ones.
func (w *window) unusedRepeats() repeatsID {
	last := len(w.freeRepeats) - 1
	if last < 0 {
		w.repeats = append(w.repeats, repeats{timeline: newTimeline()})
		return repeatsID(len(w.repeats))
	}
	id := w.freeRepeats[last]
	w.freeRepeats = w.freeRepeats[:last]
	return id
}

// dropRepeat drops the earliest of some repeats. It returns their pair, and whether that has no payment left.
func (w *window) dropRepeat(id repeatsID) (p pair, ended bool) {
	all := &w.repeats[id-1]
	all.dropEarliest()
	if !all.isEmpty() {
		return all.pair, false
	}
	const worthKeeping = 16
	if cap(all.timeline[0]) > worthKeeping {
		all.timeline = newTimeline()
	}
	w.freeRepeats = append(w.freeRepeats, id)
	return all.pair, true
}
