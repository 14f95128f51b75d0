package patterns

import (
	"container/heap"
	"iter"

	"paygraph/engine"
	"paygraph/internal/hashtable"
)

// A window is the payments that have not expired, by payer and payee.
//
// Its speed is that of memory, so it is a few small arrays that refer to each other by number. Each payment is linked to
// the one before it on each of its two accounts. Expiry leaves those links alone, and whoever follows them passes over what has gone.
type window struct {
	accounts
	ledger
	pairIndex   hashtable.Table[pair]
	repeats     []repeats
	freeRepeats []repeatsID

	latest     engine.Time   // of any payment
	expired    engine.Time   // payments up to this time have left
	stragglers stragglerHeap // the ledger has the others in the order of their times
	loaded     uint32        // see preload.go
}

func newWindow() window { return window{latest: replaced, expired: replaced} }

// add adds a payment, and returns its pair.
func (w *window) add(names *parties, one stamp, d *detail) pair {
	p := payment{w.intern(names.actor), w.intern(names.target), one, d}
	old, repeated := w.pair(p.from, p.to)
	r := w.push(p)
	l := w.link(r)
	if repeated {
		w.repeat(old, r)
	} else {
		w.pairIndex.Add(pairHash(names.actor.hash, names.target.hash), pair(r))
	}
	for d, id := range [...]accountID{in: p.to, out: p.from} {
		w.all[id].payments[d]++
		adjacent := &w.adjacent[id]
		if l.older[d], adjacent.newest[d] = adjacent.newest[d], r; !repeated {
			adjacent.pairs[d]++
		}
	}
	if p.priced() {
		w.transfer(p.from, p.to, p.amount.Decimal)
	}
	if l.straggles, w.latest = p.time < w.latest, max(p.time, w.latest); l.straggles {
		w.stragglers = append(w.stragglers, straggler{p.time, r})
		heap.Fix(&w.stragglers, len(w.stragglers)-1)
	}
	return pair(r)
}

// oldest returns the earliest time in a window that is not empty.
func (w *window) oldest() engine.Time {
	if len(w.stragglers) > 0 {
		return min(w.stragglers[0].time, w.time(w.head))
	}
	return w.time(w.head)
}

// expire drops the payments up to a time.
func (w *window) expire(upTo engine.Time) {
	w.expired = upTo
	for len(w.stragglers) > 0 && w.stragglers[0].time <= upTo {
		w.drop(w.stragglers[0].ref)
		w.stragglers[0], w.stragglers = w.stragglers[len(w.stragglers)-1], w.stragglers[:len(w.stragglers)-1]
		heap.Fix(&w.stragglers, 0)
	}
	for n := w.preloadExpiries(); n > 0; n = w.preloadExpiries() {
		for ; n > 0; n, w.head = n-1, w.head+1 {
			if !w.link(w.head).straggles {
				w.drop(w.head)
			}
		}
	}
	const worthKeeping = 1 << 14
	if len(w.links) > worthKeeping && int(w.tail-w.head) < len(w.links)/16 {
		w.compact()
	}
}

// drop takes a payment out of the counts, and forgets the pair and the accounts that are left with none.
func (w *window) drop(r ref) {
	one, p, ended := w.payment(r), pair(r), true
	if id := w.link(r).repeats; id != 0 {
		p, ended = w.dropRepeat(id)
	}
	if ended {
		w.pairIndex.Remove(w.hashOf(one.from, one.to), p)
	}
	if one.priced() {
		w.transfer(one.from, one.to, one.amount.Decimal.Neg())
	}
	for d, id := range [...]accountID{in: one.to, out: one.from} {
		payments := &w.all[id].payments
		if payments[d]--; ended {
			w.adjacent[id].pairs[d]--
		}
		if payments[in]+payments[out] == 0 {
			w.forget(id)
		}
	}
}

// inOrder yields the payments pair after pair, from the pair that was paid longest ago. Added in that order, they make the same window.
func (w *window) inOrder() iter.Seq[payment] {
	return func(yield func(payment) bool) {
		for r := w.head; r != w.tail; r++ {
			if w.link(r).last <= w.expired {
				continue
			}
			for _, one := range w.byTime(pair(r), new([1]ref)) {
				if !yield(w.payment(one)) {
					return
				}
			}
		}
	}
}

// compact builds the same window anew, so that the memory of a burst can be freed.
func (w *window) compact() {
	old := *w
	*w = newWindow()
	w.expired = old.expired
	for p := range old.inOrder() {
		w.add(partiesOf(old.name(p.from), old.name(p.to)), p.stamp, p.detail)
	}
}

// A straggler is one that came after a later one.
type straggler struct {
	time engine.Time
	ref  ref
}

// A stragglerHeap implements [heap.Interface], with the earliest first. Push and Pop allocate, so only [heap.Fix] is used.
type stragglerHeap []straggler

func (h stragglerHeap) Len() int           { return len(h) }
func (h stragglerHeap) Less(i, j int) bool { return h[i].time < h[j].time }
func (h stragglerHeap) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *stragglerHeap) Push(p any)        { *h = append(*h, p.(straggler)) }

func (h *stragglerHeap) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}
