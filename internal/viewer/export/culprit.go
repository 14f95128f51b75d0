package export

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"

	"paygraph/engine"
	"paygraph/internal/query"
	"paygraph/internal/text"
)

// drawnNeighbours is as many as can be read around a circle.
const drawnNeighbours = 48

// A culprit is the user whom a report is most about, and the drawing of their neighbourhood.
type culprit struct {
	Name, Why string
	Clock     engine.Time
	Problem   string // why there is no drawing
	Partial   bool

	Degree, Sent, Received int
	Spokes                 []spoke
	Chords                 []chord // between two of the neighbours
}

// A spoke is a neighbour, at an angle in degrees.
type spoke struct {
	Name           string
	Angle          float64
	Sent, Received int // as the culprit sees them
}

// Left reports whether the name must be turned round to be upright.
func (s spoke) Left() bool { return s.Angle > 90 }

// Short returns as much of the name as there is room for.
func (s spoke) Short() string { return text.Clip(label(s.Name), 18) }

type chord struct{ From, To string }

// findCulprit chooses a report's culprit, and draws their neighbourhood. It is nil if the graph is empty.
func findCulprit(ctx context.Context, run query.Run, r *report, alerts []query.Event) *culprit {
	c := chooseCulprit(r, alerts)
	if c == nil {
		return nil
	}
	graph, err := c.graph(ctx, run, r)
	if err != nil {
		c.Problem = err.Error()
		return c
	}
	c.Clock = graph.Clock
	c.Partial = graph.Partial
	c.draw(graph.Flows)
	return c
}

// graph returns the culprit's neighbourhood at the culprit's clock, which need not be the report's.
func (c *culprit) graph(ctx context.Context, run query.Run, r *report) (*query.Graph, error) {
	if c.Clock == r.At.Clock {
		return run.Graph(ctx, c.Name, r.At.Target())
	}
	at, err := run.Moment(ctx, query.Target{Line: r.Whole.Lines(), Clock: c.Clock})
	if err != nil {
		return nil, err
	}
	return run.Graph(ctx, c.Name, at.Target())
}

// chooseCulprit returns the user whom a report is most likely about, or nil if the graph is empty.
// If nothing points to anyone, that is the user of the highest degree.
func chooseCulprit(r *report, alerts []query.Event) *culprit {
	var c *culprit
	if r.Chosen {
		c = behindMoment(r, alerts)
	} else {
		c = behindGreatestMove(r)
	}
	if c != nil || len(r.Top) == 0 {
		return c
	}
	const why = "the user of the highest degree; no one dominates a move"
	return &culprit{Name: r.Top[0].Name, Why: why, Clock: r.At.Clock}
}

// behindMoment returns the user of a finding on the chosen line, or else the one behind
// the last alert in its window, or else the one behind the last move there, or nil.
func behindMoment(r *report, alerts []query.Event) *culprit {
	if found := r.At.Findings; len(found) > 0 && found[0].Line == r.At.Lines() {
		why := "of the " + string(found[0].Kind) + " on this line"
		return &culprit{Name: found[0].User, Why: why, Clock: r.At.Clock}
	}
	inWindow := func(t engine.Time) bool { return t <= r.At.Clock && r.At.Clock-t < r.At.Rules.Lifetime() }
	for _, alert := range slices.Backward(alerts) {
		if inWindow(alert.Clock) && alert.Kind == query.AlertFired && alert.User != "" {
			return &culprit{Name: alert.User, Why: "behind the alert at " + when(alert.Clock), Clock: r.At.Clock}
		}
	}
	for _, move := range r.At.Moves {
		if name, at := move.Culprit(); name != "" && inWindow(move.At) {
			return &culprit{Name: name, Why: "behind the move at " + when(move.At), Clock: at}
		}
	}
	return nil
}

// behindGreatestMove returns the user behind the greatest move that has one, or nil.
func behindGreatestMove(r *report) *culprit {
	for _, move := range r.Greatest {
		if name, at := move.Culprit(); name != "" {
			return &culprit{Name: name, Why: fmt.Sprint("behind move ", move.Number), Clock: at}
		}
	}
	return nil
}

// draw puts the most frequent counterparties around the user.
func (c *culprit) draw(flows []query.Flow) {
	all := spokesOf(c.Name, flows)
	for _, s := range all {
		c.Sent += s.Sent
		c.Received += s.Received
	}
	c.Degree = len(all)
	if c.Degree == 0 {
		c.Problem = "this user has no payment in the window"
	}
	c.Spokes = all[:min(c.Degree, drawnNeighbours)]
	c.arrange(flows)
}

// spokesOf returns a user's counterparties, most frequent first.
func spokesOf(user string, flows []query.Flow) []spoke {
	user = query.ShortName(user)
	byName := map[string]spoke{}
	add := func(name string, sent, received int) {
		s := byName[name]
		byName[name] = spoke{Name: name, Sent: s.Sent + sent, Received: s.Received + received}
	}
	for _, f := range flows {
		switch user {
		case query.ShortName(f.Actor):
			add(f.Target, f.Count, 0)
		case query.ShortName(f.Target):
			add(f.Actor, 0, f.Count)
		}
	}
	return slices.SortedFunc(maps.Values(byName), func(a, b spoke) int {
		return cmp.Or(cmp.Compare(b.Sent+b.Received, a.Sent+a.Received), cmp.Compare(a.Name, b.Name))
	})
}

// arrange spaces the spokes round a circle, clockwise from the top, and joins those who paid each other.
func (c *culprit) arrange(flows []query.Flow) {
	const radius = 180
	points := map[string]string{}
	for i := range c.Spokes {
		s := &c.Spokes[i]
		degrees := 360*(float64(i)+0.5)/float64(len(c.Spokes)) - 90
		s.Angle = math.Round(10*degrees) / 10
		y, x := math.Sincos(s.Angle * math.Pi / 180)
		points[s.Name] = fmt.Sprintf("%.0f %.0f", radius*x, radius*y)
	}
	for _, f := range flows {
		if points[f.Actor] != "" && points[f.Target] != "" {
			c.Chords = append(c.Chords, chord{points[f.Actor], points[f.Target]})
		}
	}
}
