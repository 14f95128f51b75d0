package patterns

import (
	"iter"
	"slices"
	"sort"

	"paygraph/engine"
)

// A pair is the payments from one account to another. It is known by the one that came last.
type pair ref

// repeats are the payments of a pair that has had more than one.
type repeats struct {
	byTime []ref
	pair   pair
}

// A repeatsID counts from 1.
type repeatsID int32

// pairHash depends on the direction.
func pairHash(from, to uint32) uint32 { return from*0x9e3779b1 + to }

func (w *window) hashOf(from, to accountID) uint32 {
	return pairHash(w.accounts.all[from].hash, w.accounts.all[to].hash)
}

// pair returns that of two accounts, if they have one.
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

// pairsOf yields the pairs on one side of an account, the one that was paid last first.
func (w *window) pairsOf(a accountID, d direction) iter.Seq[pair] {
	return func(yield func(pair) bool) {
		for next, left := &w.adjacent[a].newest[d], w.adjacent[a].pairs[d]; left > 0; {
			l := w.link(*next)
			if l.last <= w.expired {
				*next = l.older[d] // so that no later search need pass it
				continue
			}
			if !yield(pair(*next)) {
				return
			}
			next, left = &l.older[d], left-1
		}
	}
}

// byTime returns a pair's payments, oldest first. If there is only one it is put in room, which spares an allocation.
func (w *window) byTime(p pair, room *[1]ref) []ref {
	if id := w.link(ref(p)).repeats; id != 0 {
		return w.repeats[id-1].byTime
	}
	room[0] = ref(p)
	return room[:]
}

// first returns the earliest payment of a pair, and last its latest.
func (w *window) first(p pair) payment { return w.payment(w.byTime(p, new([1]ref))[0]) }

func (w *window) last(p pair) payment {
	all := w.byTime(p, new([1]ref))
	return w.payment(all[len(all)-1])
}

// before returns how many of some payments, which are by time, are earlier than a time.
func (w *window) before(all []ref, t engine.Time) int {
	if w.time(all[len(all)-1]) < t {
		return len(all)
	}
	return sort.Search(len(all), func(i int) bool { return w.time(all[i]) >= t })
}

// lastBefore returns the latest payment of a pair that is earlier than a time.
func (w *window) lastBefore(p pair, t engine.Time) (ref, bool) {
	all := w.byTime(p, new([1]ref))
	n := w.before(all, t)
	return all[max(0, n-1)], n > 0
}

// repeat adds a payment to a pair, which is known by that one from then on.
func (w *window) repeat(p pair, r ref) {
	old, l := w.link(ref(p)), w.link(r)
	if old.repeats == 0 {
		old.repeats = w.newRepeats(ref(p))
	}
	l.repeats, l.last, old.last = old.repeats, max(l.last, old.last), replaced
	all := &w.repeats[l.repeats-1]
	all.byTime, all.pair = slices.Insert(all.byTime, w.before(all.byTime, w.time(r)+1), r), pair(r)
	w.pairIndex.Replace(w.hashOf(l.from, l.to), p, pair(r))
}

func (w *window) newRepeats(first ref) (id repeatsID) {
	if last := len(w.freeRepeats) - 1; last >= 0 {
		id, w.freeRepeats = w.freeRepeats[last], w.freeRepeats[:last]
	} else {
		w.repeats = append(w.repeats, repeats{byTime: make([]ref, 0, 4)})
		id = repeatsID(len(w.repeats))
	}
	w.repeats[id-1].byTime = append(w.repeats[id-1].byTime, first)
	return id
}

// dropRepeat drops the earliest of some repeats. If it was the last, it returns their pair.
func (w *window) dropRepeat(id repeatsID) (p pair, ended bool) {
	const few = 16
	all := &w.repeats[id-1]
	if cap(all.byTime) <= few {
		all.byTime = slices.Delete(all.byTime, 0, 1) // which keeps their room
	} else if all.byTime = all.byTime[1:]; len(all.byTime) < few || cap(all.byTime) == few {
		all.byTime = slices.Clone(all.byTime) // which lets go of it
	}
	if ended = len(all.byTime) == 0; ended {
		w.freeRepeats = append(w.freeRepeats, id)
	}
	return all.pair, ended
}
