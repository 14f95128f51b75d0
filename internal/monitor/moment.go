package monitor

import (
	"paygraph/engine"
	"paygraph/internal/analysis"
	"paygraph/internal/query"
)

// Moment describes a watched monitor as it is.
func (m *Monitor) Moment(listing query.Listing) *query.Moment {
	return m.moment(listing, query.ListedUsers)
}

// WholeMoment is [Monitor.Moment] with every user in its lists.
func (m *Monitor) WholeMoment(listing query.Listing) *query.Moment {
	return m.moment(listing, m.stats.Users)
}

func (m *Monitor) moment(listing query.Listing, users int) *query.Moment {
	s := m.graph.Snapshot()
	moment := &query.Moment{
		Figures:     m.Figures().Clone(),
		Rules:       m.rules,
		Histogram:   s.Histogram,
		Second:      s.Second,
		Resumed:     m.resumed,
		Listing:     listing,
		GrowthSince: s.GrowthSince,
		LastEvicted: s.LastEvicted,
	}
	moment.ByDegree, moment.ByGrowth = m.graph.Top(users, listing.Filter.Matcher())
	open := m.fullSecond(s.Second)
	for _, a := range m.analyses {
		a.Describe(moment, open)
	}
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
}

// OpenSecond returns the second that a watched monitor's clock is in, so far. It lasts until the monitor is next used.
func (m *Monitor) OpenSecond() *analysis.Second { return m.fullSecond(m.graph.Snapshot().Second) }

// TopUser returns the user of the highest degree. The graph must not be empty.
func (m *Monitor) TopUser() engine.User {
	top, _ := m.graph.Top(1, nil)
	top[0].Name = query.ShortName(top[0].Name)
	return top[0]
}
