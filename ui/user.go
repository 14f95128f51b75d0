package ui

import (
	"context"
	"fmt"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"paygraph/internal/query"
	"paygraph/internal/text"
)

// A userPage shows who one user paid and was paid by.
type userPage struct {
	name          string
	listsPayments bool // in place of the counterparties
	inquiry[query.User]
}

func (*userPage) rewinds() {}

func (p *userPage) askIfNeeded(m *model) tea.Cmd {
	run := m.run
	return p.refresh(m, func(ctx context.Context, s *scene) (*query.User, error) {
		return run.User(ctx, p.name, s.Target())
	})
}

const noPaymentInWindow = "no payment in the window; ← goes back in time"

// listedCounterparties bounds the cost of a frame. A hub's summary still counts them all.
const listedCounterparties = 1000

func (p *userPage) content(s *scene, inner size) content {
	c := content{title: query.Label(p.name), empty: p.whyNoAnswer(s)}
	if c.empty != "" {
		return c
	}
	u := p.answer
	c.notes = []string{
		"degree " + text.Number(len(u.Counterparties)),
		"at " + s.stampBeside(u.Clock, s.view.Moment.Clock),
	}
	c.empty = noPaymentInWindow
	c.lines = userSummary(u)
	if len(u.Counterparties) > 0 {
		c.lines = append(c.lines, p.caption())
	}
	c.lines = c.lines[:min(len(c.lines), max(0, inner.height-2))]
	if p.listsPayments {
		c.list = s.payments(u)
	} else {
		c.list = counterparties(u)
	}
	return c
}

// caption names the list on show, and the other.
func (p *userPage) caption() string {
	u := p.answer
	payments := "Payments"
	if sent, received := u.Totals(); sent+received > len(u.Payments) {
		payments = "The last " + text.Count(len(u.Payments), "payment")
	}
	if p.listsPayments {
		return bold(payments) + faint(" · p lists the counterparties")
	}
	return bold("Counterparties") + faint(" · p lists the payments")
}

func counterparties(u *query.User) (l list) {
	l.columns = []column{
		{ink: plain, elastic: 10, cut: cutName},
		{right: true, yields: 2, brief: withoutMoney},
		{right: true, yields: 2, brief: withoutMoney},
		{ink: faint, yields: 1},
	}
	for _, other := range u.Counterparties[:min(len(u.Counterparties), listedCounterparties)] {
		cells := []string{
			query.Label(other.Name),
			text.Number(other.Sent) + " sent" + query.Worth(other.AmountSent),
			text.Number(other.Received) + " received" + query.Worth(other.AmountReceived),
			other.Expiry(),
		}
		l.rows = append(l.rows, row{cells: cells, names: cells[0], key: other.Name, link: link{user: other.Name}})
	}
	return l
}

func withoutMoney(payments string) string {
	count, _, _ := strings.Cut(payments, " (")
	return count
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
