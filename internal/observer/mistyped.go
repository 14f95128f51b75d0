package observer

import (
	"time"

	"paygraph/internal/pipeline"
	"paygraph/internal/query"
)

// FlagChecker returns the observer that announces the warnings about a run's flags, once it has enough lines to judge
// them by. It is for a run that follows, whose summary may be months away.
func FlagChecker(status *Status, warnings func(*query.Status) []string) pipeline.Observer {
	return &flagChecker{status: status, warnings: warnings}
}

type flagChecker struct {
	pipeline.Base
	status   *Status
	warnings func(*query.Status) []string
	done     bool
}

func (c *flagChecker) Tick() (time.Duration, error) {
	s := c.status.Current()
	if c.done || s.CatchingUp || s.Ended {
		return pipeline.Forever, nil
	}
	e := s.OwnEffects()
	if e.Payments+e.Filtered < query.LongStreak {
		return pipeline.Forever, nil
	}
	c.done = true
	for _, warning := range c.warnings(s) {
		c.status.Announce(query.Notice, s.Clock, "warning as of "+s.LineName(s.Lines())+": "+warning)
	}
	return pipeline.Forever, nil
}
