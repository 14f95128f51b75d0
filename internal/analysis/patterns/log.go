package patterns

import (
	"slices"

	"paygraph/engine"
	"paygraph/internal/analysis"
	"paygraph/internal/query"
)

// A log is all that a finder knows besides its window.
type log struct {
	clock    engine.Time
	figures  query.Patterns
	newest   analysis.Newest[*query.Finding]
	mentions analysis.Newest[mention]
	silences analysis.Newest[silence]
	inWindow analysis.Newest[tally]

	// endedByJump has the silences that the last jump of the clock has ended, in case its date was wrong.
	// It is replaced, and never changed.
	endedByJump []silence
}

// keptFindings is how many a moment lists.
const keptFindings = 50

// A tally is a clock at which there was a finding, and the number of findings before that clock.
// The oldest tally in the window tells how many findings the window has.
type tally struct {
	clock  engine.Time
	before int64
}

func newLog(o Options) log {
	return log{clock: minTime, figures: query.Patterns{Sought: o.Sought()}}
}

// copy returns a log that is independent of this one.
func (l log) copy() log {
	l.newest = l.newest.Copy()
	l.mentions = l.mentions.Copy()
	l.silences = l.silences.Copy()
	l.inWindow = l.inWindow.Copy()
	return l
}

// add lists and counts a finding. Its kind is an index in [query.Kinds].
func (l *log) add(kind int, found *query.Finding) {
	l.newest.Add(shortened(found), keptFindings)
	l.mentions.Add(mentionOf(found), query.RankedFindings)
	if n := len(l.inWindow); n == 0 || l.inWindow[n-1].clock != l.clock {
		l.inWindow = append(l.inWindow, tally{clock: l.clock, before: l.figures.Total()})
	}
	l.figures.Found[kind]++
}

// shortened returns a finding with its long texts cut by [query.ShortName]. It leaves the original as it is.
func shortened(found *query.Finding) *query.Finding {
	isLong := func(e query.Evidence) bool { return shortEvidence(e) != e }
	if !slices.ContainsFunc(found.Payments, isLong) {
		return found
	}
	short := *found
	short.User = query.ShortName(found.User)
	short.Payments = make([]query.Evidence, len(found.Payments))
	for i, e := range found.Payments {
		short.Payments[i] = shortEvidence(e)
	}
	return &short
}

func shortEvidence(e query.Evidence) query.Evidence {
	e.Actor = query.ShortName(e.Actor)
	e.Target = query.ShortName(e.Target)
	e.Currency = query.ShortName(e.Currency)
	e.ID = query.ShortName(e.ID)
	return e
}
