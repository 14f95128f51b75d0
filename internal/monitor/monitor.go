// Package monitor applies decoded lines to a graph, accounts for every one of them,
// and describes the result as a [query.Moment]. A live run, a rewind and the explain
// command all go through it, so they cannot disagree.
package monitor

import (
	"cmp"
	"weak"

	"paygraph/engine"
	"paygraph/internal/analysis/causes"
	"paygraph/internal/analysis/patterns"
	"paygraph/internal/decode"
	"paygraph/internal/decode/times"
	"paygraph/internal/query"
	"paygraph/internal/text"
)

const (
	keptInvalid = 100 // lines
	keptText    = 300 // characters of each
)

// An account is all that a monitor knows besides its graph.
type account struct {
	skipped query.Skipped
	invalid [keptInvalid]query.InvalidLine // a ring, indexed by skipped.Invalid
	moves   causes.Log
	resumed query.Resumption
	order   query.Order
	places  places
}

// A Monitor is a graph and the account of the lines that made it. Only one goroutine may use it.
type Monitor struct {
	rules engine.Rules
	graph *engine.Graph
	account

	patterns patterns.Options
	finder   *patterns.Finder // nil unless they ask for something

	watched  bool
	onSecond func(engine.Second)

	second  causes.Second
	results []engine.Result
	encoded weak.Pointer[[]byte] // the buffer of the last Save
	room    *[]byte              // the buffer for the next, from Prepare
}

// New returns a monitor that has read nothing.
func New(rules engine.Rules) (*Monitor, error) {
	graph, err := engine.New(rules)
	return &Monitor{rules: rules, graph: graph, onSecond: func(engine.Second) {}}, err
}

// Find makes a monitor that has read nothing keep a directed window too, if some options ask for anything. It returns the monitor.
func (m *Monitor) Find(o patterns.Options) *Monitor {
	if m.patterns = o; o.Sought() || o.Amounts {
		m.finder = patterns.New(o, m.rules.Lifetime())
	}
	return m
}

// Blank returns a monitor that is set up like this one, and has read nothing. Any goroutine may call it.
func (m *Monitor) Blank() *Monitor {
	blank, _ := New(m.rules) // these rules have made one already
	return blank.Find(m.patterns)
}

// Rebuild spares a monitor the search for findings until the next [Monitor.Seek], while it reads the window before a checkpoint.
func (m *Monitor) Rebuild() {
	if m.finder != nil {
		m.finder.Rebuild()
	}
}

// Found returns the findings of the last call of [Monitor.Add]. The monitor must look for some.
func (m *Monitor) Found() []*query.Finding { return m.finder.Fresh() }

// LastFinding returns the newest finding, of which there must be one.
func (m *Monitor) LastFinding() *query.Finding { return m.finder.Newest()[0] }

// Rules returns the rules of the graph.
func (m *Monitor) Rules() engine.Rules { return m.rules }

// Watch makes the monitor keep the causes and lists of a [query.Moment], and tell of each second that
// ends. That costs time, so each part that needs it calls Watch before the first line, and no other does.
func (m *Monitor) Watch() {
	if m.watched {
		return
	}
	m.watched = true
	m.graph.Watch(func(s engine.Second) {
		m.onSecond(s)
		stats := m.graph.Stats()
		m.moves.Add(m.withLeaders(&s), &stats, m.rules.Lifetime())
	})
}

// withLeaders adds its leaders to the second that the clock is in.
func (m *Monitor) withLeaders(s *engine.Second) *causes.Second {
	m.second.Second = s
	m.second.Came, m.second.Expired = m.graph.Leaders()
	return &m.second
}

// OnSecond sets the function that a watched monitor calls when the clock is about to
// move. It may read the monitor, which is still as that second left it.
func (m *Monitor) OnSecond(f func(engine.Second)) { m.onSecond = f }

// Clock implements [decode.Clock].
func (m *Monitor) Clock() engine.Time {
	if stats := m.graph.Stats(); stats.NewEdges > 0 {
		return stats.Clock
	}
	return times.NoClock
}

// Add applies the payments that were just taken from a block. The results last until the next call.
func (m *Monitor) Add(b *decode.Block, payments engine.Batch) []engine.Result {
	m.results = m.graph.AddBatch(m.results[:0], payments)
	for i, r := range m.results {
		if r.Outcome == engine.Late {
			m.order.Add(b.TakenTime(i - len(m.results)))
		}
	}
	if b.HasPlaces() {
		m.locate(b)
	}
	if m.finder != nil {
		m.finder.Add(b, &payments, m.results)
	}
	return m.results
}

// Skip counts the line that was just taken from a block, which is not a payment.
func (m *Monitor) Skip(b *decode.Block, s *decode.Skip) {
	place := b.Place(s.Line)
	m.places.last = placed{s.Line, place}
	switch s.Reason {
	case decode.Blank:
		m.skipped.Blank++
	case decode.HeaderRow:
		m.skipped.Header++
	default:
		if m.watched {
			start := string(s.Text[:min(len(s.Text), 4*keptText+1)])
			m.invalid[m.skipped.Invalid%keptInvalid] = query.InvalidLine{
				Line: s.Line, Place: place.String(), Reason: string(s.Reason), Text: text.Clip(start, keptText), Clock: m.graph.Stats().Clock,
			}
		}
		m.skipped.Invalid++
		if reason := m.skipped.Reasons.Add(string(s.Reason), s.Line, s.Detail); reason.Listed() {
			reason.Locate(place.String())
		}
		m.skipped.Swapped = cmp.Or(m.skipped.Swapped, s.Swapped)
	}
}

// Figures returns the counts and the graph's figures. Their Reasons change with the
// monitor, so a caller who keeps them wants [Monitor.Copy].
func (m *Monitor) Figures() query.Figures {
	f := query.Figures{Stats: m.graph.Stats(), Skipped: m.skipped, Order: m.order}
	if m.finder != nil {
		f.Patterns = m.finder.Figures()
	}
	return f
}

// Histogram returns the number of users of each degree.
func (m *Monitor) Histogram() []engine.Bin { return m.graph.Histogram() }

// Copy returns figures that share no memory with the monitor, and that have the places of the lines they name.
func (m *Monitor) Copy() query.Figures {
	f := m.Figures().Clone()
	for _, p := range m.places.ofNote() {
		f.Places = append(f.Places, query.Place{Line: p.line, Text: p.place.String()})
	}
	return f
}

// Warning is [query.Figures.Warning] for the monitor as it is.
func (m *Monitor) Warning() string { return new(m.Copy()).Warning(m.rules) }
