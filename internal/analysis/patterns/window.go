package patterns

import (
	"iter"

	"paygraph/engine"
	"paygraph/internal/hashtable"
)

// A window is the payments that have not expired, by payer and payee.
//
// Its speed is bound by memory, so it is a few compact arrays that refer to each other by number. Each payment is
// linked to the one before it on each of its two accounts. Expiry leaves those links alone: whoever follows them
// must skip the payments that have expired.
type window struct {
	accounts
	ledger
	pairIndex   hashtable.Table[pair]
	repeats     []repeats
	freeRepeats []repeatsID

	latest     engine.Time // the greatest time of any payment
	expired    engine.Time // payments up to this time have left
	outOfOrder timeHeap    // the payments that came after a later one; the ledger has the rest in the order of time
	loaded     uint32      // see preload.go
}

func newWindow() window { return window{latest: minTime, expired: minTime} }

// add adds a payment, and returns its pair.
func (w *window) add(names *parties, when stamp, d *detail) pair {
	p := payment{from: w.intern(names.actor), to: w.intern(names.target), stamp: when, detail: d}
	old, repeated := w.pair(p.from, p.to)
	r := w.push(p)
	l := w.link(r)
	if repeated {
		w.repeat(old, r)
	} else {
		w.pairIndex.Add(pairHash(names.actor.hash, names.target.hash), pair(r))
	}
	for side, id := range [...]accountID{in: p.to, out: p.from} {
		w.all[id].payments[side]++
		adjacent := &w.adjacent[id]
		l.older[side] = adjacent.newest[side]
		adjacent.newest[side] = r
		if !repeated {
			adjacent.pairs[side]++
		}
	}
	if p.priced() {
		w.transfer(p.from, p.to, p.amount.Decimal)
	}
	l.outOfOrder = p.time < w.latest
	w.latest = max(w.latest, p.time)
	if l.outOfOrder {
		w.outOfOrder.add(timedRef{time: p.time, ref: r})
	}
	return pair(r)
}

// oldest returns the earliest time in a window that is not empty.
func (w *window) oldest() engine.Time {
	if len(w.outOfOrder) > 0 {
		return min(w.outOfOrder[0].time, w.time(w.head))
	}
	return w.time(w.head)
}

// expire drops the payments up to a time.
func (w *window) expire(upTo engine.Time) {
	w.expired = upTo
	for len(w.outOfOrder) > 0 && w.outOfOrder[0].time <= upTo {
		w.drop(w.outOfOrder[0].ref)
		w.outOfOrder.removeEarliest()
	}
	for n := w.preloadExpiries(); n > 0; n = w.preloadExpiries() {
		for range n {
			if !w.link(w.head).outOfOrder { // or else the heap has dropped it
				w.drop(w.head)
			}
			w.head++
		}
	}
	const smallLedger = 1 << 14
	mostlyEmpty := int(w.tail-w.head) < len(w.links)/16
	if mostlyEmpty && len(w.links) > smallLedger {
		w.compact()
	}
}

// drop takes a payment out of the counts, and forgets the pair and the accounts that are left with none.
func (w *window) drop(r ref) {
	dropped := w.payment(r)
	p := pair(r)
	pairEnded := true
	if id := w.link(r).repeats; id != 0 {
		p, pairEnded = w.dropRepeat(id)
	}
	if pairEnded {
		w.pairIndex.Remove(w.hashOf(dropped.from, dropped.to), p)
	}
	if dropped.priced() {
		w.transfer(dropped.from, dropped.to, dropped.amount.Decimal.Neg())
	}
	for side, id := range [...]accountID{in: dropped.to, out: dropped.from} {
		payments := &w.all[id].payments
		payments[side]--
		if pairEnded {
			w.adjacent[id].pairs[side]--
		}
		if payments[in]+payments[out] == 0 {
			w.forget(id)
		}
	}
}

// inOrder yields the payments pair after pair, from the pair that was paid longest ago.
// Added to an empty window in that order, they make the same window.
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
