package observer

import (
	"cmp"
	"fmt"
	"time"

	"paygraph/internal/feed"
	"paygraph/internal/pipeline"
	"paygraph/internal/query"
)

// warnEvery is the least time between two warnings, for a feed that keeps going wrong and recovering.
const warnEvery = time.Minute

// Warner returns the observer that warns of wrong dates, and once of each spell in which no line counts.
// It is for a run that follows, which has no summary to show that.
func Warner(status *Status) pipeline.Observer { return &warner{status: status} }

type warner struct {
	pipeline.Base
	status *Status

	warnedOfSpell bool      // of the one that is going on
	spellAt       time.Time // of the last such warning

	ahead   int64     // payments that a warning has told of, in this run or an earlier one
	aheadAt time.Time // of the last such warning
}

func (w *warner) Start(feed.Cursor) error {
	w.ahead = w.status.Current().WrongDates.Count
	return nil
}

func (w *warner) Tick() (time.Duration, error) {
	s := w.status.Current()
	w.warnOfSpell(s)
	if s.WrongDates.Count == w.ahead {
		return pipeline.Forever, nil
	}
	if wait := warnEvery - time.Since(w.aheadAt); wait > 0 {
		return wait, nil
	}
	w.status.Announce(query.Notice, s.Clock, "warning: "+s.WrongDates.InWords())
	w.ahead = s.WrongDates.Count
	w.aheadAt = time.Now()
	return pipeline.Forever, nil
}

func (w *warner) warnOfSpell(s *query.Status) {
	noLineCounts := s.AllInvalid() || s.AllIgnored() && s.Recent.Late > 0
	if !noLineCounts {
		w.warnedOfSpell = false
		return
	}
	if w.warnedOfSpell || s.Ended || time.Since(w.spellAt) < warnEvery {
		return
	}
	w.warnedOfSpell = true
	w.spellAt = time.Now()
	w.status.Announce(query.Notice, s.Clock, "warning: "+w.cause(s))
}

func (w *warner) cause(s *query.Status) string {
	if s.AllInvalid() {
		return fmt.Sprintf("all lines are invalid, as of %s; the commonest reason in this run is %s",
			s.LineName(s.Lines()), s.Reasons.Ranked()[0])
	}
	ignored := fmt.Sprintf("all payments are late or ahead, as of %s; the clock is %s", s.LineName(s.Lines()), s.Clock)
	return cmp.Or(s.Warning(w.status.monitor.Rules()), ignored)
}
