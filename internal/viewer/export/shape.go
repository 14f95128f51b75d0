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
	X, Y     int
	Name     string
	IsMarked bool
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
		drawn[f.Kind]++
		if drawn[f.Kind] <= ofEachKind {
			shapes = append(shapes, shapeOf(f, f.User))
		}
	}
	return shapes
}

// columnOf returns the column in which a finding's payment i starts.
func columnOf(f *query.Finding, i int) int {
	e := f.Payments[i]
	switch f.Kind {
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

// A grid says in which column and row each account of a shape is drawn.
type grid struct {
	columns [][]string
	links   []link
}

// A link is a payment from an account in one column to an account in the next.
type link struct {
	column int
	query.Evidence
}

// gridOf lays out as many of a finding's payments as there is room for, and one at most for each payer and payee.
// Those of the marked account come first.
func gridOf(f *query.Finding, marked string) grid {
	g := grid{columns: make([][]string, min(len(f.Payments), drawnInLine)+2)}
	for _, ofMarked := range []bool{true, false} {
		for i, e := range f.Payments {
			if e.Involves(marked) == ofMarked {
				g.add(link{columnOf(f, i), e})
			}
		}
	}
	g.columns = slices.DeleteFunc(g.columns, func(names []string) bool { return len(names) == 0 })
	return g
}

// add adds a link if there is room, and its payer and payee have none yet.
func (g *grid) add(l link) {
	c := l.column
	isRepeat := slices.ContainsFunc(g.links, func(old link) bool {
		return old.Actor == l.Actor && old.Target == l.Target
	})
	if c >= drawnInLine || isRepeat || !g.hasRoom(c, l.Actor) || !g.hasRoom(c+1, l.Target) {
		return
	}
	g.put(c, l.Actor)
	g.put(c+1, l.Target)
	g.links = append(g.links, l)
}

func (g *grid) hasRoom(column int, name string) bool {
	return slices.Contains(g.columns[column], name) || len(g.columns[column]) < drawnRows
}

func (g *grid) put(column int, name string) {
	if !slices.Contains(g.columns[column], name) {
		g.columns[column] = append(g.columns[column], name)
	}
}

func (g *grid) height() int {
	longest := slices.MaxFunc(g.columns, func(a, b []string) int { return len(a) - len(b) })
	return rowHeight * len(longest)
}

// position returns where an account is drawn. The columns are evenly spaced, and so are the accounts in each.
func (g *grid) position(column int, name string) (x, y int) {
	const margin = 70
	names := g.columns[column]
	row := slices.Index(names, name)
	x = margin + column*(shapeWidth-2*margin)/(len(g.columns)-1)
	y = g.height() * (2*row + 1) / (2 * len(names))
	return x, y
}

// shapeOf returns the drawing of a finding, in which one account is marked.
func shapeOf(f *query.Finding, marked string) shape {
	g := gridOf(f, marked)
	s := shape{Finding: f, Height: g.height(), Hidden: len(f.Payments) - len(g.links)}
	for c, names := range g.columns {
		for _, name := range names {
			x, y := g.position(c, name)
			s.Nodes = append(s.Nodes, node{X: x, Y: y, Name: text.Clip(label(name), 18), IsMarked: name == marked})
		}
	}
	layout := "Jan 2 15:04:05"
	if hasOnlyDates(f.Payments) {
		layout = "Jan 2"
	}
	for _, l := range g.links {
		a := arrow{Time: l.Time.UTC().Format(layout), Amount: text.Clip(l.Money(), 24)}
		a.X1, a.Y1 = g.position(l.column, l.Actor)
		a.X2, a.Y2 = g.position(l.column+1, l.Target)
		s.Arrows = append(s.Arrows, a)
	}
	return s
}

// hasOnlyDates reports whether each of some payments is at midnight.
func hasOnlyDates(payments []query.Evidence) bool {
	return !slices.ContainsFunc(payments, func(e query.Evidence) bool { return e.Time%query.Day != 0 })
}
