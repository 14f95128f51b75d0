package patterns

// A large window does not fit the processor's caches. As in the engine, these functions read the memory that a run of
// payments will need, in short loops whose misses overlap. They change nothing but window.loaded,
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
	for i := range run {
		from, to := w.index.Guess(run[i].actor.hash), w.index.Guess(run[i].target.hash)
		sum += w.all[from].hash + w.all[to].hash + uint32(w.adjacent[from].newest[out]+w.adjacent[to].newest[in])
	}
	w.loaded = sum
}

// preloadExpiries returns how many of the first payments in the ledger have expired, up to a run of them.
func (w *window) preloadExpiries() (n int) {
	var hashes [preloadRun]uint32
	for r := w.head; r != w.tail && n < preloadRun; r++ {
		if w.time(r) > w.expired {
			break
		}
		l := w.link(r)
		hashes[n] = w.hashOf(l.from, l.to)
		n++
	}
	var sum uint32
	for _, hash := range hashes[:n] {
		sum += uint32(w.pairIndex.Guess(hash))
	}
	w.loaded = sum
	return n
}
