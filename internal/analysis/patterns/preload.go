package patterns

// A large window does not fit the processor's caches. As in the engine, these functions read the memory that a run of
// payments will need, in short loops whose misses overlap. They change nothing but a field called loaded,
// which stops the compiler from removing the reads.

// preloadRun is how many payments are preloaded at once.
const preloadRun = 32

func (w *window) preloadPayments(run []payment) {
	if w.index.Len() == 0 {
		return
	}
	var ids [2 * preloadRun]accountID
	for i := range run {
		ids[2*i] = w.index.Guess(run[i].actor.hash)
		ids[2*i+1] = w.index.Guess(run[i].target.hash)
	}
	var sum uint32
	for _, id := range ids[:2*len(run)] {
		sum += w.preloadAccount(id)
	}
	w.loaded = sum
}

// preloadExpiries returns how many of the first payments in the ledger have expired, up to a run of them.
func (w *window) preloadExpiries() (n int) {
	var repeated [preloadRun]repeatsID
	var sum uint32
	var repeats int
	for r := w.head; r != w.tail && n < preloadRun; r++ {
		l := w.link(r)
		if l.time > w.expired {
			break
		}
		sum += w.preloadAccount(l.payer()) + w.preloadAccount(l.payee())
		repeated[repeats] = l.repeats
		repeats += oneIf(l.repeats != 0)
		n++
	}
	for _, id := range repeated[:repeats] {
		sum += uint32(len(w.repeatsOf(id).timeline[0]))
	}
	w.loaded = sum
	return n
}

func (w *window) preloadAccount(a accountID) uint32 {
	sum := uint32(w.payments(a, in))
	if int(a) < len(w.purses.first) {
		sum += uint32(w.purses.first[a].payments[in])
	}
	return sum
}

// preloadPairs reads the first pair of each path that a round goes on from.
func (c *chainSearch) preloadPairs(paths []path) {
	w, d := c.search.window, c.near.direction
	var sum uint32
	for i := range paths {
		sum += uint32(w.link(ref(w.all[paths[i].account].newest[d])).payer())
	}
	c.loaded = sum
}
