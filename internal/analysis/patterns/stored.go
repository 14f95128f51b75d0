package patterns

import (
	"paygraph/engine"
	"paygraph/internal/decode/money"
	"paygraph/internal/query"
	"paygraph/internal/state"
)

// Label implements [state.Section]. Version 1 had no currencies or ids, and one cooldown for a kind and a user.
func (*Finder) Label() state.Label { return state.Label{Name: "patterns", Version: 2} }

// A storedFinder is a finder as a state holds it. Names are bytes, since they need not be UTF-8.
type storedFinder struct {
	Clock    int64           `json:"clock"`
	Found    []int64         `json:"found"` // by kind
	Cut      int64           `json:"cut"`
	Silences []storedSilence `json:"silences,omitempty"`
	InWindow [][2]int64      `json:"in_window,omitempty"` // a clock, and the findings before it
	Findings []storedFinding `json:"findings,omitempty"`  // oldest first
	Mentions []storedMention `json:"mentions,omitempty"`  // oldest first
	Window   state.Record    `json:"window,omitempty"`    // see [window.stored]

	EndedByJump     []storedSilence `json:"ended_by_jump,omitempty"`
	LacksCurrencies bool            `json:"lacks_currencies,omitempty"`
}

type storedSilence struct {
	Subject    subject      `json:"subject"`
	Since      int64        `json:"since"`
	Amount     money.Amount `json:"amount,omitzero"`
	IsVersion1 bool         `json:"is_version_1,omitempty"`

	// Version 1 had these in place of the subject.
	Kind int64  `json:"kind,omitempty"`
	User []byte `json:"user,omitempty"`
}

type storedMention struct {
	User  state.Text  `json:"user"`
	Clock int64       `json:"clock"`
	Money []storedSum `json:"money,omitempty"`
}

type storedSum struct {
	Amount   money.Amount `json:"amount"`
	Currency state.Text   `json:"currency,omitempty"`
}

type storedFinding struct {
	Kind     string           `json:"kind"`
	User     []byte           `json:"user"`
	Line     int64            `json:"line"`
	Place    state.Text       `json:"place,omitempty"`
	Clock    int64            `json:"clock"`
	Summary  []byte           `json:"summary"`
	Payments []storedEvidence `json:"payments"`
	Total    []storedSum      `json:"total,omitempty"`
}

type storedEvidence struct {
	Line     int64        `json:"line"`
	Place    state.Text   `json:"place,omitempty"`
	Time     int64        `json:"time"`
	Actor    []byte       `json:"actor"`
	Target   []byte       `json:"target"`
	Amount   money.Amount `json:"amount,omitzero"`
	Currency state.Text   `json:"currency,omitempty"`
	ID       state.Text   `json:"id,omitempty"`
}

// Save implements [state.Section].
func (f *Finder) Save() (state.Encode, error) {
	log := f.log.copy()
	window := f.window.stored()
	lacksCurrencies := f.lacksCurrencies
	return func() []byte {
		stored := log.stored()
		stored.Window = window
		stored.LacksCurrencies = lacksCurrencies
		return state.JSON(stored)()
	}, nil
}

func (l *log) stored() storedFinder {
	stored := storedFinder{
		Clock:       int64(l.clock),
		Found:       l.figures.Found[:],
		Cut:         l.figures.Cut,
		Silences:    storeSilences(l.silences),
		EndedByJump: storeSilences(l.endedByJump),
	}
	for _, t := range l.inWindow {
		stored.InWindow = append(stored.InWindow, [2]int64{int64(t.clock), t.before})
	}
	for _, found := range l.newest {
		stored.Findings = append(stored.Findings, storeFinding(found))
	}
	for _, named := range l.mentions {
		stored.Mentions = append(stored.Mentions, storeMention(named))
	}
	return stored
}

func storeSilences(silences []silence) (stored []storedSilence) {
	for _, s := range silences {
		stored = append(stored, storedSilence{
			Subject:    subject(s.subject),
			Amount:     s.amount,
			IsVersion1: s.isVersion1,
			Since:      int64(s.since),
		})
	}
	return stored
}

func restoreSilences(stored []storedSilence, version int) (silences []silence) {
	for _, s := range stored {
		if version == 1 {
			s.Subject.PutNumber(s.Kind)
			s.Subject.PutText(s.User)
		}
		silences = append(silences, silence{
			subject:    string(s.Subject),
			since:      engine.Time(s.Since),
			amount:     s.Amount,
			isVersion1: s.IsVersion1 || version == 1,
		})
	}
	return silences
}

// Restore implements [state.Section].
func (f *Finder) Restore(version int, saved []byte) error {
	stored, err := state.ParseJSON[storedFinder](saved)
	if err != nil {
		return err
	}
	l := newLog(f.options)
	l.clock = engine.Time(stored.Clock)
	l.figures.Cut = stored.Cut
	copy(l.figures.Found[:], stored.Found)
	l.silences = restoreSilences(stored.Silences, version)
	l.endedByJump = restoreSilences(stored.EndedByJump, version)
	for _, t := range stored.InWindow {
		l.inWindow = append(l.inWindow, tally{clock: engine.Time(t[0]), before: t[1]})
	}
	for _, found := range stored.Findings {
		l.newest = append(l.newest, found.restored())
	}
	l.mentions = stored.mentions()
	f.setLog(l)
	f.lacksCurrencies = stored.LacksCurrencies || version == 1
	return f.window.restore(stored.Window, version)
}

// assumeCurrency gives a currency to the payments of a state of version 1, which took all amounts to be of one.
func (f *Finder) assumeCurrency(c currency) {
	f.window.rebuild(func(p *payment) { p.currency = c })
	f.lacksCurrencies = false
}

func storeFinding(f *query.Finding) storedFinding {
	stored := storedFinding{
		Kind:    string(f.Kind),
		User:    []byte(f.User),
		Line:    f.Line,
		Place:   state.Text(f.Place),
		Clock:   int64(f.Clock),
		Summary: []byte(f.Summary),
		Total:   storeSums(f.Total),
	}
	for _, e := range f.Payments {
		stored.Payments = append(stored.Payments, storedEvidence{
			Line:     e.Line,
			Place:    state.Text(e.Place),
			Time:     int64(e.Time),
			Actor:    []byte(e.Actor),
			Target:   []byte(e.Target),
			Amount:   e.Amount,
			Currency: state.Text(e.Currency),
			ID:       state.Text(e.ID),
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
		Total:   restoreSums(s.Total),
	}
	for _, e := range s.Payments {
		f.Payments = append(f.Payments, query.Evidence{
			Line:     e.Line,
			Place:    string(e.Place),
			Time:     engine.Time(e.Time),
			Actor:    string(e.Actor),
			Target:   string(e.Target),
			Amount:   e.Amount,
			Currency: string(e.Currency),
			ID:       string(e.ID),
		})
	}
	return f
}

func storeMention(named mention) storedMention {
	return storedMention{User: state.Text(named.user), Clock: int64(named.clock), Money: storeSums(named.money)}
}

func storeSums(sums money.Sums) (stored []storedSum) {
	for _, sum := range sums {
		stored = append(stored, storedSum{Amount: sum.Amount, Currency: state.Text(sum.Currency)})
	}
	return stored
}

func restoreSums(stored []storedSum) (sums money.Sums) {
	for _, sum := range stored {
		sums.Add(sum.Amount, string(sum.Currency))
	}
	return sums
}

// mentions returns those that were stored. Version 1 has none, so they then come from its findings.
func (s *storedFinder) mentions() (all []mention) {
	if len(s.Mentions) == 0 {
		for _, found := range s.Findings {
			all = append(all, mentionOf(found.restored()))
		}
	}
	for _, stored := range s.Mentions {
		named := mention{user: string(stored.User), clock: engine.Time(stored.Clock)}
		named.money = restoreSums(stored.Money)
		all = append(all, named)
	}
	return all
}
