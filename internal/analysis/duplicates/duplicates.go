// Package duplicates finds the payments whose id was seen on a payment that is still in the window.
package duplicates

import (
	"paygraph/engine"
	"paygraph/internal/analysis"
	"paygraph/internal/batch"
	"paygraph/internal/hashtable"
	"paygraph/internal/prefetch"
	"paygraph/internal/query"
)

// A Finder implements [analysis.Analysis] and [analysis.Screener].
type Finder struct {
	lifetime engine.Time
	clock    engine.Time
	seen     sightings
}

// New returns a finder that has seen no id, for a window in which payments have some lifetime.
func New(lifetime engine.Time) *Finder {
	return &Finder{lifetime: lifetime, clock: batch.NoTime}
}

func (f *Finder) inWindow(t engine.Time) bool { return f.clock-t < f.lifetime }

// runLength is how many ids are hashed, and their memory asked for, before the first is looked up.
const runLength = 32

// Screen implements [analysis.Screener].
func (f *Finder) Screen(rows batch.Rows, clock engine.Time) {
	f.clock = clock
	for rows.Len() > 0 {
		run := rows.Head(runLength)
		f.screenRun(run)
		rows = rows.After(run)
	}
}

func (f *Finder) screenRun(run batch.Rows) {
	var rows [runLength]int // the payments that have an id
	var keys [runLength]hashedKey
	var n int
	for row, outcome := range run.Each {
		id := run.ID(row)
		if outcome == batch.Pending && len(id) > 0 {
			rows[n] = row
			keys[n].key = keyOf(id)
			n++
		}
	}
	for i := range n { // apart, since bytes that were just written one by one are slow to read together
		keys[i].hash = hashtable.Hash(keys[i].key[:])
		prefetch.One(f.seen.latest.Home(keys[i].hash))
	}
	for i, row := range rows[:n] {
		k, t := &keys[i], run.Times[row]
		earlier, wasSeen := f.seen.timeOf(k)
		switch {
		case wasSeen && f.inWindow(earlier):
			run.Outcomes[row] = batch.Duplicate
		case t <= f.clock && f.inWindow(t): // so the graph is sure to take it in
			f.seen.add(k, t, f.clock)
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
	f.seen.forget(f.clock - f.lifetime)
	if id := rows.ID(row); len(id) > 0 {
		k := keyOf(id).hashed()
		f.seen.add(&k, f.clock, f.clock)
	}
}

// Agrees implements [analysis.Screener].
func (f *Finder) Agrees(checkpoint analysis.Analysis) bool {
	return f.seen.digest == checkpoint.(*Finder).seen.digest
}

// Count implements [analysis.Analysis]. The account counts duplicates, as it does every outcome.
func (*Finder) Count(*query.Figures) {}

// Describe implements [analysis.Analysis].
func (*Finder) Describe(*query.Moment, *analysis.Second) {}

// Blank implements [analysis.Analysis].
func (f *Finder) Blank() analysis.Analysis { return New(f.lifetime) }

// Checkpoint implements [analysis.Analysis]. It has only the digest.
func (f *Finder) Checkpoint() analysis.Analysis {
	return &Finder{seen: sightings{digest: f.seen.digest}}
}

// Seek implements [analysis.Analysis]. All that the finder knows is rebuilt from the lines.
func (*Finder) Seek(analysis.Analysis) {}
