// Package duplicates finds the payments whose id was seen on a payment that is still in the window.
package duplicates

import (
	"crypto/sha256"
	"encoding/binary"

	"paygraph/engine"
	"paygraph/internal/analysis"
	"paygraph/internal/batch"
	"paygraph/internal/query"
)

// A Finder implements [analysis.Analysis] and [analysis.Screener].
type Finder struct {
	lifetime engine.Time
	clock    engine.Time

	times  map[key]engine.Time // of the payment that has each id; it may have left the window
	queue  []sighting          // all since the clock was a window earlier, oldest first. They never change.
	digest uint64              // the sum of their hashes
}

// A key stands for an id of any length.
type key [2]uint64

func keyOf(id []byte) key {
	var bytes [sha256.Size]byte
	if len(id) < 16 {
		copy(bytes[:], id)
		bytes[15] = byte(len(id))
	} else {
		bytes = sha256.Sum256(id)
	}
	return key{binary.LittleEndian.Uint64(bytes[:]), binary.LittleEndian.Uint64(bytes[8:])}
}

// A sighting is a payment with an id, which the graph took in.
type sighting struct {
	key   key
	time  engine.Time
	clock engine.Time // after it
}

func (s *sighting) hash() (h uint64) {
	const oddAndIrregular = 0x9e3779b97f4a7c15
	for _, word := range [...]uint64{s.key[0], s.key[1], uint64(s.time), uint64(s.clock)} {
		h = (h ^ word) * oddAndIrregular
		h ^= h >> 32
	}
	return h
}

// New returns a finder that has seen no id, for a window in which payments have some lifetime.
func New(lifetime engine.Time) *Finder {
	return &Finder{lifetime: lifetime, clock: batch.NoTime, times: map[key]engine.Time{}}
}

func (f *Finder) inWindow(t engine.Time) bool { return f.clock-t < f.lifetime }

// Screen implements [analysis.Screener].
func (f *Finder) Screen(rows batch.Rows, clock engine.Time) {
	f.clock = clock
	for row, outcome := range rows.Each {
		id := rows.ID(row)
		if outcome != batch.Pending || len(id) == 0 {
			continue
		}
		k, t := keyOf(id), rows.Times[row]
		earlier, wasSeen := f.times[k]
		switch {
		case wasSeen && f.inWindow(earlier):
			rows.Outcomes[row] = batch.Duplicate
		case t <= clock && f.inWindow(t): // so the graph is sure to take it in
			f.add(sighting{key: k, time: t, clock: clock})
		}
	}
}

// Observe implements [analysis.Analysis]. It takes the id of a payment that has moved the clock.
func (f *Finder) Observe(rows batch.Rows, graph *engine.Stats) {
	row := rows.From
	if !rows.Outcomes[row].Applied() || rows.Times[row] <= f.clock {
		return
	}
	f.clock = graph.Clock
	f.forgetOld()
	if id := rows.ID(row); len(id) > 0 {
		f.add(sighting{key: keyOf(id), time: f.clock, clock: f.clock})
	}
}

func (f *Finder) add(s sighting) {
	f.times[s.key] = s.time
	f.queue = append(f.queue, s)
	f.digest += s.hash()
}

func (f *Finder) forgetOld() {
	for len(f.queue) > 0 && !f.inWindow(f.queue[0].clock) {
		oldest := &f.queue[0]
		if f.times[oldest.key] == oldest.time { // or else the id came again
			delete(f.times, oldest.key)
		}
		f.digest -= oldest.hash()
		f.queue = f.queue[1:]
	}
}

// Agrees implements [analysis.Screener].
func (f *Finder) Agrees(checkpoint analysis.Analysis) bool {
	return f.digest == checkpoint.(*Finder).digest
}

// Count implements [analysis.Analysis]. The account counts duplicates, as it does every outcome.
func (*Finder) Count(*query.Figures) {}

// Describe implements [analysis.Analysis].
func (*Finder) Describe(*query.Moment, *analysis.Second) {}

// Blank implements [analysis.Analysis].
func (f *Finder) Blank() analysis.Analysis { return New(f.lifetime) }

// Checkpoint implements [analysis.Analysis]. It has only the digest.
func (f *Finder) Checkpoint() analysis.Analysis { return &Finder{digest: f.digest} }

// Seek implements [analysis.Analysis]. All that the finder knows is rebuilt from the lines.
func (*Finder) Seek(analysis.Analysis) {}
