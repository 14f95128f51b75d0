package accounts

import (
	"paygraph/internal/batch"
	"paygraph/internal/hashtable"
)

// preloadRun is how many payments are preloaded together.
const preloadRun = 32

// preload reads the memory that a run of payments will need. In a large table, each account costs three waits for
// memory: its slot, its row and its name. Here the waits of the whole run overlap. It changes no result.
func (all *rows) preload(run batch.Rows) {
	const fitsTheCache = 4 * pageSize
	if all.count < fitsTheCache {
		return
	}
	hashes := make([]uint32, 0, 2*preloadRun)
	for i := range run.Each {
		for _, name := range partiesOf(run.Batch, i) {
			hashes = append(hashes, hashtable.Hash(name))
		}
	}
	ids := make([]rowID, 0, 2*preloadRun)
	for _, hash := range hashes {
		ids = append(ids, all.byName.Guess(hash))
	}
	var loaded int64 // is kept, or else the compiler drops the reads
	for _, id := range ids {
		r := all.at(id)
		loaded += int64(len(r.name)) + r.payments[sent] + int64(r.currency)
	}
	for _, id := range ids {
		loaded += int64(all.at(id).name[0])
	}
	all.loaded = loaded
}
