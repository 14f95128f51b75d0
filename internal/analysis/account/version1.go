package account

import (
	"slices"

	"paygraph/engine"
	"paygraph/internal/batch"
)

// version1Alerts is where version 1 had the last minute: as the totals before each of its seconds, and at its end.
type version1Alerts struct {
	Seconds []version1Totals `json:"seconds"`
	Last    version1Totals   `json:"last"`
}

type version1Totals struct {
	Clock   int64 `json:"clock"`
	Lines   int64 `json:"lines"`
	Late    int64 `json:"late"`
	Invalid int64 `json:"invalid"`
}

// minute returns the last minute before a clock, as far as it is known. The alerts may be nil.
func (v *version1Alerts) minute(clock engine.Time) minute {
	m := newMinute()
	if clock == batch.NoTime {
		return m
	}
	if v == nil || len(v.Seconds) == 0 {
		m.moveClock(clock)
		return m
	}
	ends := append(slices.Clone(v.Seconds[1:]), v.Last)
	for i, start := range v.Seconds {
		invalid := ends[i].Invalid - start.Invalid
		m.moveClock(engine.Time(start.Clock))
		m.open.counts = counts{
			payments: ends[i].Lines - start.Lines - invalid,
			late:     ends[i].Late - start.Late,
			invalid:  invalid,
		}
	}
	return m
}
