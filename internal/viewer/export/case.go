package export

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"paygraph/engine"
	"paygraph/internal/query"
	"paygraph/internal/text"
	"paygraph/internal/viewer/explain"
)

// These are the limits of a case report, besides those of its dossier.
const (
	openingAlerts   = 5
	openingFindings = 2
	unfoldedShapes  = 2  // of the account's own findings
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

	OwnShapes, OtherShapes []shape

	hasOnlyDates bool // each listed payment is at midnight

	TracedAt     *query.Moment
	Trace        *query.Trace
	TraceProblem string // why there is none
}

func writeCase(ctx context.Context, w io.Writer, run query.Run, request *Request) (written, error) {
	view, err := run.View(ctx, query.Listing{}, 0)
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
	c.drawFindings(chosenLine)
	c.hasOnlyDates = hasOnlyDates(c.Payments)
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

// drawFindings draws them all, with the largest first. Those of the chosen line are in the opening too.
func (c *caseReport) drawFindings(chosenLine int64) {
	if c.Largest != nil {
		c.OwnShapes = []shape{shapeOf(c.Largest, c.Name)}
	}
	for _, f := range c.Own.Listed {
		if f.Line != c.Largest.Line || f.Kind != c.Largest.Kind {
			c.OwnShapes = append(c.OwnShapes, shapeOf(f, c.Name))
		}
	}
	for _, f := range c.Others.Listed {
		c.OtherShapes = append(c.OtherShapes, shapeOf(f, c.Name))
	}
	for _, s := range slices.Concat(c.OwnShapes, c.OtherShapes) {
		if s.Line == chosenLine && len(c.Opening) < openingFindings {
			c.Opening = append(c.Opening, s)
		}
	}
}

// trace follows the account's money at the chosen moment, or else at the one that shows most.
func (c *caseReport) trace(ctx context.Context, run query.Run, request *Request) (err error) {
	at := request.Moment
	if clock := c.bestClock(at); !request.Chosen && clock < at.Clock {
		at, err = run.Moment(ctx, query.Target{Line: at.Lines(), Clock: clock})
		if err != nil {
			return err
		}
	}
	c.TracedAt = at
	c.Trace, err = run.Trace(ctx, request.User, cmp.Or(request.Hops, query.DefaultHops), at.Target())
	return err
}

// bestClock returns the end of the window to trace, which may be after the last moment. That is the last window that
// has all of the largest finding. Without one it is the last of all, unless that lacks the account's last payment.
func (c *caseReport) bestClock(last *query.Moment) engine.Time {
	lifetime := last.Rules.Lifetime()
	switch {
	case c.Largest != nil:
		byTime := func(a, b query.Evidence) int { return cmp.Compare(a.Time, b.Time) }
		return slices.MinFunc(c.Largest.Payments, byTime).Time + lifetime - 1
	case last.Clock-c.Last >= lifetime:
		return c.Last + lifetime/2
	}
	return last.Clock
}

// IsUnfolded reports whether the drawing of one of the account's own findings is shown without a click.
func (c *caseReport) IsUnfolded(i int) bool { return i < unfoldedShapes && len(c.Opening) == 0 }

// OpensWithLargest reports whether the opening has the largest finding, which is the first of the account's own.
func (c *caseReport) OpensWithLargest() bool {
	return len(c.Opening) > 0 && c.Opening[0].Finding == c.Largest
}

// IsAlerted reports whether an alert of the opening has a finding's summary.
func (c *caseReport) IsAlerted(s shape) bool {
	return slices.ContainsFunc(c.Alerts, func(e query.Event) bool { return strings.Contains(e.Text, s.Summary) })
}

// When returns a time, without the midnight that a feed of dates would have in each.
func (c *caseReport) When(t engine.Time) string {
	if c.hasOnlyDates && t%query.Day == 0 {
		return t.UTC().Format(time.DateOnly)
	}
	return when(t)
}

// Rows returns those of one side of the trace.
func (*caseReport) Rows(side query.Side) []query.TraceRow { return side.Rows(caseTraceRows) }

// Span returns the time from the account's first payment to its last.
func (c *caseReport) Span() string { return text.Seconds(c.Last - c.First) }

// AllPayments returns their number, whether they are listed or not.
func (c *caseReport) AllPayments() int { return c.Received.Payments + c.Sent.Payments }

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
