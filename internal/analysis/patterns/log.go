package patterns

import (
	"slices"

	"paygraph/engine"
	"paygraph/internal/query"
)

// A Log is all that a finder knows besides its window. A copy is independent of the original: its lists are only added to, and cut at the front.
type Log struct {
	clock    engine.Time
	figures  query.Patterns
	newest   []*query.Finding // oldest first
	silences []silence        // likewise
	inWindow []tally          // likewise
}

// keptFindings is how many a moment lists.
const keptFindings = 50

// A subject is a kind of finding, as its index in [query.Kinds], and a user.
type subject struct {
	kind int
	user string
}

// A silence is the cooldown after a finding.
type silence struct {
	subject
	since engine.Time
}

// A tally is the number of findings before the first at some clock.
type tally struct {
	clock  engine.Time
	before int64
}

// Log returns the log as it is.
func (f *Finder) Log() Log {
	l := f.log
	l.newest, l.silences, l.inWindow = slices.Clip(l.newest), slices.Clip(l.silences), slices.Clip(l.inWindow)
	return l
}

// Rebuild makes the finder only keep its window, until the next Seek. That is for reading the window before a past moment.
func (f *Finder) Rebuild() { f.rebuilding = true }

// Seek sets the log to one that [Finder.Log] has returned. The window stays.
func (f *Finder) Seek(l Log) {
	f.log, f.rebuilding = l, false
	for kind := range f.silent {
		f.silent[kind] = map[string]bool{}
	}
	for _, s := range l.silences {
		f.silent[s.kind][s.user] = true
	}
}
