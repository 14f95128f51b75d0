package ui

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"paygraph/engine"
	"paygraph/internal/query"
)

// A page is shown instead of the panels, until esc.
type page interface {
	content(*scene, size) content
}

// An asker is a page that asks the run about the moment on show.
type asker interface {
	// askIfNeeded returns nil unless the page is out of date.
	askIfNeeded(*model) tea.Cmd

	// stop drops an open question. The page may ask again later.
	stop()
}

// A rewinder is a page that changes with the moment on show.
type rewinder interface{ rewinds() }

// A visit is a page that another covers, and the row that was chosen on it.
type visit struct {
	page page
	at   selection
}

// longestTrail is how many pages esc can go back through.
const longestTrail = 50

// show covers the screen with a page.
func (m *model) show(p page) {
	if m.page != nil {
		m.trail = append(m.trail, visit{m.page, m.onPage})
		m.trail = m.trail[max(0, len(m.trail)-longestTrail):]
	}
	m.turnTo(visit{page: p})
}

// closePage goes back to the page before, or else to the panels.
func (m *model) closePage() {
	var before visit
	if last := len(m.trail) - 1; last >= 0 {
		before = m.trail[last]
		m.trail = m.trail[:last]
	}
	m.turnTo(before)
}

func (m *model) closeAllPages() {
	m.trail = nil
	m.closePage()
}

func (m *model) turnTo(v visit) {
	if leaving, ok := m.page.(asker); ok {
		leaving.stop()
	}
	m.page = v.page
	m.onPage = v.at
}

func (m *model) askIfNeeded() tea.Cmd {
	if p, ok := m.page.(asker); ok {
		return p.askIfNeeded(m)
	}
	return nil
}

// A link is where a row leads. It may have a time and a user both.
type link struct {
	at      *engine.Time
	user    string
	record  int64           // a line
	ignored *query.Rejected // nil unless that line was ignored
	finding *query.Finding
}

func (m *model) follow(l link) {
	if l.at != nil {
		m.goTo(*l.at)
	}
	switch {
	case l.finding != nil:
		m.show(findingPage{l.finding})
	case l.record != 0:
		m.show(&recordPage{link: l})
	case l.user != "":
		m.show(&userPage{name: l.user})
	}
}

// chosen returns the link of the chosen row. It is the zero value if there is no row.
func (m *model) chosen() link {
	at := m.activeSlot()
	c := m.content(m.scene(), at)
	if len(c.rows) == 0 {
		return link{}
	}
	return c.rows[c.index(*m.selection(at.panel))].link
}

// subject returns the link to what the screen is about: the user or the record of its page, or else the chosen row.
func (m *model) subject() link {
	switch p := m.page.(type) {
	case *userPage:
		return link{user: p.name}
	case *recordPage:
		return p.link
	}
	return m.chosen()
}

// goToSubject returns the user whom the screen is about, and rewinds to their payments if need be.
// If there is no such user, it says so in the footer.
func (m *model) goToSubject() (user string, ok bool) {
	l := m.subject()
	if l.user == "" {
		m.say("choose a row with a user first")
		return "", false
	}
	m.goToTimeOf(l)
	return l.user, true
}

// goToTimeOf rewinds to where a link's user has their payments. A finding's are still there until the first expires.
func (m *model) goToTimeOf(l link) {
	s := m.scene()
	hasExpired := func(e query.Evidence) bool { return s.Clock-e.Time >= s.Rules.Lifetime() }
	switch {
	case l.at != nil:
		m.goTo(*l.at)
	case l.finding != nil && slices.ContainsFunc(l.finding.Payments, hasExpired):
		m.goTo(l.finding.Clock)
	}
}

func (m *model) openSelected() {
	_, inTrace := m.page.(*tracePage)
	switch {
	case inTrace:
		m.showTrace()
	case m.active().draw != nil:
		m.full = !m.full
	default:
		m.follow(m.chosen())
	}
}
