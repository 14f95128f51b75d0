// Package series records the graph's figures over a whole run, in bounded memory.
package series

import (
	"paygraph/engine"
	"paygraph/internal/query"
	"paygraph/internal/state"
)

// Of returns the point of a second that ended with the graph as in stats.
func Of(s engine.Second, stats *engine.Stats) query.Point {
	one := func(n int) query.Range { return query.Range{Low: uint32(n), High: uint32(n), Last: uint32(n)} }
	return query.Point{From: s.Clock, To: s.Clock, Seconds: 1, Payments: s.Payments, Ranges: [query.Metrics]query.Range{
		query.Median: {Low: uint32(s.Low), High: uint32(s.High), Last: uint32(stats.Median)},
		query.Users:  one(stats.Users), query.Edges: one(stats.Edges), query.Rate: one(s.Payments),
		query.P90: one(stats.P90), query.MaxDegree: one(stats.MaxDegree),
	}}
}

const (
	exact  = 8192 // the newest points are never merged
	coarse = 4096 // the older ones are merged down to this many
	most   = 2*exact + coarse
)

// A Recorder collects the points of a run. The zero value is empty.
type Recorder struct {
	points []query.Point
	grain  int // the most seconds that an old point covers
}

// Add appends a point that is later than all before it.
func (r *Recorder) Add(p query.Point) {
	if len(r.points) == most {
		old, recent := r.points[:most-exact], r.points[most-exact:]
		merged := merge(make([]query.Point, 0, most), old, r.grain)
		for len(merged) > coarse {
			r.grain = max(2, 2*r.grain)
			merged = merge(merged[:0], merged, r.grain)
		}
		merged = append(merged, recent...)
		r.points = merged
	}
	r.points = append(r.points, p)
}

// merge appends points to out, which may be their own start. Extremes survive, so a spike does.
func merge(out, points []query.Point, grain int) []query.Point {
	for _, p := range points {
		if len(out) == 0 || out[len(out)-1].Seconds+p.Seconds > grain {
			out = append(out, p)
			continue
		}
		last := &out[len(out)-1]
		for m := range query.Metrics {
			last.Ranges[m] = last.Ranges[m].Then(p.Ranges[m])
		}
		if p.From > last.To+1 {
			last.Ranges[query.Rate].Low = 0
		}
		last.To, last.Seconds, last.Payments = p.To, last.Seconds+p.Seconds, last.Payments+p.Payments
	}
	return out
}

// With returns the series so far, ended by the second that is still open. Later calls of Add do not change it.
func (r *Recorder) With(open query.Point) query.Series {
	return query.Series{Closed: r.points, Open: open}
}

// Save puts the points in a state.
func (r *Recorder) Save(s *state.State) {
	s.Series = state.Series{Grain: r.grain}
	for i := range r.points {
		p := &r.points[i]
		figures := [state.PointSize]int64{int64(p.From), int64(p.To), int64(p.Seconds), int64(p.Payments)}
		for m, of := range p.Ranges {
			figures[4+3*m], figures[5+3*m], figures[6+3*m] = int64(of.Low), int64(of.High), int64(of.Last)
		}
		s.Series.Add(&figures)
	}
}

// Restore takes the points of a state.
func (r *Recorder) Restore(s *state.State) {
	*r = Recorder{grain: s.Series.Grain}
	for figures := range s.Series.All {
		p := query.Point{From: engine.Time(figures[0]), To: engine.Time(figures[1]), Seconds: int(figures[2]), Payments: int(figures[3])}
		for m := range p.Ranges {
			p.Ranges[m] = query.Range{Low: uint32(figures[4+3*m]), High: uint32(figures[5+3*m]), Last: uint32(figures[6+3*m])}
		}
		r.Add(p)
	}
}
