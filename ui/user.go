package ui

import (
	"context"
	"fmt"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"paygraph/internal/query"
	"paygraph/internal/text"
)

// A userPage shows who one user paid and was paid by.
// The graph does not keep that, so it is read from the input again.
type userPage struct {
	name string
	user *query.User // nil until it is read
	err  error

	line     int64     // of the moment that was read last
	nextRead time.Time // when a live screen may read again
	reading  bool
	ctx      context.Context
	stop     context.CancelFunc
}

func newUserPage(ctx context.Context, name string) *userPage {
	p := &userPage{name: name, line: -1}
	p.ctx, p.stop = context.WithCancel(ctx)
	return p
}

// A userAnswer is the run's answer to a question about a user.
type userAnswer struct {
	page     *userPage
	user     *query.User
	err      error
	nextRead time.Time
}

func (m *model) readUserIfNeeded() tea.Cmd {
	p, ok := m.page.(*userPage)
	if !ok || p.reading {
		return nil
	}
	s := m.scene()
	hasMoment := !s.loading && s.lost == nil
	tooSoon := !s.paused && s.now.Before(p.nextRead)
	if !hasMoment || tooSoon || s.Lines() == p.line {
		return nil
	}
	p.reading = true
	p.line = s.Lines()
	run, now := m.run, m.now
	return func() tea.Msg {
		user, err := run.User(p.ctx, p.name, s.Target())
		// Reading takes a processor from ingestion, so the longer it took, the longer the next read waits.
		took := now().Sub(s.now)
		return userAnswer{page: p, user: user, err: err, nextRead: now().Add(max(time.Second/2, 5*took))}
	}
}

func (a userAnswer) deliver() {
	p := a.page
	p.reading = false
	p.user = a.user
	p.err = a.err
	p.nextRead = a.nextRead
}

// listedCounterparties bounds the cost of a frame. A hub's summary still counts them all.
const listedCounterparties = 1000

func (p *userPage) content(s *scene, inner size) content {
	c := content{title: query.Label(p.name)}
	switch {
	case s.lost != nil:
		c.empty = "not kept for this moment: " + s.lost.Error()
		return c
	case p.err != nil:
		c.empty = "the payments are not known: " + p.err.Error()
		return c
	case p.user == nil:
		c.empty = "reading the window again…"
		return c
	}
	u := p.user
	c.notes = []string{
		"degree " + text.Number(len(u.Counterparties)),
		"at " + stampBeside(u.Clock, s.view.Moment.Clock),
	}
	c.empty = "no payment in the window; ← goes back in time"
	c.lines = userSummary(u)
	c.lines = c.lines[:min(len(c.lines), max(0, inner.height-2))]
	c.columns = []column{{ink: plain, elastic: 10}, {right: true}, {right: true}, {ink: faint, optional: true}}
	for _, other := range u.Counterparties[:min(len(u.Counterparties), listedCounterparties)] {
		cells := []string{
			query.Label(other.Name),
			text.Number(other.Sent) + " sent" + query.Worth(other.AmountSent),
			text.Number(other.Received) + " received" + query.Worth(other.AmountReceived),
			"expires in " + text.Seconds(other.ExpiresIn),
		}
		c.rows = append(c.rows, row{cells: cells, key: other.Name, link: link{user: other.Name}})
	}
	return c
}

func userSummary(u *query.User) (lines []string) {
	if u.Partial {
		lines = append(lines, bad("Partial:")+" the start of this window could not be read again.")
	}
	if len(u.Counterparties) == 0 {
		return lines
	}
	sent, received := u.Totals()
	top := u.Counterparties[0]
	return append(lines,
		fmt.Sprintf("Sent %s and received %s.",
			bold(text.Count(sent, "payment")+query.Worth(u.AmountSent)),
			bold(text.Number(received)+query.Worth(u.AmountReceived))),
		fmt.Sprintf("Most frequent: %s, %s, %s.",
			bold(clean(query.Label(top.Name))), text.Count(top.Payments(), "payment"), u.Closeness()),
		"")
}
