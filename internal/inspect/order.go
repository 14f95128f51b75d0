package inspect

import (
	"paygraph/engine"
	"paygraph/internal/batch"
	"paygraph/internal/guard"
)

// An Order is how the times of a file follow each other.
type Order string

// The orders.
const (
	OldestFirst Order = "oldest first"
	Nearly      Order = "nearly oldest first"
	NewestFirst Order = "newest first"
	Unordered   Order = "in no order"
)

// orderOf judges some times by how many of them a window of some lifetime would find late.
func orderOf(all []engine.Time, lifetime engine.Time) Order {
	var rises, falls, late int
	clock := all[0]
	for i, t := range all[1:] {
		if t > all[i] {
			rises++
		} else if t < all[i] {
			falls++
		}
		clock = max(clock, t)
		if clock-t >= lifetime {
			late++
		}
	}
	switch {
	case falls == 0:
		return OldestFirst
	case falls > 4*rises:
		return NewestFirst
	case late >= 3 && 20*late > len(all):
		return Unordered
	}
	return Nearly
}

// withoutWrongDates leaves out the times that a run's guard would ignore, if they are at most one in twenty.
// Those are no reason for --sort, which would believe them.
func withoutWrongDates(all []engine.Time, rules engine.Rules) (believed []engine.Time) {
	var b batch.Batch
	for _, t := range all {
		b.Add(batch.Pending, t, batch.Span{}, batch.Span{})
	}
	g := guard.Guard{Options: guard.Defaults(rules), Newest: batch.NoTime, Record: new(guard.Record)}
	g.Judge(batch.Rows{Batch: &b, To: len(all)}, guard.Evidence{Final: true})
	for row, outcome := range b.Outcomes {
		if outcome == batch.Pending {
			believed = append(believed, all[row])
		}
	}
	if 20*(len(all)-len(believed)) > len(all) {
		return all
	}
	return believed
}
