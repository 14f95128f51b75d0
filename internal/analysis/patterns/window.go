package patterns

import (
	"iter"

	"paygraph/engine"
	"paygraph/internal/analysis"
	"paygraph/internal/hashtable"
)

// A window is the payments that have not expired, by payer and payee.
//
// Its speed is bound by memory, so it is a few compact arrays that refer to each other by number.
// Each account has a list of the pairs that pay it, and one of those that it pays. Both run through the ledger.
type window struct {
	accounts
	ledger
	purses      purses
	pairIndex   hashtable.Table[pair] // see [shortList]
	repeats     []repeats
	freeRepeats []repeatsID
	currencies  currencyNumbers

	latest  engine.Time // the greatest time of any payment
	expired engine.Time // payments up to this time have left

	// outOfOrder has the payments that came after a later one. The ledger has the rest in the order of time.
	outOfOrder analysis.TimeHeap[ref]
}

func newWindow() window {
	return window{
		currencies: currencyNumbers{byCurrency: map[currency]currencyNumber{}},
		latest:     minTime,
		expired:    minTime,
	}
}

// add adds a payment, which then stands for its pair.
func (w *window) add(p *payment) ref {
	payer, payee := w.intern(p.actor), w.intern(p.target)
	r := w.push(p, payer, payee)
	if p.amount.Valid() {
		w.link(r).rough = w.roughly(&p.worth)
		w.purses.add(payer, out, &p.worth)
		w.purses.add(payee, in, &p.worth)
	}
	if !p.isFirstOfItsPair {
		old, isRepeat := w.pair(payer, payee)
		if isRepeat {
			w.repeat(old, r)
		}
	}
	w.list(pair(r))
	w.all[payer].payments[out]++
	w.all[payee].payments[in]++
	if p.time < w.latest {
		w.entry(r).outOfOrder = true
		w.outOfOrder.Add(p.time, r)
	}
	w.latest = max(w.latest, p.time)
	return r
}

// expire drops the payments up to a time.
func (w *window) expire(upTo engine.Time) {
	w.expired = upTo
	for len(w.outOfOrder) > 0 && w.outOfOrder[0].Time <= upTo {
		w.drop(w.outOfOrder.RemoveEarliest())
	}
	for w.head != w.tail && w.time(w.head) <= upTo {
		w.prefetchExpiries()
		if !w.entry(w.head).outOfOrder { // or else the heap has dropped it
			w.drop(w.head)
		}
		w.pop()
	}
	const smallLedger = 1 << 14
	mostlyEmpty := int(w.tail-w.head) < len(w.links)/16
	if mostlyEmpty && len(w.links) > smallLedger {
		w.rebuild(func(*payment) {}) // so that the memory of a burst can be freed
	}
}

// drop takes a payment out of the counts, and forgets the pair and the accounts that are left with none.
func (w *window) drop(r ref) {
	l := w.link(r)
	p, pairEnded := pair(r), true
	if l.repeats != 0 {
		p, pairEnded = w.dropRepeat(l.repeats)
	}
	if pairEnded {
		w.unlist(p)
	}
	worth := w.worth(r)
	if worth.amount.Valid() {
		w.currencies.release(l.rough.currency)
		w.purses.remove(l.payer(), out, &worth)
		w.purses.remove(l.payee(), in, &worth)
	}
	w.uncount(l.payer(), out)
	w.uncount(l.payee(), in)
}

// payment returns all that is known of one. It shares the window's memory.
func (w *window) payment(r ref) payment {
	l := w.link(r)
	return payment{
		actor:  w.name(l.payer()),
		target: w.name(l.payee()),
		worth:  w.worth(r),
		time:   l.time,
		line:   w.entry(r).line,
		place:  w.places.get(w.slot(r)),
		id:     w.id(r),
	}
}

// inOrder yields the payments pair after pair, from the pair that was paid longest ago.
// Added to an empty window in that order, they make the same window.
func (w *window) inOrder() iter.Seq[payment] {
	return func(yield func(payment) bool) {
		for r := w.head; r != w.tail; r++ {
			id := w.link(r).repeats
			standsForItsPair := id == 0 || w.repeatsOf(id).pair == pair(r)
			if !standsForItsPair {
				continue
			}
			for one := range w.between(pair(r), w.expired, maxTime, out) {
				if !yield(w.payment(one.ref)) {
					return
				}
			}
		}
	}
}

// rebuild builds the window anew, with a change to each payment.
func (w *window) rebuild(change func(*payment)) {
	old := *w
	*w = newWindow()
	w.expired = old.expired
	for p := range old.inOrder() {
		change(&p)
		w.add(&p)
	}
}
