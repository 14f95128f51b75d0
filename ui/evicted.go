package ui

import (
	"fmt"

	"paygraph/internal/query"
	"paygraph/internal/text"
)

var evictedPanel = &panel{draw: evicted}

// evicted lists the edges that last left the window, with the time that they did and their age then.
func evicted(s *scene, _ size) content {
	c := content{title: "Evicted", empty: s.emptyHistory("no edge has left the window")}
	if s.lost == nil {
		c.notes = []string{text.Count(s.Evicted, "edge")}
	}
	c.columns = []column{{ink: faint}, {ink: plain, elastic: 24}, {ink: faint, optional: true}}
	for _, e := range s.LastEvicted {
		if !s.filter.Matches(e.Actor, e.Target) {
			continue
		}
		age := text.Seconds(e.Clock-e.Paid) + " old"
		c.rows = append(c.rows, row{
			cells: []string{s.stamp(e.Clock), pairOf(e.Actor, " ↔ ", e.Target), age},
			key:   fmt.Sprint(e),
			link:  link{user: e.Actor},
		})
	}
	return c
}

// pairOf joins two names. It clips each, so that a long one does not hide the other.
func pairOf(actor, between, target string) string {
	return text.Clip(query.Label(actor), 40) + between + text.Clip(query.Label(target), 40)
}
