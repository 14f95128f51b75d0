package export

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"paygraph/internal/query"
	"paygraph/internal/text"
	"paygraph/internal/viewer/explain"
)

// These are the limits of a case report, besides those of its dossier.
const (
	openingAlerts   = 5
	openingFindings = 2
	drawnOfEachKind = 6
	caseTraceRows   = 60 // each way
)

// A caseReport is all that the page about one account shows.
type caseReport struct {
	*query.Dossier
	Input, Command string
	Whole          *query.Moment // the end of the input
	Losses         int64

	// These are of the chosen line, and open the page.
	Alerts  []query.Event
	Opening []shape

	Shapes  []shape          // of the other findings that are drawn
	Undrawn []*query.Finding // the rest of those in the dossier

	TracedAt     *query.Moment
	Trace        *query.Trace
	TraceProblem string // why there is none
}

func writeCase(ctx context.Context, w io.Writer, run query.Run, request *Request) (written, error) {
	view, err := run.View(ctx, "", 0)
	if err != nil {
		return written{}, err
	}
	dossier, err := explain.ReadDossier(ctx, run, request.Moment, request.User)
	if err != nil {
		return written{}, err
	}
	if len(dossier.Payments) == 0 {
		return written{}, noPayment(dossier, request.Moment)
	}
	c := &caseReport{
		Dossier: dossier,
		Input:   view.Status.Name,
		Command: request.Command,
		Whole:   view.Moment,
		Losses:  view.Status.Losses,
	}
	var chosenLine int64
	if request.Chosen {
		chosenLine = request.Moment.Lines()
	}
	c.Alerts = alertsOn(chosenLine, view.Events, c.Name)
	c.arrangeFindings(chosenLine)
	if err := c.trace(ctx, run, request); err != nil {
		c.TraceProblem = err.Error()
	}
	if err := ctx.Err(); err != nil {
		return written{}, err
	}
	return written{what: "the case report on " + label(c.Name)}, pages.ExecuteTemplate(w, "case.html", c)
}

func noPayment(d *query.Dossier, m *query.Moment) error {
	return fmt.Errorf("%s has no payment to report on; %s",
		query.Label(d.Name), strings.Join(explain.AbsenceIn(d, m).Account(), "; "))
}

// alertsOn returns the first few alerts that a line has raised, with those about a user before the others.
func alertsOn(line int64, events []query.Event, user string) []query.Event {
	var own, others []query.Event
	for _, e := range events {
		switch {
		case !e.Fired() || e.Line != line || line == 0:
		case query.ShortName(e.User) == user:
			own = append(own, e)
		default:
			others = append(others, e)
		}
	}
	all := slices.Concat(own, others)
	return all[:min(len(all), openingAlerts)]
}

// arrangeFindings chooses those to draw: first any of the chosen line, then the account's own, then the others.
func (c *caseReport) arrangeFindings(chosenLine int64) {
	var own, others []*query.Finding
	for _, f := range c.Findings {
		switch {
		case f.Line == chosenLine && len(c.Opening) < openingFindings:
			c.Opening = append(c.Opening, shapeOf(f, c.Name))
		case f.User == c.Name:
			own = append(own, f)
		default:
			others = append(others, f)
		}
	}
	drawn := map[query.Kind]int{}
	for _, f := range slices.Concat(own, others) {
		drawn[f.Kind]++
		if drawn[f.Kind] <= drawnOfEachKind {
			c.Shapes = append(c.Shapes, shapeOf(f, c.Name))
		} else {
			c.Undrawn = append(c.Undrawn, f)
		}
	}
}

// trace follows the account's money at the request's moment. If that was not chosen, and the account's payments have
// all left its window, it takes the window that has the last of them in its middle.
func (c *caseReport) trace(ctx context.Context, run query.Run, request *Request) (err error) {
	at := request.Moment
	lifetime := at.Rules.Lifetime()
	if !request.Chosen && at.Clock-c.Last >= lifetime {
		at, err = run.Moment(ctx, query.Target{Line: at.Lines(), Clock: c.Last + lifetime/2})
		if err != nil {
			return err
		}
	}
	c.TracedAt = at
	c.Trace, err = run.Trace(ctx, request.User, cmp.Or(request.Hops, query.DefaultHops), at.Target())
	return err
}

// Rows returns those of one side of the trace.
func (*caseReport) Rows(side query.Side) []query.TraceRow { return side.Rows(caseTraceRows) }

// Span returns the time from the account's first payment to its last.
func (c *caseReport) Span() string { return text.Seconds(c.Last - c.First) }

// AllPayments returns their number, whether they are listed or not.
func (c *caseReport) AllPayments() int { return c.Received.Payments + c.Sent.Payments }

// AllFindings returns the number of those that the account takes part in.
func (c *caseReport) AllFindings() (n int) {
	for _, found := range c.Found {
		n += found
	}
	return n
}

// Kinds returns "2 cycle, 1 pass-through".
func (c *caseReport) Kinds() string {
	var kinds []string
	for i, n := range c.Found {
		if n > 0 {
			kinds = append(kinds, text.Number(n)+" "+string(query.Kinds[i]))
		}
	}
	return strings.Join(kinds, ", ")
}

// A party is one of the two columns of the summary: those who paid the account, or those whom it paid.
type party struct {
	query.Flowed
	Verb, Preposition string
	Rows              []partyRow
	More              int // accounts
}

type partyRow struct {
	Name string
	query.Flow
}

// Parties returns the payers, and then the payees.
func (c *caseReport) Parties() []party {
	parties := []party{
		{Flowed: c.Received, Verb: "Received", Preposition: "from"},
		{Flowed: c.Sent, Verb: "Sent", Preposition: "to"},
	}
	for i := range parties {
		p := &parties[i]
		p.More = p.Accounts - len(p.Greatest)
		for _, f := range p.Greatest {
			row := partyRow{Name: f.Actor, Flow: f}
			if f.Actor == c.Name {
				row.Name = f.Target
			}
			p.Rows = append(p.Rows, row)
		}
	}
	return parties
}

// HasIDs reports whether any listed payment has one.
func (c *caseReport) HasIDs() bool {
	return slices.ContainsFunc(c.Payments, func(e query.Evidence) bool { return e.ID != "" })
}
