package patterns

// repeats are the payments of a pair that has had more than one.
type repeats struct {
	timeline
	pair pair
}

// A repeatsID is an index in window.repeats, plus one. Zero stands for none.
type repeatsID int32

func (w *window) repeatsOf(id repeatsID) *repeats { return &w.repeats[id-1] }

// repeat adds a payment to a pair, and takes that out of its lists. From then on the payment stands for the pair.
func (w *window) repeat(p pair, r ref) {
	old := w.link(ref(p))
	if old.repeats == 0 {
		old.repeats = w.unusedRepeats()
		w.repeatsOf(old.repeats).add(w.hop(ref(p)))
	}
	w.link(r).repeats = old.repeats
	all := w.repeatsOf(old.repeats)
	all.add(w.hop(r))
	all.pair = pair(r)
	w.unlist(p)
}

// unusedRepeats returns empty ones: some that were freed, or else new ones.
func (w *window) unusedRepeats() repeatsID {
	last := len(w.freeRepeats) - 1
	if last < 0 {
		w.repeats = append(w.repeats, repeats{timeline: newTimeline()})
		return repeatsID(len(w.repeats))
	}
	id := w.freeRepeats[last]
	w.freeRepeats = w.freeRepeats[:last]
	return id
}

// dropRepeat drops the earliest of some repeats. It returns their pair, and whether that has no payment left.
func (w *window) dropRepeat(id repeatsID) (p pair, ended bool) {
	all := w.repeatsOf(id)
	all.dropEarliest()
	if !all.isEmpty() {
		return all.pair, false
	}
	const worthKeeping = 16
	if cap(all.timeline[0]) > worthKeeping {
		all.timeline = newTimeline()
	}
	w.freeRepeats = append(w.freeRepeats, id)
	return all.pair, true
}
