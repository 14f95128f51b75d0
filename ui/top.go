package ui

import (
	"paygraph/engine"
	"paygraph/internal/query"
	"paygraph/internal/text"
)

var topPanel = &panel{draw: topUsers}

// topUsers lists the users of highest degree.
func topUsers(s *scene, _ size) content {
	return content{title: "Top users", notes: []string{"by degree"}, list: s.users(s.ByDegree), empty: s.empty("no user yet")}
}

var growingPanel = &panel{draw: growingUsers, hint: "growth"}

// growingUsers lists those whose degree grew most.
func growingUsers(s *scene, _ size) content {
	c := content{title: "Growing", list: s.users(s.ByGrowth), empty: s.empty("no one grew lately")}
	if len(c.rows) > 0 {
		c.notes = []string{"since " + s.stamp(s.GrowthSince)}
	}
	return c
}

func (s *scene) users(users []engine.User) list {
	l := list{columns: []column{{ink: plain, elastic: 8}, {ink: bold, right: true}, {ink: faint, right: true, optional: true}, {ink: faint, right: true, optional: true}, {right: true, optional: true}}}
	for _, u := range users {
		if !s.filter.Matches(u.Name) {
			continue
		}
		growth := ""
		sign, colour := direction(u.Growth > 0)
		if u.Growth != 0 {
			growth = sign + text.Number(max(u.Growth, -u.Growth))
		}
		cells := []string{query.Label(u.Name), text.Number(u.Degree), "", "", growth}
		if t, ok := s.TrafficOf(u.Name); ok {
			cells[2], cells[3] = text.Number(t.Payers)+" in "+text.Number(t.Payees)+" out", amountsOf(t)
		}
		l.rows = append(l.rows, row{cells, colour, u.Name, link{user: u.Name}})
	}
	return l
}

// amountsOf returns what a user has received and sent, or "" if the input has no amounts.
func amountsOf(t query.Traffic) string {
	if t.Received == "" {
		return ""
	}
	return "+" + query.Money(t.Received) + " −" + query.Money(t.Sent)
}
