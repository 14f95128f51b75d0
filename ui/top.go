package ui

import (
	"strings"

	"paygraph/engine"
	"paygraph/internal/query"
	"paygraph/internal/text"
)

var topPanel = &panel{draw: topUsers}

// topUsers lists the users of highest degree.
func topUsers(s *scene, _ size) content {
	return content{
		title: "Top users",
		notes: []string{"by degree"},
		list:  s.users(s.ByDegree),
		empty: s.empty("no user yet"),
	}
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
	var l list
	l.columns = []column{
		{ink: plain, elastic: 8},                  // name
		{ink: bold, right: true},                  // degree
		{ink: faint, right: true, optional: true}, // payers and payees
		{ink: faint, right: true, optional: true}, // amounts
		{right: true, optional: true},             // growth
	}
	for _, u := range users {
		if !s.filter.Matches(u.Name) {
			continue
		}
		growth := ""
		sign, colour := direction(u.Growth > 0)
		if u.Growth != 0 {
			growth = sign + text.Number(max(u.Growth, -u.Growth))
		}
		var counterparties, amounts string
		if t, ok := s.TrafficOf(u.Name); ok {
			counterparties = text.Number(t.Payers) + " in " + text.Number(t.Payees) + " out"
			amounts = amountsOf(t)
		}
		l.rows = append(l.rows, row{
			cells: []string{query.Label(u.Name), text.Number(u.Degree), counterparties, amounts, growth},
			sign:  colour,
			key:   u.Name,
			link:  link{user: u.Name},
		})
	}
	return l
}

// amountsOf returns what a user has received and sent, or "" if their payments have no amounts.
func amountsOf(t query.Traffic) string {
	var words []string
	if len(t.Received) > 0 {
		words = append(words, "+"+t.Received.String())
	}
	if len(t.Sent) > 0 {
		words = append(words, "−"+t.Sent.String())
	}
	return strings.Join(words, " ")
}
