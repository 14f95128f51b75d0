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
// The clock has run away if it jumped past tomorrow. It has too if it jumped by more than the skew, has not moved a
// window since, and has made ten payments late, and more than it has kept. In a merge the late ones may be the
// backlog of another input, so there the clock must also be after the wall clock.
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
	isStuck := f.Clock-jump.To < m.Rules().Lifetime() && jump.Late >= guard.GoingBack && jump.Late > int64(f.Edges)
	if isMerged && f.Clock <= engine.Time(now.Unix()) {
		isStuck = false
	}
	if skew == 0 || f.Clock-before <= skew || !isPastTomorrow && !isStuck {
		return nil
	}
	return &runaway{line: jump.Line, before: before, ceiling: before + skew}
}

func (r *runaway) inWords(f *query.Figures) string {
	return fmt.Sprintf("a wrong date on %s had moved the clock to %s, so the clock is set back",
		f.LineName(r.line), f.Clock)
}
