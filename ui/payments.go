package ui

import (
	"regexp"
	"strconv"
	"strings"

	"paygraph/internal/query"
	"paygraph/internal/text"
)

// showPayments turns a user's page from the counterparties to the payments, or back.
// Anywhere else it opens the payments of the chosen user.
func (m *model) showPayments() {
	if p, ok := m.page.(*userPage); ok {
		p.listsPayments = !p.listsPayments
		m.onPage = selection{}
		return
	}
	if user, ok := m.goToSubject(); ok {
		m.show(&userPage{name: user, listsPayments: true})
	}
}

// payments lists a user's payments, newest first. Each leads to its record.
func (s *scene) payments(u *query.User) (l list) {
	l.columns = []column{
		{ink: faint, yields: 3},                 // time
		{},                                      // direction
		{ink: plain, elastic: 10, cut: cutName}, // the other user
		{ink: plain, right: true, yields: 4, brief: briefMoney}, // money
		{ink: faint, yields: 2},                                 // line
		{ink: faint, yields: 1},                                 // id
	}
	for _, p := range u.Payments {
		other, way, sign := p.Target, "→ to", marked
		if p.Actor != u.Name {
			other, way, sign = p.Actor, "← from", good
		}
		label := query.Label(other)
		l.rows = append(l.rows, row{
			cells: []string{s.stamp(p.Time), way, label, p.Money(), query.LineName(p.Line, p.Place), p.ID},
			names: label,
			sign:  sign,
			key:   strconv.FormatInt(p.Line, 10),
			link:  link{user: other, record: p.Line},
		})
	}
	return l
}

// longFraction finds the decimals that follow the first three significant ones.
var longFraction = regexp.MustCompile(`(\.0*[1-9]\d\d)\d\d+`)

// briefMoney turns "136.00132335571359964 DAI" into "136.00132… DAI". Of several currencies it keeps the first.
func briefMoney(sums string) string {
	const longest = 19
	first, _, hasMore := strings.Cut(sums, ", ")
	first = longFraction.ReplaceAllString(first, "$1…")
	if hasMore {
		first += ", …"
	}
	return text.Clip(first, longest)
}
