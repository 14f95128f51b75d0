package engine

import (
	"cmp"
	"maps"
	"slices"
	"time"
)

// model is the rules with no cleverness: it keeps every payment, and builds the
// graph from scratch whenever it is asked.
type model struct {
	rules    Rules
	accepted []Payment
	ahead    []Time // the run of payments that are far ahead
}

func (m *model) clock() Time {
	return slices.MaxFunc(m.accepted, func(a, b Payment) int { return cmp.Compare(a.Time, b.Time) }).Time
}

func (m *model) inWindow(t, clock Time) bool {
	age := time.Duration(min(clock-t, 1<<32)) * time.Second
	return m.rules.Window == Forever || age < m.rules.Window || m.rules.Inclusive && age == m.rules.Window
}

// usersOf returns the two users of a payment, in the same order whichever of them paid.
func usersOf(p Payment) [2]string { return [2]string{min(p.Actor, p.Target), max(p.Actor, p.Target)} }

func (m *model) edges() map[[2]string]bool {
	edges := map[[2]string]bool{}
	if len(m.accepted) == 0 {
		return edges
	}
	clock := m.clock()
	for _, p := range m.accepted {
		if m.inWindow(p.Time, clock) {
			edges[usersOf(p)] = true
		}
	}
	return edges
}

func (m *model) degrees() map[string]int {
	degrees := map[string]int{}
	for e := range m.edges() {
		degrees[e[0]]++
		degrees[e[1]]++
	}
	return degrees
}

func (m *model) sortedDegrees() []int { return slices.Sorted(maps.Values(m.degrees())) }

func (m *model) add(p Payment) Result {
	outcome := m.outcome(p)
	d := m.sortedDegrees()
	return Result{Median(d[(len(d)-1)/2] + d[len(d)/2]), outcome}
}

// gapIsReal reports whether the last three payments were far ahead, none more than the skew before the one it follows.
func (m *model) gapIsReal(skew Time) bool {
	if len(m.ahead) < 3 {
		return false
	}
	run := m.ahead[len(m.ahead)-3:]
	return run[0]-run[1] <= skew && run[1]-run[2] <= skew
}

func (m *model) outcome(p Payment) Outcome {
	skew := Time(m.rules.MaxSkew / time.Second)
	farAhead := skew > 0 && len(m.accepted) > 0 && p.Time-m.clock() > skew
	if farAhead {
		m.ahead = append(m.ahead, p.Time)
		if !m.gapIsReal(skew) {
			return Ahead
		}
	}
	m.ahead = nil
	m.accepted = append(m.accepted, p)
	if !m.inWindow(p.Time, m.clock()) {
		return Late
	}
	clock := m.clock()
	for _, q := range m.accepted[:len(m.accepted)-1] {
		if m.inWindow(q.Time, clock) && usersOf(q) == usersOf(p) {
			return Repeat
		}
	}
	return NewEdge
}
