package pipeline

import (
	"cmp"
	"fmt"
	"time"

	"paygraph/internal/text"
)

// warnEvery is the least time between two warnings, for a feed that keeps going wrong and recovering.
const warnEvery = time.Minute

// A warner tells once of each spell in which no line counts. A run that follows has no summary to show it.
type warner struct {
	told bool // of this spell
	at   time.Time
}

func (p *Pipeline) warn() {
	s, w := &p.status, &p.warner
	stuck := s.AllInvalid() || s.AllIgnored()
	w.told = w.told && stuck
	if !stuck || w.told || !p.config.Follow || s.Ended || time.Since(w.at) < warnEvery {
		return
	}
	w.told, w.at = true, time.Now()
	if s.AllInvalid() {
		p.report(fmt.Sprintf("warning: all lines are invalid, as of line %s; the commonest reason in this run is %s",
			text.Number(s.Lines()), s.Reasons.Ranked()[0]))
		return
	}
	ignored := fmt.Sprintf("all payments are late or ahead, as of line %s; the clock is %s", text.Number(s.Lines()), s.Clock)
	p.report("warning: " + cmp.Or(p.monitor.WrongDate(), ignored))
}
