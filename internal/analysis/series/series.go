// Package series records each figure over a whole run, in bounded memory.
package series

import (
	"slices"

	"paygraph/engine"
	"paygraph/internal/analysis"
	"paygraph/internal/batch"
	"paygraph/internal/query"
)

const (
	exact  = 8192 // the newest points are never merged
	coarse = 4096 // the older ones are merged down to this many
	most   = 2*exact + coarse
)

// A Recorder collects the points of a run. It implements [analysis.Analysis] and [analysis.Watcher].
type Recorder struct {
	From engine.Time // earlier seconds are not recorded

	points []query.Point
	grain  int // the most seconds that an old point covers
}

// New returns a recorder that has no point.
func New() *Recorder { return &Recorder{From: batch.NoTime} }

// EndSecond implements [analysis.Watcher].
func (r *Recorder) EndSecond(s *analysis.Second) {
	if s.Clock >= r.From {
		r.add(pointOf(s))
	}
}

// With returns the series so far, ended by the second that is still open. Later seconds do not change it.
func (r *Recorder) With(open *analysis.Second) query.Series {
	if open.Figures.Users == 0 {
		return query.Series{}
	}
	return query.Series{Closed: r.points, Open: pointOf(open)}
}

func pointOf(s *analysis.Second) query.Point {
	p := query.Point{From: s.Clock, To: s.Clock, Seconds: 1, Payments: s.Payments}
	for i, figure := range query.FigureTable {
		p.Ranges[i] = rangeOf(figure, s)
	}
	return p
}

func rangeOf(figure *query.Figure, s *analysis.Second) query.Range {
	if figure.Unit == query.PerSecond {
		lastMinute := s.Figures.Recent
		defer func() { s.Figures.Recent = lastMinute }()
		s.Figures.Recent = query.Recent{Payments: int64(s.Payments), Seconds: 1}
	}
	r := query.Steady(figure.Unit.Ticks(figure.Of(&s.Figures)))
	if figure == query.Median { // whose extremes within the second the graph keeps too
		r.Low, r.High = int64(s.Low), int64(s.High)
	}
	return r
}

// add appends a point that is later than all before it.
func (r *Recorder) add(p query.Point) {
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
	for i := range points {
		p := &points[i]
		if len(out) == 0 || out[len(out)-1].Seconds+p.Seconds > grain {
			out = append(out, *p)
			continue
		}
		last := &out[len(out)-1]
		for j, figure := range query.FigureTable {
			if figure.Unit == query.PerSecond && p.From > last.To+1 {
				last.Ranges[j] = last.Ranges[j].Then(query.Steady(0))
			}
			last.Ranges[j] = last.Ranges[j].Then(p.Ranges[j])
		}
		last.To = p.To
		last.Seconds += p.Seconds
		last.Payments += p.Payments
	}
	return out
}

// Observe implements [analysis.Analysis]. The recorder goes by seconds alone.
func (*Recorder) Observe(batch.Rows, *engine.Stats) {}

// Count implements [analysis.Analysis]. The recorder has no figures of its own.
func (*Recorder) Count(*query.Figures) {}

// Describe implements [analysis.Analysis]. A series is of the whole run, and no part of a moment.
func (*Recorder) Describe(*query.Moment, *analysis.Second) {}

// Blank implements [analysis.Analysis].
func (*Recorder) Blank() analysis.Analysis { return New() }

// Checkpoint implements [analysis.Analysis].
// It has no point, since reading the lines again gives those that are wanted.
func (*Recorder) Checkpoint() analysis.Analysis { return New() }

// Seek implements [analysis.Analysis].
func (r *Recorder) Seek(analysis.Analysis) { r.points, r.grain = nil, 0 }

// DropFrom forgets the points from a clock on, for a run whose clock was set back.
func (r *Recorder) DropFrom(clock engine.Time) {
	r.points = slices.DeleteFunc(slices.Clone(r.points), func(p query.Point) bool { return p.To >= clock })
}
