package patterns

import "paygraph/internal/prefetch"

// A large window does not fit the processor's caches. So while the finder works on one payment, it asks for the memory
// of those that come next. That takes three steps, since each read gives the address of the next.
// No result depends on any of it.

// lead is how many payments lie between two of those steps.
const lead = 4

// prefetchFirst takes the steps for the first payments of a run, as if others had come before them.
func (w *window) prefetchFirst(run []payment) {
	for i := -3 * lead; i < min(0, len(run)-3*lead); i++ {
		w.prefetchAfter(run, i)
	}
}

// prefetchAfter takes one step each for three of the payments after run[i].
func (w *window) prefetchAfter(run []payment, i int) {
	if w.index.Len() == 0 {
		return
	}
	last := len(run) - 1
	far := &run[min(i+3*lead, last)]
	middle := &run[min(max(0, i+2*lead), last)]
	near := &run[min(max(0, i+lead), last)]

	payer := &w.all[w.index.Guess(near.actor.hash)]
	payee := &w.all[w.index.Guess(near.target.hash)]
	prefetch.Four(
		w.index.Home(far.actor.hash), w.index.Home(far.target.hash),
		w.entry(ref(payer.newest[out])), w.entry(ref(payee.newest[in])),
	)
	prefetch.Four(
		w.link(ref(payer.newest[out])), w.link(ref(payer.newest[in])),
		w.link(ref(payee.newest[out])), w.link(ref(payee.newest[in])),
	)
	w.prefetchAccounts(w.index.Guess(middle.actor.hash), w.index.Guess(middle.target.hash))
}

func (w *window) prefetchAccounts(a, b accountID) {
	if purses := w.purses.first; int(max(a, b)) < len(purses) {
		prefetch.Four(&w.all[a], &w.all[b], &purses[a], &purses[b])
	} else {
		prefetch.Two(&w.all[a], &w.all[b])
	}
}

// prefetchExpiries asks for the memory of the payments that will expire after the first.
func (w *window) prefetchExpiries() {
	if w.tail-w.head <= 3*lead {
		return
	}
	far, middle, near := w.link(w.head+3*lead), w.link(w.head+2*lead), w.link(w.head+lead)
	w.prefetchAccounts(far.payer(), far.payee())
	var ofMiddle *repeats
	var ofNear *[]hop
	if len(w.repeats) > 0 { // a payment with no repeats asks for the first, since a branch would cost more
		ofMiddle = w.repeatsOf(max(middle.repeats, 1))
		ofNear = &w.repeatsOf(max(near.repeats, 1)).timeline[0]
	}
	prefetch.Four(w.index.Home(w.all[near.payer()].hash), w.index.Home(w.all[near.payee()].hash), ofMiddle, ofNear)
}

// prefetchPairs asks for the first pair of each path that a round goes on from.
func (c *chainSearch) prefetchPairs(paths []path) {
	w, d := c.search.window, c.near.direction
	for i := range paths {
		prefetch.One(w.link(ref(w.all[paths[i].account].newest[d])))
	}
}
