package export

import (
	"slices"

	"paygraph/internal/query"
	"paygraph/internal/text"
)

// A shape is the drawing of a finding: its accounts in columns, with the payments going from left to right.
// A cycle or a ring has one account in each column, and its first again in the last.
type shape struct {
	*query.Finding
	Height int
	Nodes  []node
	Arrows []arrow
	Hidden int // payments that are not drawn
}

type node struct {
	X, Y   int
	Name   string
	IsUser bool
}

// An arrow is a payment, labelled with its time and its amount.
type arrow struct {
	X1, Y1, X2, Y2 int
	Time, Amount   string
}

// X and Y are where an arrow's labels go.
func (a arrow) X() int { return (a.X1 + a.X2) / 2 }
func (a arrow) Y() int { return (a.Y1 + a.Y2) / 2 }

const (
	shapeWidth  = 900
	rowHeight   = 64
	drawnRows   = 6
	drawnInLine = 6 // payments of a chain
)

// shapesOf returns the drawings of the newest findings, and of each kind only a few.
func shapesOf(findings []*query.Finding) (shapes []shape) {
	const ofEachKind = 2
	drawn := map[query.Kind]int{}
	for _, f := range findings {
		if drawn[f.Kind]++; drawn[f.Kind] <= ofEachKind {
			shapes = append(shapes, shapeOf(f))
		}
	}
	return shapes
}

// columnOf returns the column in which the payment with an index starts.
func columnOf(f *query.Finding, i int) int {
	switch e := f.Payments[i]; f.Kind {
	case query.Cycle, query.Ring:
		return i
	case query.ScatterGather:
		if e.Target == f.User {
			return 1
		}
	case query.PassThrough:
		if e.Actor == f.User {
			return 1
		}
	case query.FanIn, query.FanOut:
	}
	return 0
}

func shapeOf(f *query.Finding) shape {
	s := shape{Finding: f}
	columns := make([][]string, min(len(f.Payments), drawnInLine)+2)
	hasRoom := func(column int, name string) bool {
		return slices.Contains(columns[column], name) || len(columns[column]) < drawnRows
	}
	type link struct {
		column int
		query.Evidence
	}
	var links []link
	for i, e := range f.Payments {
		c := columnOf(f, i)
		again := slices.ContainsFunc(links, func(l link) bool { return l.Actor == e.Actor && l.Target == e.Target })
		if c >= drawnInLine || again || !hasRoom(c, e.Actor) || !hasRoom(c+1, e.Target) {
			s.Hidden++
			continue
		}
		for j, name := range []string{e.Actor, e.Target} {
			if !slices.Contains(columns[c+j], name) {
				columns[c+j] = append(columns[c+j], name)
			}
		}
		links = append(links, link{c, e})
	}
	columns = slices.DeleteFunc(columns, func(names []string) bool { return len(names) == 0 })
	s.Height = rowHeight * len(slices.MaxFunc(columns, func(a, b []string) int { return len(a) - len(b) }))
	at := func(column int, name string) (x, y int) {
		const margin = 70
		return margin + column*(shapeWidth-2*margin)/(len(columns)-1), s.Height * (2*slices.Index(columns[column], name) + 1) / (2 * len(columns[column]))
	}
	for c, names := range columns {
		for _, name := range names {
			x, y := at(c, name)
			s.Nodes = append(s.Nodes, node{x, y, text.Clip(label(name), 18), name == f.User})
		}
	}
	for _, l := range links {
		a := arrow{Time: l.Time.UTC().Format("Jan 2 15:04:05"), Amount: text.Clip(query.Money(l.Amount), 24)}
		a.X1, a.Y1 = at(l.column, l.Actor)
		a.X2, a.Y2 = at(l.column+1, l.Target)
		s.Arrows = append(s.Arrows, a)
	}
	return s
}
