package run

import (
	"fmt"
	"time"

	"paygraph/engine"
	"paygraph/internal/guard"
	"paygraph/internal/monitor"
	"paygraph/internal/query"
)

// A runaway is a clock that a wrong date has set, in the state that a run resumes from. An earlier release had no
// guard, and this one's believes a date if too few lines follow it in time.
type runaway struct {
	line    int64       // that had the date
	before  engine.Time // about where the payments are
	ceiling engine.Time // after which a date is wrong
}

// findRunaway returns that of a monitor which was just restored, or nil.
//
// The clock has run away if it jumped by more than the skew, and any of these holds:
//   - It is past tomorrow.
//   - It is more than the skew after the wall clock, and payments are late because of the jump.
//   - It is stuck.
func findRunaway(m *monitor.Monitor, skew engine.Time, isMerged bool, now time.Time) *runaway {
	f := m.Figures()
	isFuture := func(t engine.Time) bool { return guard.IsFuture(t, now) }
	jump := m.LastJump()
	if isFuture(jump.From) && f.Jump.Late > 0 { // from one wrong date to another
		jump = f.Jump
	}
	if jump == (engine.Jump{}) { // then the date can only be that of the first payments
		if f.Late == 0 || f.NewEdges+f.Repeats >= guard.Staying {
			return nil
		}
		jump = engine.Jump{Line: f.ClockLine, From: f.Order.Last, To: f.Clock, Late: f.Late}
	}

	before := jump.From
	if jump.Late > 0 && !isFuture(f.Order.Last) {
		before = max(before, f.Order.Last)
	}
	isPastTomorrow := isFuture(f.Clock) && !isFuture(before)
	latest := engine.Time(now.Unix()) + skew
	leftThePresent := before <= latest && f.Clock > latest
	makesLate := min(jump.Late, f.Recent.Late) >= guard.GoingBack
	mayBeBacklog := isMerged && f.Clock <= engine.Time(now.Unix()) // the late payments may be another input's
	isWrong := isPastTomorrow ||
		leftThePresent && makesLate ||
		isStuck(&f, jump, m.Rules().Lifetime()) && !mayBeBacklog
	if skew == 0 || f.Clock-before <= skew || !isWrong {
		return nil
	}
	return &runaway{line: jump.Line, before: before, ceiling: before + skew}
}

// isStuck reports whether the clock has moved less than a window since a jump, and the lines since would have made the
// guard ignore that jump. Most of them must be late because of it.
func isStuck(f *query.Figures, jump engine.Jump, lifetime engine.Time) bool {
	stayed := max(f.Recent.Payments-f.Recent.Late-f.Recent.Ahead, int64(f.Edges))
	isRefuted := jump.Late >= guard.GoingBack && stayed < guard.Staying
	mostAreLate := 2*jump.Late > f.Lines()-jump.Line
	return f.Clock-jump.To < lifetime && isRefuted && mostAreLate
}

func (r *runaway) inWords(f *query.Figures) string {
	return fmt.Sprintf("a wrong date on %s had moved the clock to %s, so the clock is set back",
		f.LineName(r.line), f.Clock)
}
