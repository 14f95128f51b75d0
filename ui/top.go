package ui

import (
	"paygraph/engine"
	"paygraph/internal/decode/money"
	"paygraph/internal/query"
	"paygraph/internal/text"
)

var topPanel = &panel{digit: "4", weight: 2, list: topUsers}

// topUsers lists the first users in the chosen order.
func topUsers(s *scene) content {
	order := s.orders.users
	c := order.list(s)
	c.title = "Top users"
	c.notes = append([]string{"by " + order.name}, c.notes...)
	c.empty = s.empty(order.empty)
	if order.isByMoney && !s.ByMoney && s.lost == nil && s.Users > 0 {
		c.empty = "not ranked yet"
	}
	return c
}

// nameColumn is the first of each order. The figure that it goes by comes next, and never yields.
var nameColumn = column{ink: plain, elastic: 8, cut: cutName}

// addUser adds a row, if the filter matches the name. It returns nil if not.
func (c *content) addUser(s *scene, name string, figures ...string) *row {
	if !s.matches(name) {
		return nil
	}
	label := query.Label(name)
	cells := append([]string{label}, figures...)
	c.rows = append(c.rows, row{cells: cells, names: label, key: name, link: link{user: name}})
	return &c.rows[len(c.rows)-1]
}

func usersByDegree(s *scene) content {
	var c content
	c.columns = append([]column{nameColumn, {ink: bold, right: true}, {right: true, yields: 3}}, trafficColumns...)
	for _, u := range s.ByDegree {
		s.addRanked(&c, u, text.Number(u.Degree), growthOf(u))
	}
	return c
}

func usersByGrowth(s *scene) content {
	var c content
	c.columns = append([]column{nameColumn, {right: true}, {ink: plain, right: true, yields: 3}}, trafficColumns...)
	for _, u := range s.ByGrowth {
		s.addRanked(&c, u, growthOf(u), "to "+text.Number(u.Degree))
	}
	if len(c.rows) > 0 {
		c.notes = []string{"since " + s.stamp(s.GrowthSince)}
	}
	return c
}

// trafficColumns have the payers, the payees and the money in and out. They are empty in a run that knows none.
var trafficColumns = []column{
	{ink: faint, right: true, yields: 1},
	{ink: faint, right: true, yields: 1},
	{ink: faint, right: true, yields: 2},
	{ink: faint, right: true, yields: 2},
}

func (s *scene) addRanked(c *content, u engine.User, first, second string) {
	t, _ := s.TrafficOf(u.Name)
	added := c.addUser(s, u.Name, first, second,
		someOf(t.Payers, "payer"), someOf(t.Payees, "payee"), signedSums("+", t.Received), signedSums("−", t.Sent))
	if added != nil {
		_, added.sign = direction(u.Growth > 0)
	}
}

var moneyColumns = []column{
	nameColumn,
	{ink: bold, right: true},
	{ink: faint, right: true, yields: 1},
	{ink: faint, right: true, yields: 2},
}

func usersByMoneyIn(s *scene) content {
	c := content{list: list{columns: moneyColumns}}
	for _, t := range s.ByReceived {
		c.addUser(s, t.Name, s.rankedSum("+", t.Received), someOf(t.Payers, "payer"), s.rankedSum("−", t.Sent))
	}
	return c
}

func usersByMoneyOut(s *scene) content {
	c := content{list: list{columns: moneyColumns}}
	for _, t := range s.BySent {
		c.addUser(s, t.Name, s.rankedSum("−", t.Sent), someOf(t.Payees, "payee"), s.rankedSum("+", t.Received))
	}
	return c
}

func usersByFindings(s *scene) content {
	var c content
	c.columns = []column{
		nameColumn,
		{ink: bold, right: true, yields: 3}, // the largest finding's money
		{ink: plain, yields: 2},
		{ink: faint, yields: 1},
	}
	for _, u := range s.ByFindings {
		added := c.addUser(s, u.Name, u.Largest.String(), text.Count(u.Findings, "finding"), s.stamp(u.Last))
		if added != nil && s.Clock-u.Last >= s.Rules.Lifetime() {
			added.link.at = &u.Last
		}
	}
	if s.Patterns.Total() > query.RankedFindings {
		c.notes = []string{"the last " + text.Number(query.RankedFindings)}
	}
	return c
}

func growthOf(u engine.User) string {
	if u.Growth == 0 {
		return ""
	}
	sign, _ := direction(u.Growth > 0)
	return sign + text.Number(max(u.Growth, -u.Growth))
}

// someOf returns "3 payers", or "" for none. The singular is padded, so that the numbers line up.
func someOf(n int, noun string) string {
	switch n {
	case 0:
		return ""
	case 1:
		return "1 " + noun + " "
	}
	return text.Count(n, noun)
}

// signedSums returns "+750.00 EUR". It only counts several currencies, which the user's page spells out.
func signedSums(sign string, sums money.Sums) string {
	switch len(sums) {
	case 0:
		return ""
	case 1:
		return sign + sums.String()
	}
	return sign + text.Number(len(sums)) + " currencies"
}

// rankedSum returns the part of some money that is in the currency by which users are ranked.
func (s *scene) rankedSum(sign string, sums money.Sums) string {
	currency := s.Money.Currency()
	amount := sums.Of(currency)
	if !amount.Valid() {
		return ""
	}
	return sign + amount.In(currency)
}
