package donors

// The tables of a large file do not fit the processor's caches. These functions read the memory that a run of
// gifts will need, in short loops whose cache misses overlap. Their results mean nothing. The caller stores them
// only to keep the compiler from dropping the reads.

const runLength = 64

func (f *firstYears) preload(run []entry) (sum uint32) {
	if f.short.count == 0 {
		return 0
	}
	for i := range run {
		sum += f.index.Guess(run[i].donorHash)
	}
	for i := range run {
		sum += uint32(f.short.at(f.index.Guess(run[i].donorHash)).size)
	}
	return sum
}

func (gs *groups) preload(run []entry) (sum uint32) {
	if gs.all.count == 0 {
		return 0
	}
	for i := range run {
		sum += gs.index.Guess(run[i].groupHash)
	}
	for i := range run {
		sum += uint32(gs.all.at(gs.index.Guess(run[i].groupHash)).key)
	}
	for i := range run {
		gifts := &gs.all.at(gs.index.Guess(run[i].groupHash)).gifts
		sum += uint32(gifts.upTo.top() + gifts.above.top())
	}
	return sum
}
