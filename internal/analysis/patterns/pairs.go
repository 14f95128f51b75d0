package patterns

import (
	"iter"
	"slices"
	"sort"

	"paygraph/engine"
)

// A pair is the payments from one account to another. Its value is the ref of the one that came last.
type pair ref

// repeats are the payments of a pair that has had more than one.
type repeats struct {
	byTime []ref
	pair   pair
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
		if l := w.link(ref(p)); l.from == from && l.to == to {
			return p, true
		}
	}
	return 0, false
}

func (w *window) payer(p pair) accountID { return w.link(ref(p)).from }
func (w *window) payee(p pair) accountID { return w.link(ref(p)).to }

// pairsOf yields the pairs on one side of an account, starting with the one whose payment came last.
func (w *window) pairsOf(a accountID, d direction) iter.Seq[pair] {
	return func(yield func(pair) bool) {
		next := &w.adjacent[a].newest[d]
		left := w.adjacent[a].pairs[d]
		for left > 0 {
			l := w.link(*next)
			if l.last <= w.expired {
				*next = l.older[d] // unlink it, so that no later search has to skip it
				continue
			}
			if !yield(pair(*next)) {
				return
			}
			next = &l.older[d]
			left--
		}
	}
}

// byTime returns a pair's payments, oldest first.
// If there is only one it is put in scratch, which spares an allocation.
func (w *window) byTime(p pair, scratch *[1]ref) []ref {
	if id := w.link(ref(p)).repeats; id != 0 {
		return w.repeats[id-1].byTime
	}
	scratch[0] = ref(p)
	return scratch[:]
}

// first returns the earliest payment of a pair, and last its latest.
func (w *window) first(p pair) payment { return w.payment(w.byTime(p, new([1]ref))[0]) }

func (w *window) last(p pair) payment {
	all := w.byTime(p, new([1]ref))
	return w.payment(all[len(all)-1])
}

// countBefore returns how many of some payments are earlier than t. They must be sorted by time.
func (w *window) countBefore(all []ref, t engine.Time) int {
	if w.time(all[len(all)-1]) < t {
		return len(all)
	}
	return sort.Search(len(all), func(i int) bool { return w.time(all[i]) >= t })
}

// lastBefore returns the latest payment of a pair that is earlier than a time.
func (w *window) lastBefore(p pair, t engine.Time) (ref, bool) {
	all := w.byTime(p, new([1]ref))
	n := w.countBefore(all, t)
	return all[max(0, n-1)], n > 0
}

// repeat adds a payment to a pair. From then on that payment stands for the pair.
func (w *window) repeat(p pair, r ref) {
	old := w.link(ref(p))
	if old.repeats == 0 {
		old.repeats = w.newRepeats(ref(p))
	}
	l := w.link(r)
	l.repeats = old.repeats
	l.last = max(l.last, old.last)
	old.last = minTime // so that a search skips it, as if it had expired

	all := &w.repeats[l.repeats-1]
	at := w.countBefore(all.byTime, w.time(r)+1)
	all.byTime = slices.Insert(all.byTime, at, r)
	all.pair = pair(r)
	w.pairIndex.Replace(w.hashOf(l.from, l.to), p, pair(r))
}

// newRepeats starts a list of repeats with the first payment of its pair.
func (w *window) newRepeats(first ref) (id repeatsID) {
	if last := len(w.freeRepeats) - 1; last >= 0 {
		id = w.freeRepeats[last]
		w.freeRepeats = w.freeRepeats[:last]
	} else {
		w.repeats = append(w.repeats, repeats{byTime: make([]ref, 0, 4)})
		id = repeatsID(len(w.repeats))
	}
	w.repeats[id-1].byTime = append(w.repeats[id-1].byTime, first)
	return id
}

// dropRepeat drops the earliest of some repeats. It returns their pair, and whether that has no payment left.
func (w *window) dropRepeat(id repeatsID) (p pair, ended bool) {
	const few = 16
	all := &w.repeats[id-1]
	if cap(all.byTime) <= few {
		all.byTime = slices.Delete(all.byTime, 0, 1) // a small array is kept, to be used again
	} else {
		all.byTime = all.byTime[1:]
		if len(all.byTime) < few || cap(all.byTime) == few {
			all.byTime = slices.Clone(all.byTime) // a large one is freed
		}
	}
	ended = len(all.byTime) == 0
	if ended {
		w.freeRepeats = append(w.freeRepeats, id)
	}
	return all.pair, ended
}
