package patterns

import (
	"paygraph/engine"
	"paygraph/internal/decode"
	"paygraph/internal/decode/money"
	"paygraph/internal/query"
	"paygraph/internal/state"
)

// Saved returns a log as a state holds it. A brief one, for a checkpoint, has no findings and only the newest silences.
func (l *Log) Saved(brief bool) *state.Patterns {
	const briefSilences = 500
	saved := &state.Patterns{Clock: int64(l.clock), Found: l.figures.Found[:], Cut: l.figures.Cut, NoAmount: l.figures.NoAmount}
	silences, findings := l.silences, l.newest
	if brief {
		silences, findings = silences[max(0, len(silences)-briefSilences):], nil
	}
	for _, s := range silences {
		saved.Silences = append(saved.Silences, state.Silence{Kind: s.kind, User: []byte(s.user), Since: int64(s.since)})
	}
	for _, t := range l.inWindow {
		saved.InWindow = append(saved.InWindow, [2]int64{int64(t.clock), t.before})
	}
	for _, found := range findings {
		one := state.Finding{Kind: string(found.Kind), User: []byte(found.User), Line: found.Line, Place: found.Place, Clock: int64(found.Clock), Summary: []byte(found.Summary)}
		for _, e := range found.Payments {
			one.Payments = append(one.Payments, state.Evidence{Line: e.Line, Place: e.Place, Time: int64(e.Time), Actor: []byte(e.Actor), Target: []byte(e.Target), Amount: e.Amount})
		}
		saved.Findings = append(saved.Findings, one)
	}
	return saved
}

// SavedWindow returns the payments as a state holds them.
func (f *Finder) SavedWindow() (saved state.Payments) {
	w := &f.search.window
	for p := range w.inOrder() {
		e := state.Payment{Actor: w.name(p.from), Target: w.name(p.to), Time: int64(p.time), Line: p.line}
		if p.detail != nil {
			e.Input, e.At = p.place.Input, p.place.At
		}
		if p.priced() {
			e.Amount = money.Text(p.amount.Decimal)
		}
		saved.Add(&e)
	}
	return saved
}

// Restore continues from the log and the window of an earlier run.
func (f *Finder) Restore(saved *state.Patterns, window state.Payments) {
	l := Log{clock: engine.Time(saved.Clock), figures: f.log.figures}
	l.figures.Cut, l.figures.NoAmount = saved.Cut, saved.NoAmount
	copy(l.figures.Found[:], saved.Found)
	for _, s := range saved.Silences {
		l.silences = append(l.silences, silence{subject{s.Kind, string(s.User)}, engine.Time(s.Since)})
	}
	for _, t := range saved.InWindow {
		l.inWindow = append(l.inWindow, tally{engine.Time(t[0]), t[1]})
	}
	for _, one := range saved.Findings {
		found := &query.Finding{Kind: query.Kind(one.Kind), User: string(one.User), Line: one.Line, Place: one.Place, Clock: engine.Time(one.Clock), Summary: string(one.Summary)}
		for _, e := range one.Payments {
			found.Payments = append(found.Payments, query.Evidence{Line: e.Line, Place: e.Place, Time: engine.Time(e.Time), Actor: string(e.Actor), Target: string(e.Target), Amount: e.Amount})
		}
		l.newest = append(l.newest, found)
	}
	f.Seek(l)

	for e := range window.All {
		var d *detail
		if e.Input != "" || f.options.Amounts {
			d = &detail{money.Value([]byte(e.Amount)), decode.Place{Input: e.Input, At: e.At}}
		}
		f.search.add(partiesOf(e.Actor, e.Target), stamp{engine.Time(e.Time), e.Line}, d)
	}
}
