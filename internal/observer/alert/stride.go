package alert

import (
	"paygraph/internal/batch"
	"paygraph/internal/query"
)

// Alerts must be as if the rules were checked after every line, but most checks can be skipped.
// While the clock stands nothing is evicted, so a payment can move a figure only by a little,
// and most figures are far from their thresholds.

// Stride returns how many of some rows can be applied at once, because no rule would fire or resolve among them.
func (w *Watcher) Stride(left batch.Rows) int {
	if len(w.rules) == 0 && w.began != batch.NoTime {
		return left.Len()
	}
	n := 0
	clock := w.monitor.Clock()
	for row, outcome := range left.Each {
		movesNoClock := outcome == batch.Pending && left.Times[row] <= clock
		if !movesNoClock && outcome != batch.Filtered && outcome != batch.Duplicate {
			break
		}
		n++
	}
	if n <= 1 {
		return n
	}
	w.figures = w.monitor.Figures()
	for i := range w.rules {
		n = min(n, w.safeFor(&w.rules[i], n))
	}
	return n
}

// safeFor returns how many payments, up to n, leave a rule as it is.
func (w *Watcher) safeFor(p *progress, n int) int {
	f := &w.figures
	figure := p.Figure
	value := figure.Of(f)
	switch {
	case figure == Idle && !p.firing, w.awaitsFullWindow(p):
		return n
	case figure == Idle, f.Payments() <= 1:
		return 0
	case p.held != p.holds(value): // as in a resumed run with a new rule
		return 0
	case figure.Unit == query.Share:
		return shareSafeFor(p, value, float64(f.Recent.Lines()), n)
	case figure.Rank > 0:
		return min(n, w.rankSafeFor(p, f.Users, figure.Rank))
	case figure.Rise > 0 && value > p.Threshold:
		return n
	case figure.Rise > 0:
		return int(min(float64(n), max(0, p.Threshold-value-1)/figure.Rise))
	}
	return 0
}

// shareSafeFor is safeFor for a share of so many lines.
// That moves most if all of the payments count towards it, or if none does.
func shareSafeFor(p *progress, share, lines float64, n int) int {
	const rounding = 1e-9
	for ; n > 0; n /= 2 {
		least := share * lines / (lines + float64(n))
		most := (share*lines + float64(n)) / (lines + float64(n))
		if p.Figure.Follows == query.FollowsFaults { // a payment is never invalid
			most = share
		}
		if p.Threshold < least-rounding || p.Threshold > most+rounding {
			break
		}
	}
	return n
}

// rankSafeFor is safeFor for a percentile of the degrees, such as the median. It crosses the threshold only when the
// number of users below the threshold, or of those not above it, passes the percentile's rank. A payment moves either
// number by two at most, and the rank by two, so it takes at most four from the margin between them.
func (w *Watcher) rankSafeFor(p *progress, users int, share float64) int {
	var below, notAbove int
	for _, bin := range w.monitor.Histogram() {
		if float64(bin.Degree) < p.Threshold {
			below += bin.Users
		}
		if float64(bin.Degree) <= p.Threshold {
			notAbove += bin.Users
		}
	}
	rank := int(share * float64(users))
	margin := min(max(below-rank, rank-below), max(notAbove-rank, rank-notAbove))
	return max(0, margin-3) / 4
}
