package explain

import (
	"context"
	"slices"

	"paygraph/internal/query"
	"paygraph/internal/text"
)

// The text has only so many rows of a list. JSON has them all.
const (
	userRows  = 40
	traceRows = 100 // each way
)

// A UserPage is the account of one user at a moment.
type UserPage struct {
	Input   string
	Moment  *query.Moment
	User    *query.User
	Trace   *query.Trace  // nil if none was asked for
	Record  *query.Record // of the line that was asked for; nil if none was
	Absence *Absence      // nil if the user has a payment in the window
}

// A UserQuestion says which page is wanted.
type UserQuestion struct {
	Name  string
	Hops  int  // of the trace, or zero for none
	Whole bool // the page is to list every payment
}

// ReadUser returns a user's page. It fails for a name that a finished input never had.
func ReadUser(ctx context.Context, run query.Run, m *query.Moment, q UserQuestion) (_ *UserPage, err error) {
	page := &UserPage{Input: run.Status().Name, Moment: m}
	at := m.Target()
	at.Whole = q.Whole
	page.User, err = run.User(ctx, q.Name, at)
	if err != nil {
		return nil, err
	}
	if len(page.User.Counterparties) == 0 {
		page.Absence, err = ReadAbsence(ctx, run, m, q.Name)
		if err != nil {
			return nil, err
		}
	}
	if q.Hops > 0 {
		page.Trace, err = run.Trace(ctx, q.Name, q.Hops, at)
	}
	return page, err
}

// Text returns the page for people. A trace takes the place of its lists.
func (page *UserPage) Text() string {
	m, u := page.Moment, page.User
	p := new(text.Page)
	p.Line("%s in %s, after %s", query.Label(u.Name), page.Input, m.LineName(m.Lines()))
	p.Line("clock %s; window %s", m.Clock, query.WindowName(m.Rules.Window))
	for _, warning := range page.warnings() {
		p.Line("warning: %s", warning)
	}
	if page.Absence != nil {
		p.Line("no payment in the window")
		for _, clause := range page.Absence.Account() {
			p.Line("%s", clause)
		}
		recordTable(p, page.Record)
		return p.String()
	}
	sent, received := u.Totals()
	top := u.Counterparties[0]
	p.Line("degree %s; sent %s and received %s",
		text.Number(len(u.Counterparties)),
		text.Count(sent, "payment")+query.Worth(u.AmountSent),
		text.Number(received)+query.Worth(u.AmountReceived))
	p.Line("most frequent: %s, %s, %s", query.Label(top.Name), text.Count(top.Payments(), "payment"), u.Closeness())
	recordTable(p, page.Record)
	if page.Trace != nil {
		traceTables(p, page.Trace)
	} else {
		counterpartyTable(p, u)
		paymentTable(p, u)
	}
	return p.String()
}

func (page *UserPage) warnings() []string {
	warnings := page.Moment.Warnings(page.Moment.Rules)
	switch {
	case page.Trace != nil:
		warnings = append(warnings, page.Trace.Warnings()...)
	case page.User.Partial:
		warnings = append(warnings, query.PartialWindow)
	}
	lacksAmount := func(e query.Evidence) bool { return !e.Amount.Valid() }
	if page.Moment.Money.Priced && slices.ContainsFunc(page.User.Payments, lacksAmount) {
		warnings = append(warnings, "the sums lack the payments that have no readable amount")
	}
	return warnings
}

func counterpartyTable(p *text.Page, u *query.User) {
	for _, other := range u.Counterparties[:min(len(u.Counterparties), userRows)] {
		p.Row(
			query.Label(other.Name),
			text.Number(other.Sent)+" sent"+query.Worth(other.AmountSent),
			text.Number(other.Received)+" received"+query.Worth(other.AmountReceived),
			other.Expiry(),
		)
	}
	p.Table("Counterparties")
	sayMore(p, len(u.Counterparties)-userRows)
}

func paymentTable(p *text.Page, u *query.User) {
	for _, e := range u.Payments[:min(len(u.Payments), userRows)] {
		other := "to   " + query.Label(e.Target)
		if e.Target == u.Name {
			other = "from " + query.Label(e.Actor)
		}
		p.Row(e.Time.String(), other, e.Money(), query.LineName(e.Line, e.Place), text.Clip(e.ID, 80))
	}
	p.Table("Payments, newest first")
	sent, received := u.Totals()
	sayMore(p, sent+received-userRows)
}

// sayMore ends a table that lacks so many rows, if that is any.
func sayMore(p *text.Page, rows int) {
	if rows > 0 {
		p.Line("  and %s more; --json has them all", text.Number(rows))
	}
}

func traceTables(p *text.Page, t *query.Trace) {
	for _, side := range t.Sides() {
		rows := side.Rows(traceRows)
		for _, row := range rows {
			b := row.Branch
			if b == nil {
				p.Row(row.Prefix+row.More(), "", "", "", "")
				continue
			}
			first := b.First()
			place := query.LineName(first.Line, first.Place)
			p.Row(row.Prefix+query.Label(b.Name), b.Money(), first.Time.String(), place, t.Note(b))
		}
		if len(rows) == 0 {
			p.Row("no one in this window")
		}
		p.Table(t.Heading(side))
	}
}
