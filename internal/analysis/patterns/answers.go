package patterns

import (
	"slices"

	"paygraph/engine"
	"paygraph/internal/analysis"
	"paygraph/internal/query"
)

// Count implements [analysis.Analysis].
func (f *Finder) Count(figures *query.Figures) {
	figures.Patterns = f.log.figures
	if len(f.log.inWindow) > 0 {
		figures.Patterns.InWindow = f.log.figures.Total() - f.log.inWindow[0].before
	}
}

// Describe implements [analysis.Analysis].
func (f *Finder) Describe(m *query.Moment, _ *analysis.Second) {
	m.Findings = f.log.newest.NewestFirst()
	m.ByFindings = f.log.suspects(m)
	if m.ByMoney {
		f.rankByMoney(m)
	}
	for _, users := range [][]engine.User{m.ByDegree, m.ByGrowth} {
		for _, user := range users[:min(len(users), query.ListedUsers)] {
			m.Traffic = append(m.Traffic, f.traffic(user.Name))
		}
	}
}

// Last returns the newest finding, of which there must be one.
func (f *Finder) Last() *query.Finding { return f.log.newest[len(f.log.newest)-1] }

// traffic returns what a user has received and sent in the window.
func (f *Finder) traffic(name string) query.Traffic {
	t := query.Traffic{Name: query.ShortName(name)}
	w := &f.window
	a, ok := w.find(nameOf([]byte(name)))
	if !ok {
		return t
	}
	t.Payers = w.pairs(a, in)
	t.Payees = w.pairs(a, out)
	t.Received = w.purses.sums(a, in)
	t.Sent = w.purses.sums(a, out)
	return t
}

// Blank implements [analysis.Analysis].
func (f *Finder) Blank() analysis.Analysis { return New(f.options, f.lifetime) }

// Checkpoint implements [analysis.Analysis]. It has the log, and an empty window.
func (f *Finder) Checkpoint() analysis.Analysis { return &Finder{log: f.log.copy()} }

// IsSlow implements [analysis.Slow].
func (*Finder) IsSlow() {}

// Rebuild implements [analysis.Rebuilder]: the finder keeps its window, and searches nothing.
func (f *Finder) Rebuild() { f.rebuilding = true }

// Seek implements [analysis.Analysis].
func (f *Finder) Seek(checkpoint analysis.Analysis) {
	f.setLog(checkpoint.(*Finder).log.copy())
	f.log.figures.Sought = f.options.Sought()
	f.rebuilding = false
}

// Follow implements [analysis.Follower]. If the clock is set back, the cooldowns of that time hold again.
func (f *Finder) Follow(graph *engine.Stats) {
	if graph.Clock >= f.log.clock {
		return
	}
	isOfAnotherTime := func(s silence) bool { return s.since > graph.Clock || graph.Clock-s.since >= f.cooldown }
	f.setLog(log{
		clock:    graph.Clock,
		figures:  f.log.figures,
		newest:   f.log.newest,
		mentions: f.log.mentions,
		silences: slices.DeleteFunc(slices.Concat(f.log.endedByJump, f.log.silences), isOfAnotherTime),
	})
}

// setLog replaces the log, and the index of its silences.
func (f *Finder) setLog(l log) {
	f.log = l
	f.search.cooldowns = cooldowns{}
	for _, s := range l.silences {
		f.search.cooldowns[s.subject] = s
		f.search.hasVersion1Silences = f.search.hasVersion1Silences || s.isVersion1
	}
}
