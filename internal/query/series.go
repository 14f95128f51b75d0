package query

import (
	"slices"
	"sort"

	"paygraph/engine"
)

// A Range is the extremes and the last value of a figure over some time, in [Unit.Ticks].
type Range struct{ Low, High, Last int64 }

// Unknown is the range of a figure in a time for which it was not recorded.
var Unknown = Range{-1, -1, -1}

// Steady returns the range of a figure that had one value.
func Steady(ticks int64) Range { return Range{Low: ticks, High: ticks, Last: ticks} }

// Then returns the range over r and the later one.
func (r Range) Then(later Range) Range {
	if r == Unknown || later == Unknown {
		return later
	}
	return Range{Low: min(r.Low, later.Low), High: max(r.High, later.High), Last: later.Last}
}

// A Point covers one second in which there were payments, or several once it is old and was merged.
type Point struct {
	From, To engine.Time
	Ranges   [len(FigureTable)]Range
	Seconds  int // how many of them had payments
	Payments int
}

// Range returns the range of a figure, which must be in [FigureTable].
func (p *Point) Range(f *Figure) Range { return p.Ranges[slices.Index(FigureTable[:], f)] }

// A Series is the graph's figures over a whole run. The zero value is empty.
type Series struct {
	Closed []Point // oldest first
	Open   Point   // the second that the clock is in
}

// Len returns the number of points.
func (s *Series) Len() int { return len(s.Closed) + s.Open.Seconds }

// At returns point i, oldest first.
func (s *Series) At(i int) *Point {
	if i == len(s.Closed) {
		return &s.Open
	}
	return &s.Closed[i]
}

// Find returns the index of the last point that starts at or before t, or -1.
func (s *Series) Find(t engine.Time) int {
	return sort.Search(s.Len(), func(i int) bool { return s.At(i).From > t }) - 1
}

// Before returns the nearest time before t that may have had a payment, or else the start of the series.
func (s *Series) Before(t engine.Time) engine.Time {
	if i := s.Find(t - 1); i >= 0 {
		return min(t-1, s.At(i).To)
	}
	return s.At(0).From
}

// After returns the nearest time after t that may have had a payment, or else the end of the series.
func (s *Series) After(t engine.Time) engine.Time {
	i := s.Find(t)
	switch {
	case i >= 0 && t < s.At(i).To:
		return t + 1
	case i+1 < s.Len():
		return s.At(i + 1).From
	}
	return s.At(i).To
}

// RateAt returns the payments per second over the ten whole seconds before t.
// In a slow feed it goes back over fifty payments or so.
func (s *Series) RateAt(t engine.Time) float64 {
	const span, enough = 10, 50
	if s.Len() == 0 {
		return 0
	}
	if t <= s.At(0).From {
		return float64(s.At(0).Payments)
	}
	payments := 0
	from := t
	for i := s.Find(t - 1); i >= 0; i-- {
		p := s.At(i)
		if t-p.To > span && payments >= enough {
			break
		}
		payments += p.Payments
		from = p.From
		t = max(t, p.To)
	}
	return float64(payments) / float64(t-from)
}

// Pace returns a long pause for this feed: of the pauses between seconds with payments, one in ten is longer.
func (s *Series) Pace() engine.Time {
	const samples = 400
	pauses := []engine.Time{1}
	for i := 1; i < s.Len(); i += 1 + s.Len()/samples {
		pauses = append(pauses, s.At(i).From-s.At(i-1).To)
	}
	slices.Sort(pauses)
	return pauses[(len(pauses)-1)*9/10]
}

// With returns the series with some of its points replaced by finer ones.
func (s *Series) With(finer []Point) Series {
	if len(finer) == 0 {
		return *s
	}
	from, to := finer[0].From, finer[len(finer)-1].To
	before := sort.Search(len(s.Closed), func(i int) bool { return s.Closed[i].To >= from })
	after := sort.Search(len(s.Closed), func(i int) bool { return s.Closed[i].From > to })
	finer = slices.DeleteFunc(slices.Clone(finer), func(p Point) bool { return p.From >= s.Open.From })
	return Series{Closed: slices.Concat(s.Closed[:before], finer, s.Closed[after:]), Open: s.Open}
}
