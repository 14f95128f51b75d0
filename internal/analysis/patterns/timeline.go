package patterns

import (
	"slices"
	"sort"

	"paygraph/engine"
)

// A timeline is payments in the order of their times. It is cut into runs, so that it is quick to add one anywhere,
// as for a file that has its newest first. It has at least one run, and an empty one only if it has no other.
type timeline [][]hop

const longestRun = 256

// newTimeline returns an empty one, with room for a few payments. All of it lies in one cache line.
func newTimeline() timeline {
	var small struct {
		runs     [1][]hop
		payments [2]hop
	}
	small.runs[0] = small.payments[:0]
	return small.runs[:]
}

func (t timeline) isEmpty() bool { return len(t[0]) == 0 }

func (t timeline) latest() hop {
	run := t[len(t)-1]
	return run[len(run)-1]
}

// split returns the place of the first payment that is later than a time. That may be the end of the last run.
func (t timeline) split(at engine.Time) (run, i int) {
	const few = 8
	if len(t) == 1 && len(t[0]) <= few {
		for _, h := range t[0] {
			i += oneIf(h.time <= at)
		}
		return 0, i
	}
	run = sort.Search(len(t)-1, func(run int) bool { return t[run][len(t[run])-1].time > at })
	payments := t[run]
	i = sort.Search(len(payments), func(i int) bool { return payments[i].time > at })
	return run, i
}

// add adds a payment, after any others of its time.
func (t *timeline) add(h hop) {
	run, i := t.split(h.time)
	payments := slices.Insert((*t)[run], i, h)
	(*t)[run] = payments
	if len(payments) == longestRun {
		(*t)[run] = payments[:longestRun/2]
		*t = slices.Insert(*t, run+1, slices.Clone(payments[longestRun/2:]))
	}
}

func (t *timeline) dropEarliest() {
	(*t)[0] = slices.Delete((*t)[0], 0, 1)
	if t.isEmpty() && len(*t) > 1 {
		(*t)[0] = nil
		*t = (*t)[1:]
	}
}

// forward yields the payments that are later than from and earlier than to, the earliest first.
func (t timeline) forward(from, to engine.Time, yield func(hop) bool) {
	run, i := t.split(from)
	for ; run < len(t); run++ {
		for _, p := range t[run][i:] {
			if p.time >= to || !yield(p) {
				return
			}
		}
		i = 0
	}
}

// backward yields the same payments as forward, the latest first.
func (t timeline) backward(from, to engine.Time, yield func(hop) bool) {
	run, i := t.split(to - 1)
	for ; run >= 0; run-- {
		payments := t[run]
		for _, p := range slices.Backward(payments[:min(i, len(payments))]) {
			if p.time <= from || !yield(p) {
				return
			}
		}
		i = longestRun
	}
}
