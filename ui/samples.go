package ui

import (
	"paygraph/engine"
	"paygraph/internal/query"
)

// A sample is what a column of the chart shows.
type sample struct {
	query.Range
	known bool // the column lies between the first payment and the last
	gap   bool // no payment came for a while, and the value is the one from before
}

// longestPause returns how long a feed may pause before that counts as a gap.
func longestPause(run query.Series) engine.Time { return 10 * run.Pace() }

// counts returns samples that hold the number of payments in each column.
// They stand in for the rate of a feed that has less than one payment a second.
func (t timeline) counts(run query.Series) []sample {
	samples := t.samples(run, query.Rate)
	payments := make([]float64, t.columns)
	for i := max(0, run.Find(t.timeAt(-1))); i < run.Len(); i++ {
		p := run.At(i)
		first, last := t.firstColumn(p.From), t.firstColumn(p.To)
		if first >= int64(t.columns) {
			break
		}
		for c := max(0, first); c <= min(last, int64(t.columns)-1); c++ {
			payments[c] += float64(p.Payments) / float64(last-first+1)
		}
	}
	for c := range samples {
		samples[c].Range = query.Steady(int64(payments[c] + 0.5))
	}
	return samples
}

// samples returns a figure in each column. A sample keeps its extremes, so a spike of one second shows at any zoom.
func (t timeline) samples(run query.Series, figure *query.Figure) []sample {
	samples := make([]sample, t.columns)
	longest := max(longestPause(run), t.perColumn())
	isRate := figure.Unit == query.PerSecond
	for i := max(0, run.Find(t.timeAt(-1))); i < run.Len(); i++ {
		p := run.At(i)
		if t.firstColumn(p.From) >= int64(t.columns) {
			break
		}
		r := p.Range(figure)
		if r == query.Unknown {
			continue
		}
		isOpen := i+1 == run.Len()
		if isOpen && isRate && i > 0 { // the rate of a second that is not over would be a false dip
			break
		}
		t.cover(samples, p.From, p.To, sample{Range: r, known: true})
		if isOpen {
			break
		}
		// Until the next payment a rate is zero, and any other figure stays as it was.
		if next := run.At(i + 1).From; next > p.To+1 {
			pause := sample{Range: query.Steady(r.Last), known: true, gap: next-p.To > longest}
			if isRate {
				pause.Range = query.Steady(0)
			}
			t.cover(samples, p.To+1, next-1, pause)
		}
	}
	return samples
}

// cover merges a later sample into the columns of some seconds.
func (t timeline) cover(samples []sample, from, to engine.Time, later sample) {
	last := min(t.lastColumn(to), int64(t.columns)-1)
	for c := max(0, t.firstColumn(from)); c <= last; c++ {
		s := &samples[c]
		if s.known {
			s.Range = s.Then(later.Range)
			s.gap = s.gap || later.gap
		} else {
			*s = later
		}
	}
}
