package patterns

// A large window does not fit the processor's caches. As in the engine, these functions read the memory that a run of
// payments will need, in short loops whose misses overlap. They change nothing but window.loaded, which keeps the reads.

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
	for i := range run {
		from, to := w.index.Guess(run[i].actor.hash), w.index.Guess(run[i].target.hash)
		sum += w.all[from].hash + w.all[to].hash + uint32(w.adjacent[from].hop+w.adjacent[to].hop)
	}
	w.loaded = sum
}

// preloadExpiries returns how many of the first payments in the ledger have expired, up to a run of them.
func (w *window) preloadExpiries() (n int) {
	var hashes [preloadRun]uint32
	for r := w.head; n < preloadRun && r != w.tail && w.time(r) <= w.expired; r, n = r+1, n+1 {
		hashes[n] = w.hashOf(w.link(r).from, w.link(r).to)
	}
	var sum uint32
	for _, hash := range hashes[:n] {
		sum += uint32(w.pairIndex.Guess(hash))
	}
	w.loaded = sum
	return n
}

func (w *window) preloadHops(round []hop) {
	var sum uint32
	for i := range round {
		sum += uint32(w.link(w.adjacent[round[i].account].newest[in]).from)
	}
	w.loaded = sum
}
