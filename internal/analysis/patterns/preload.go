package patterns

// A large window does not fit the processor's caches. As in the engine, these functions read the memory that a run of
// payments will need, in short loops whose misses overlap. They change nothing but a field called loaded,
// which stops the compiler from removing the reads.

// preloadRun is how many payments are preloaded at once.
const preloadRun = 32

func (w *window) preloadPayments(run []parties) {
	if w.index.Len() == 0 {
		return
	}
	var sum uint32
	for i := range run {
		from, to := run[i].actor.hash, run[i].target.hash
		sum += uint32(w.index.Guess(from)+w.index.Guess(to)) + uint32(w.pairIndex.Guess(pairHash(from, to)))
	}
	var ids [preloadRun][2]accountID
	for i := range run {
		from, to := w.index.Guess(run[i].actor.hash), w.index.Guess(run[i].target.hash)
		sum += w.preloadAccount(from) + w.preloadAccount(to)
		ids[i] = [2]accountID{out: from, in: to}
	}
	for i := range run {
		for side, id := range ids[i] {
			sum += uint32(w.entry(ref(w.adjacent[id].newest[side])).line)
		}
	}
	w.loaded = sum
}

// preloadExpiries returns how many of the first payments in the ledger have expired, up to a run of them.
func (w *window) preloadExpiries() (n int) {
	var hashes [preloadRun]uint32
	var sum uint32
	for r := w.head; r != w.tail && n < preloadRun; r++ {
		if w.time(r) > w.expired {
			break
		}
		l := w.link(r)
		hashes[n] = w.hashOf(l.from, l.to)
		sum += w.preloadAccount(l.from) + w.preloadAccount(l.to) + uint32(w.entry(r).line)
		if l.repeats != 0 {
			sum += uint32(len(w.repeats[l.repeats-1].timeline[0]))
		}
		n++
	}
	for _, hash := range hashes[:n] {
		sum += uint32(w.pairIndex.Guess(hash))
	}
	w.loaded = sum
	return n
}

func (w *window) preloadAccount(a accountID) uint32 {
	sum := w.all[a].hash + uint32(w.payments(a, in))
	purses := w.pursesOf(a)
	if len(purses) > 0 {
		sum += uint32(purses[0].payments[in]) + uint32(purses[0].total[out].Decimals())
	}
	return sum
}

// preloadPairs reads the first pair of each step that a round goes on from.
func (c *chainSearch) preloadPairs(steps []step) {
	w, d := c.search.window, c.near.direction
	var sum uint32
	for i := range steps {
		sum += uint32(w.link(ref(w.adjacent[steps[i].account].newest[d])).from)
	}
	c.loaded = sum
}
