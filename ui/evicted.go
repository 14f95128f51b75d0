package ui

import (
	"strconv"

	"paygraph/internal/query"
	"paygraph/internal/text"
)

var evictedPanel = &panel{digit: "5", weight: 3, list: evicted}

// evicted lists the edges that last left the window, and when the two had last paid.
func evicted(s *scene) content {
	const between = " ↔ "
	c := content{title: "Evicted", empty: s.emptyHistory("no edge has left the window")}
	if s.lost == nil {
		c.notes = []string{text.Count(s.Evicted, "edge")}
	}
	c.columns = []column{
		{ink: plain, elastic: 24, cut: cutPair(between)},
		{ink: faint, yields: 1},
	}
	c.rows = make([]row, 0, len(s.LastEvicted))
	for _, e := range s.LastEvicted {
		if !s.matches(e.Actor, e.Target) {
			continue
		}
		pair := query.Label(e.Actor) + between + query.Label(e.Target)
		c.rows = append(c.rows, row{
			cells: []string{pair, "last paid " + s.stamp(e.Paid)},
			names: pair,
			key:   pair + strconv.FormatInt(int64(e.Paid), 10),
			link:  link{user: e.Actor},
		})
	}
	return c
}
