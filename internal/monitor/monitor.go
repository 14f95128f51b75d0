// Package monitor applies batches to a graph and to a list of analyses, and describes the result as a [query.Moment].
// A live run, a rewind and the explain command all go through it, so they cannot disagree.
package monitor

import (
	"paygraph/engine"
	"paygraph/internal/analysis"
	"paygraph/internal/batch"
	"paygraph/internal/query"
)

// A Monitor is a graph, and the analyses of the lines that made it. Only one goroutine may use it.
type Monitor struct {
	rules     engine.Rules
	graph     *engine.Graph
	analyses  []analysis.Analysis
	watchers  []analysis.Watcher  // among those. The graph is watched if there is any.
	screeners []analysis.Screener // likewise among those
	hasSlow   bool                // an analysis is [analysis.Slow]
	onSecond  func(engine.Second)
	resumed   query.Resumption

	// These are kept so that no step allocates.
	stats   engine.Stats // of the graph, after the last row
	results []engine.Result
	figures query.Figures
	second  analysis.Second
}

// New returns a monitor that has read nothing. Its analyses see each line in their order.
func New(rules engine.Rules, analyses ...analysis.Analysis) (*Monitor, error) {
	graph, err := engine.New(rules)
	if err != nil {
		return nil, err
	}
	m := &Monitor{rules: rules, graph: graph, analyses: analyses, onSecond: func(engine.Second) {}}
	for _, a := range analyses {
		if watcher, ok := a.(analysis.Watcher); ok {
			m.watchers = append(m.watchers, watcher)
		}
		if _, ok := a.(analysis.Slow); ok {
			m.hasSlow = true
		}
		if screener, ok := a.(analysis.Screener); ok {
			m.screeners = append(m.screeners, screener)
		}
	}
	if m.watched() {
		graph.Watch(m.endSecond)
	}
	return m, nil
}

// Blank returns a monitor that is set up like this one, and has read nothing. Any goroutine may call it.
func (m *Monitor) Blank() *Monitor {
	var analyses []analysis.Analysis
	for _, a := range m.analyses {
		analyses = append(analyses, a.Blank())
	}
	blank, _ := New(m.rules, analyses...) // these rules have made one already
	return blank
}

// Find returns the monitor's analysis of some type, or the zero value if it has none.
func Find[A analysis.Analysis](m *Monitor) (none A) {
	for _, a := range m.analyses {
		if found, ok := a.(A); ok {
			return found
		}
	}
	return none
}

// Rules returns the rules of the graph.
func (m *Monitor) Rules() engine.Rules { return m.rules }

func (m *Monitor) watched() bool { return len(m.watchers) > 0 }

// Screens reports whether some analysis keeps payments from the graph. See [analysis.Screener].
func (m *Monitor) Screens() bool { return len(m.screeners) > 0 }

// LastJump is [engine.Graph.LastJump].
func (m *Monitor) LastJump() engine.Jump { return m.graph.LastJump() }

// OnSecond sets the function that a watched monitor calls when the clock is about to move.
// It may read the monitor, which has applied every line before the one that moves the clock.
func (m *Monitor) OnSecond(f func(engine.Second)) { m.onSecond = f }

// Apply gives the graph the payments among some rows, and then shows the rows to each analysis.
func (m *Monitor) Apply(rows batch.Rows) {
	bySecond := m.watched() || m.Screens()
	if m.hasSlow && !bySecond && rows.Len() > 2*pieceRows {
		m.applyOverlapped(rows)
		return
	}
	for rows.Len() > 0 {
		next := rows
		if bySecond {
			next = m.UntilTheClockMoves(rows)
		}
		for _, s := range m.screeners {
			s.Screen(next, m.Clock())
		}
		m.addPayments(next)
		m.observe(next, m.graph.Stats())
		rows = rows.After(next)
	}
}

// observe shows each analysis some rows, after which the graph had these stats.
func (m *Monitor) observe(rows batch.Rows, stats engine.Stats) {
	m.stats = stats
	for _, a := range m.analyses {
		a.Observe(rows, &m.stats)
	}
}

// UntilTheClockMoves returns the rows before the first payment that may move the clock, or else that payment alone.
// So when a second ends, no analysis is behind the graph.
func (m *Monitor) UntilTheClockMoves(rows batch.Rows) batch.Rows {
	clock := m.Clock()
	for row, outcome := range rows.Each {
		if outcome == batch.Pending && rows.Times[row] > clock {
			return rows.Head(max(1, row-rows.From))
		}
	}
	return rows
}

// addPayments gives each payment among some rows to the graph, and writes its outcome and its median in its row.
func (m *Monitor) addPayments(rows batch.Rows) {
	for from, to := rows.From, rows.From; from < rows.To; from = to {
		outcome := rows.Outcomes[from]
		for to < rows.To && rows.Outcomes[to] == outcome {
			to++
		}
		switch outcome {
		case batch.Pending:
			m.results = m.graph.AddBatch(m.results[:0], rows.Hashed.Slice(from, to))
		case batch.Ahead:
			m.results = m.graph.Ignore(m.results[:0], rows.Hashed.Slice(from, to))
		default:
			continue
		}
		outcomes, medians := rows.Outcomes[from:to], rows.Medians[from:to]
		for i, r := range m.results {
			outcomes[i] = batch.Outcome(r.Outcome)
			medians[i] = r.Median
		}
	}
}

func (m *Monitor) endSecond(s engine.Second) {
	m.onSecond(s)
	second := m.fullSecond(s)
	for _, w := range m.watchers {
		w.EndSecond(second)
	}
}

// fullSecond adds the leaders and the figures to the second that the clock is in. The result lasts until the next call.
func (m *Monitor) fullSecond(s engine.Second) *analysis.Second {
	m.second.Second = s
	m.second.CameLeaders, m.second.ExpiredLeaders = m.graph.Leaders()
	m.second.Figures = m.Figures()
	return &m.second
}

// Clock returns the graph's clock, or [batch.NoTime] before the first payment.
func (m *Monitor) Clock() engine.Time {
	if m.stats.NewEdges == 0 {
		return batch.NoTime
	}
	return m.stats.Clock
}

// Figures returns the counts and the graph's figures.
// Their Reasons change with the monitor, so a caller who keeps them must take a [query.Figures.Clone].
func (m *Monitor) Figures() query.Figures {
	m.figures = query.Figures{Stats: m.stats}
	for _, a := range m.analyses {
		a.Count(&m.figures)
	}
	return m.figures
}

// Degree is [engine.Graph.Degree].
func (m *Monitor) Degree(name []byte) int { return m.graph.Degree(name) }

// Histogram returns the number of users of each degree.
func (m *Monitor) Histogram() []engine.Bin { return m.graph.Histogram() }
