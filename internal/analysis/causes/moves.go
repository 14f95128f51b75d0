package causes

import (
	"slices"

	"paygraph/engine"
	"paygraph/internal/query"
)

const (
	// Kept is how many moves a log has at least, once there were that many.
	Kept = 200

	keptGreatest = 10
)

// moves are the entries of a log. They are a list that is never changed in place, so that copies can share it.
type moves struct {
	head     *node
	length   int
	greatest []query.Move // of those before the newest
}

type node struct {
	query.Move
	older *node
}

// newest returns nil if there is no move.
func (all *moves) newest() *query.Move {
	if all.head == nil {
		return nil
	}
	return &all.head.Move
}

func (all *moves) replaceNewest(m query.Move) { all.head = &node{m, all.head.older} }

// add adds a move, as an entry of its own or as part of the newest. The first window was full at the time filled.
func (all *moves) add(next query.Move, period, filled engine.Time) {
	switch {
	case all.head != nil && slidesOn(all.head, &next, period):
		m := all.head.Move
		m.Cause = combined(m.Cause, next.Cause)
		all.replaceNewest(extended(m, &next))
	case all.head != nil && flickersOn(all.head, &next, period):
		m := all.head.Move
		m.Flips++
		m.From, m.Cause, m.CauseFrom = next.From, next.Cause, next.CauseFrom
		all.replaceNewest(extended(m, &next))
	default:
		all.greatest = all.greatestSince(filled)
		all.head = &node{next, all.head}
		all.length++
		if all.length == 2*Kept {
			all.set(all.newestFirst()[:Kept])
		}
	}
}

// slidesOn reports whether the next move goes on the same way within a period, and names nothing new.
func slidesOn(m *node, next *query.Move, period engine.Time) bool {
	who := next.Cause.Who()
	namesNothingNew := next.Cause.Jump == 0 && (who == "" || who == m.Cause.Who())
	return m.Flips == 0 && rose(&m.Move) == rose(next) && next.At-m.At <= period && namesNothingNew
}

// flickersOn reports whether the median has turned round twice and stays within one degree, with no user or jump
// behind that. It must not have stood still for over five windows.
func flickersOn(m *node, next *query.Move, period engine.Time) bool {
	const oneDegree, longestPause = 2, 20
	turnsAgain := m.older != nil && rose(&m.older.Move) != rose(&m.Move) && rose(&m.Move) != rose(next)
	isSmall := max(m.High, next.To)-min(m.Low, next.To) <= oneDegree
	isCrowd := isOfTheCrowd(m.Cause) && isOfTheCrowd(next.Cause)
	return (m.Flips > 0 || turnsAgain) && isSmall && isCrowd && next.At-m.At <= longestPause*period
}

func isOfTheCrowd(c query.Cause) bool { return c.Who() == "" && c.Jump == 0 }

func rose(m *query.Move) bool { return m.To > m.From }

// extended returns a move that ends as the next does.
func extended(m query.Move, next *query.Move) query.Move {
	m.At, m.To, m.CauseTo = next.At, next.To, next.CauseTo
	m.Low, m.High = min(m.Low, next.To), max(m.High, next.To)
	return m
}

// set replaces the entries with some that are newest first.
func (all *moves) set(newestFirst []query.Move) {
	all.head = nil
	all.length = len(newestFirst)
	for _, m := range slices.Backward(newestFirst) {
		all.head = &node{m, all.head}
	}
}

func (all *moves) newestFirst() []query.Move {
	var list []query.Move
	for n := all.head; n != nil; n = n.older {
		list = append(list, n.Move)
	}
	return list
}

// greatestSince returns the greatest moves, in the order of [query.Greater]. The median moves far while the first
// window fills, and that is no news, so a move counts only if it began once that was full.
func (all *moves) greatestSince(filled engine.Time) []query.Move {
	newest := all.newest()
	if newest == nil || newest.First < filled {
		return all.greatest
	}
	rank, _ := slices.BinarySearchFunc(all.greatest, *newest, query.Greater)
	if rank == keptGreatest {
		return all.greatest
	}
	others := all.greatest[:min(len(all.greatest), keptGreatest-1)]
	return slices.Insert(slices.Clone(others), rank, *newest)
}
