package patterns

import (
	"paygraph/engine"
	"paygraph/internal/query"
	"paygraph/internal/state"
)

// Label implements [state.Section].
func (*Finder) Label() state.Label { return state.Label{Name: "patterns", Version: 1} }

// A storedFinder is a finder as a state holds it. Names are bytes, since they need not be UTF-8.
type storedFinder struct {
	Clock    int64           `json:"clock"`
	Found    []int64         `json:"found"` // by kind
	Cut      int64           `json:"cut"`
	NoAmount int64           `json:"no_amount"`
	Silences []storedSilence `json:"silences,omitempty"`
	InWindow [][2]int64      `json:"in_window,omitempty"` // a clock, and the findings before it
	Findings []storedFinding `json:"findings,omitempty"`  // oldest first
	Window   storedWindow    `json:"window,omitempty"`
}

type storedSilence struct {
	Kind  int    `json:"kind"`
	User  []byte `json:"user"`
	Since int64  `json:"since"`
}

type storedFinding struct {
	Kind     string           `json:"kind"`
	User     []byte           `json:"user"`
	Line     int64            `json:"line"`
	Place    state.Text       `json:"place,omitempty"`
	Clock    int64            `json:"clock"`
	Summary  []byte           `json:"summary"`
	Payments []storedEvidence `json:"payments"`
}

type storedEvidence struct {
	Line   int64      `json:"line"`
	Place  state.Text `json:"place,omitempty"`
	Time   int64      `json:"time"`
	Actor  []byte     `json:"actor"`
	Target []byte     `json:"target"`
	Amount string     `json:"amount,omitempty"`
}

// Save implements [state.Section].
func (f *Finder) Save() (state.Encode, error) {
	log := f.log.copy()
	window := f.search.stored()
	return func() []byte {
		stored := log.stored()
		stored.Window = window
		return state.JSON(stored)()
	}, nil
}

func (l *log) stored() storedFinder {
	stored := storedFinder{
		Clock:    int64(l.clock),
		Found:    l.figures.Found[:],
		Cut:      l.figures.Cut,
		NoAmount: l.figures.NoAmount,
	}
	for _, s := range l.silences {
		stored.Silences = append(stored.Silences, storedSilence{
			Kind:  s.kind,
			User:  []byte(s.user),
			Since: int64(s.since),
		})
	}
	for _, t := range l.inWindow {
		stored.InWindow = append(stored.InWindow, [2]int64{int64(t.clock), t.before})
	}
	for _, found := range l.newest {
		stored.Findings = append(stored.Findings, storeFinding(found))
	}
	return stored
}

// Restore implements [state.Section].
func (f *Finder) Restore(_ int, saved []byte) error {
	stored, err := state.ParseJSON[storedFinder](saved)
	if err != nil {
		return err
	}
	l := newLog(f.options)
	l.clock = engine.Time(stored.Clock)
	l.figures.Cut = stored.Cut
	l.figures.NoAmount = stored.NoAmount
	copy(l.figures.Found[:], stored.Found)
	for _, s := range stored.Silences {
		if s.Kind < 0 || s.Kind >= len(rules) {
			return state.ErrDamaged
		}
		about := subject{kind: s.Kind, user: string(s.User)}
		l.silences = append(l.silences, silence{subject: about, since: engine.Time(s.Since)})
	}
	for _, t := range stored.InWindow {
		l.inWindow = append(l.inWindow, tally{clock: engine.Time(t[0]), before: t[1]})
	}
	for _, found := range stored.Findings {
		l.newest = append(l.newest, found.restored())
	}
	f.setLog(l)
	f.search.restore(stored.Window, f.options.Amounts)
	return nil
}

func storeFinding(f *query.Finding) storedFinding {
	stored := storedFinding{
		Kind:    string(f.Kind),
		User:    []byte(f.User),
		Line:    f.Line,
		Place:   state.Text(f.Place),
		Clock:   int64(f.Clock),
		Summary: []byte(f.Summary),
	}
	for _, e := range f.Payments {
		stored.Payments = append(stored.Payments, storedEvidence{
			Line:   e.Line,
			Place:  state.Text(e.Place),
			Time:   int64(e.Time),
			Actor:  []byte(e.Actor),
			Target: []byte(e.Target),
			Amount: e.Amount,
		})
	}
	return stored
}

func (s *storedFinding) restored() *query.Finding {
	f := &query.Finding{
		Kind:    query.Kind(s.Kind),
		User:    string(s.User),
		Line:    s.Line,
		Place:   string(s.Place),
		Clock:   engine.Time(s.Clock),
		Summary: string(s.Summary),
	}
	for _, e := range s.Payments {
		f.Payments = append(f.Payments, query.Evidence{
			Line:   e.Line,
			Place:  string(e.Place),
			Time:   engine.Time(e.Time),
			Actor:  string(e.Actor),
			Target: string(e.Target),
			Amount: e.Amount,
		})
	}
	return f
}
