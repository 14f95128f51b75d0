package monitor

import (
	"slices"

	"paygraph/engine"
	"paygraph/internal/analysis/causes"
	"paygraph/internal/decode"
	"paygraph/internal/query"
)

// topUsers is as many as a tall terminal shows.
const topUsers = 60

// Moment describes a watched monitor as it is.
func (m *Monitor) Moment(filter query.Filter) *query.Moment {
	s := m.graph.Snapshot()
	log := m.movesSoFar(&s)
	moment := &query.Moment{
		Figures: m.Copy(), Rules: m.rules, Histogram: s.Histogram, Second: s.Second,
		Since: log.Since(), Moves: log.Moves(), Greatest: log.Greatest(), Resumed: m.resumed, Filter: filter, GrowthSince: s.GrowthSince,
		LastEvicted: s.LastEvicted, LastIgnored: s.LastIgnored,
	}
	for _, p := range s.LastIgnored {
		if place := find(m.places.ignored[:], p.Line); place != (decode.Place{}) {
			moment.Places = append(moment.Places, query.Place{Line: p.Line, Text: place.String()})
		}
	}
	moment.ByDegree, moment.ByGrowth = m.graph.Top(topUsers, filter.Matcher())
	for i := m.skipped.Invalid - 1; i >= max(0, m.skipped.Invalid-keptInvalid) && m.invalid[i%keptInvalid].Line > 0; i-- {
		moment.LastInvalid = append(moment.LastInvalid, m.invalid[i%keptInvalid])
	}
	if m.finder != nil {
		moment.Findings = m.finder.Newest()
		for _, user := range slices.Concat(moment.ByDegree, moment.ByGrowth) {
			moment.Traffic = append(moment.Traffic, m.finder.Traffic(user.Name))
		}
	}
	shortenNames(moment)
	return moment
}

// WholeMoment is [Monitor.Moment] with every user in its lists.
func (m *Monitor) WholeMoment(filter query.Filter) *query.Moment {
	moment := m.Moment(filter)
	moment.ByDegree, moment.ByGrowth = m.graph.Top(moment.Users, filter.Matcher())
	shortenNames(moment)
	return moment
}

// shortenNames bounds a moment's size. See [query.ShortName].
func shortenNames(m *query.Moment) {
	shorten := func(names ...*string) {
		for _, name := range names {
			*name = query.ShortName(*name)
		}
	}
	shorten(&m.Second.Came.Leader.Name, &m.Second.Expired.Leader.Name)
	for _, users := range [][]engine.User{m.ByDegree, m.ByGrowth} {
		for i := range users {
			shorten(&users[i].Name)
		}
	}
	for i := range m.LastEvicted {
		shorten(&m.LastEvicted[i].Actor, &m.LastEvicted[i].Target)
	}
	for i := range m.LastIgnored {
		shorten(&m.LastIgnored[i].Actor, &m.LastIgnored[i].Target)
	}
}

// movesSoFar returns the log of moves as it would be if the current second ended now.
func (m *Monitor) movesSoFar(s *engine.Snapshot) causes.Log {
	log := m.moves
	if s.Users > 0 {
		log.Add(m.withLeaders(&s.Second), &s.Stats, m.rules.Lifetime())
	}
	return log
}

// Why returns the cause of the median's first move since a time, and what happened lately.
// If the median has only dipped within a second since then, the two are the same.
func (m *Monitor) Why(since engine.Time) (moved, lately query.Cause) {
	s := m.graph.Snapshot()
	log := m.movesSoFar(&s)
	lately = log.Lately(s.Users, m.rules.Lifetime())
	for _, move := range slices.Backward(log.Moves()) {
		if move.At >= since {
			return move.Cause, lately
		}
	}
	return lately, lately
}

// Busiest returns the user of the highest degree, and the edges that have lately come to them. The graph must not be empty.
func (m *Monitor) Busiest() (engine.User, engine.Leader) {
	top, _ := m.graph.Top(1, nil)
	top[0].Name = query.ShortName(top[0].Name)
	return top[0], new(m.movesSoFar(new(m.graph.Snapshot()))).Gained(top[0].Name)
}
