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

// findCulprit draws the user whom the request names, or else the likeliest one.
func findCulprit(ctx context.Context, run query.Run, r *report, user string, alerts []query.Event) *culprit {
	c := &culprit{Name: user, Clock: r.At.Clock}
	if user == "" {
		c = likeliest(r, alerts)
	}
	if c == nil {
		return nil
	}
	at, err := r.At, error(nil)
	if c.Clock != at.Clock {
		at, err = run.Moment(ctx, query.Target{Line: r.Whole.Lines(), Clock: c.Clock})
	}
	var graph *query.Graph
	if err == nil {
		graph, err = run.Graph(ctx, c.Name, at.Target())
	}
	if err != nil {
		c.Problem = err.Error()
		return c
	}
	c.Clock, c.Partial = graph.Clock, graph.Partial
	c.draw(graph.Flows)
	return c
}

// likeliest returns the user of a finding on the chosen line, or the one behind the last alert or move in its window.
// Failing that, it is the one behind the greatest move that has one, or else the one of the highest degree.
func likeliest(r *report, alerts []query.Event) *culprit {
	if found := r.At.Findings; r.Chosen && len(found) > 0 && found[0].Line == r.At.Lines() {
		return &culprit{Name: found[0].User, Why: "of the " + string(found[0].Kind) + " on this line", Clock: r.At.Clock}
	}
	inWindow := func(t engine.Time) bool { return r.Chosen && t <= r.At.Clock && r.At.Clock-t < r.At.Rules.Lifetime() }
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
	for _, move := range r.Greatest {
		if name, at := move.Culprit(); name != "" && !r.Chosen {
			return &culprit{Name: name, Why: fmt.Sprint("behind move ", move.Number), Clock: at}
		}
	}
	if len(r.Top) == 0 {
		return nil
	}
	return &culprit{Name: r.Top[0].Name, Why: "the user of the highest degree; no one dominates a move", Clock: r.At.Clock}
}

// draw puts the most frequent counterparties around the user.
func (c *culprit) draw(flows []query.Flow) {
	name, found := query.ShortName(c.Name), map[string]spoke{}
	for _, f := range flows {
		other, sent := f.Actor, 0
		if query.ShortName(f.Actor) == name {
			other, sent = f.Target, f.Count
		} else if query.ShortName(f.Target) != name {
			continue
		}
		found[other] = spoke{Name: other, Sent: found[other].Sent + sent, Received: found[other].Received + f.Count - sent}
		c.Sent, c.Received = c.Sent+sent, c.Received+f.Count-sent
	}
	if c.Degree = len(found); c.Degree == 0 {
		c.Problem = "this user has no payment in the window"
	}
	c.Spokes = slices.SortedFunc(maps.Values(found), func(a, b spoke) int {
		return cmp.Or(b.Sent+b.Received-a.Sent-a.Received, cmp.Compare(a.Name, b.Name))
	})[:min(c.Degree, drawnNeighbours)]

	const radius = 180
	points := map[string]string{}
	for i := range c.Spokes {
		s := &c.Spokes[i]
		s.Angle = math.Round(10*(360*(float64(i)+0.5)/float64(len(c.Spokes))-90)) / 10
		y, x := math.Sincos(s.Angle * math.Pi / 180)
		points[s.Name] = fmt.Sprintf("%.0f %.0f", radius*x, radius*y)
	}
	for _, f := range flows {
		if points[f.Actor] != "" && points[f.Target] != "" {
			c.Chords = append(c.Chords, chord{points[f.Actor], points[f.Target]})
		}
	}
}
