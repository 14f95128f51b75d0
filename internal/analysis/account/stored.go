package account

import (
	"slices"

	"paygraph/engine"
	"paygraph/internal/batch"
	"paygraph/internal/query"
	"paygraph/internal/state"
	"paygraph/internal/text/tally"
)

// Label implements [state.Section]. Version 1 had no lists, and had the last minute only if the run had alerts.
func (*Account) Label() state.Label { return state.Label{Name: "account", Version: 2} }

// A storedAccount is an account as a state holds it.
type storedAccount struct {
	Clock      *int64           `json:"clock"` // null before the first payment
	Skipped    storedSkipped    `json:"skipped"`
	Order      storedOrder      `json:"order,omitzero"`
	WrongDates storedWrongDates `json:"wrong_dates,omitzero"`
	Places     []storedPlace    `json:"places,omitempty"` // the last line, the clock's, the blamed, the jumps
	Lists      *storedLists     `json:"lists,omitempty"`

	// Minute has a row for each second, the open one last: its clock, its payments, and its
	// late, ahead and invalid lines.
	Minute       state.Numbers `json:"minute"`
	MinuteBefore int64         `json:"minute_before"`

	Alerts *version1Alerts `json:"alerts,omitempty"`
}

const minuteWidth = 5

type storedSkipped struct {
	Blank     int64          `json:"blank"`
	Header    int64          `json:"header"`
	Invalid   int64          `json:"invalid"`
	Filtered  int64          `json:"filtered,omitempty"`
	Duplicate int64          `json:"duplicate,omitempty"`
	Reasons   []storedReason `json:"reasons"`
	Swapped   string         `json:"swapped,omitempty"`
}

type storedReason struct {
	Name    string     `json:"reason"`
	Count   int64      `json:"count"`
	Lines   []int64    `json:"first_lines"`
	Places  []string   `json:"first_places,omitempty"`
	Example state.Text `json:"example,omitempty"`
}

type storedOrder struct {
	Rose     int64       `json:"rose"`
	Fell     int64       `json:"fell"`
	LastLate engine.Time `json:"last_late"`
}

type storedPlace struct {
	Line  int64      `json:"line"`
	Input state.Text `json:"input"`
	At    int64      `json:"at"`
}

type storedWrongDates struct {
	Count    int64       `json:"count"`
	First    storedPlace `json:"first"`
	Last     storedPlace `json:"last"`
	LastTime int64       `json:"last_time"`
}

type storedLists struct {
	Ignored []storedIgnored `json:"ignored"`
	Invalid []storedInvalid `json:"invalid"`
}

type storedIgnored struct {
	Line    int64      `json:"line"`
	Place   state.Text `json:"place,omitempty"`
	Clock   int64      `json:"clock"`
	Outcome uint8      `json:"outcome"`
	Time    int64      `json:"time"`
	Actor   state.Text `json:"actor"`
	Target  state.Text `json:"target"`
}

type storedInvalid struct {
	Line   int64      `json:"line"`
	Place  state.Text `json:"place,omitempty"`
	Clock  int64      `json:"clock"`
	Reason string     `json:"reason"`
	Text   state.Text `json:"text"`
}

// Save implements [state.Section].
func (a *Account) Save() (state.Encode, error) {
	c := a.Checkpoint().(*Account)
	return func() []byte { return state.JSON(c.stored())() }, nil
}

func (a *Account) stored() storedAccount {
	stored := storedAccount{
		Skipped:      storeSkipped(&a.skipped),
		Order:        storedOrder{Rose: a.order.Rose, Fell: a.order.Fell, LastLate: a.order.Last},
		WrongDates:   storeWrongDates(a.wrongDates),
		Minute:       a.minute.stored(),
		MinuteBefore: int64(a.minute.before),
	}
	if a.clock != batch.NoTime {
		stored.Clock = new(int64(a.clock))
	}
	if a.places != (places{}) {
		for _, l := range a.places.inStoredOrder() {
			stored.Places = append(stored.Places, storedPlace{l.line, state.Text(l.place.Input), l.place.At})
		}
	}
	if a.keepsLists {
		stored.Lists = a.lists.stored()
	}
	return stored
}

// Restore implements [state.Section].
func (a *Account) Restore(version int, saved []byte) error {
	stored, err := state.ParseJSON[storedAccount](saved)
	if err != nil {
		return err
	}
	*a = *New(a.rules, a.keepsLists)
	if stored.Clock != nil {
		a.clock = engine.Time(*stored.Clock)
	}
	a.skipped = stored.Skipped.restored()
	a.order = query.Order{Rose: stored.Order.Rose, Fell: stored.Order.Fell, Last: stored.Order.LastLate}
	a.wrongDates = stored.WrongDates.restored()
	for i, l := range a.places.inStoredOrder() {
		if i < len(stored.Places) && stored.Places[i].Input != "" {
			p := stored.Places[i]
			*l = placedLine{p.Line, batch.Place{Input: string(p.Input), At: p.At}}
		}
	}
	a.lists = stored.Lists.restored()
	if version == 1 {
		a.minute = stored.Alerts.minute(a.clock)
		return nil
	}
	return a.minute.restore(stored.Minute, engine.Time(stored.MinuteBefore))
}

func (p *places) inStoredOrder() []*placedLine {
	all := []*placedLine{&p.last, &p.clock, &p.blamed}
	for i := range p.jumps {
		all = append(all, &p.jumps[i])
	}
	return all
}

func storeWrongDates(w query.WrongDates) storedWrongDates {
	store := func(p query.Place) storedPlace { return storedPlace{p.Line, state.Text(p.Input), p.At} }
	return storedWrongDates{Count: w.Count, First: store(w.First), Last: store(w.Last), LastTime: int64(w.LastTime)}
}

func (s *storedWrongDates) restored() query.WrongDates {
	restore := func(p storedPlace) query.Place { return query.Place{Line: p.Line, Input: string(p.Input), At: p.At} }
	return query.WrongDates{
		Count:    s.Count,
		First:    restore(s.First),
		Last:     restore(s.Last),
		LastTime: engine.Time(s.LastTime),
	}
}

func storeSkipped(s *query.Skipped) storedSkipped {
	stored := storedSkipped{
		Blank:     s.Blank,
		Header:    s.Header,
		Invalid:   s.Invalid,
		Filtered:  s.Filtered,
		Duplicate: s.Duplicate,
		Swapped:   s.Swapped,
	}
	for _, r := range s.Reasons {
		stored.Reasons = append(stored.Reasons, storedReason{
			Name:    r.Name,
			Count:   r.Count,
			Lines:   r.Lines,
			Places:  r.Places,
			Example: state.Text(r.Example),
		})
	}
	return stored
}

func (s *storedSkipped) restored() query.Skipped {
	skipped := query.Skipped{
		Blank:     s.Blank,
		Header:    s.Header,
		Invalid:   s.Invalid,
		Filtered:  s.Filtered,
		Duplicate: s.Duplicate,
		Swapped:   s.Swapped,
	}
	for _, r := range s.Reasons {
		skipped.Reasons = append(skipped.Reasons, tally.Reason{
			Name:    r.Name,
			Count:   r.Count,
			Lines:   r.Lines,
			Places:  r.Places,
			Example: string(r.Example),
		})
	}
	return skipped
}

func (l *lists) stored() *storedLists {
	stored := new(storedLists)
	for _, p := range l.ignored {
		stored.Ignored = append(stored.Ignored, storedIgnored{
			Line:    p.Line,
			Place:   state.Text(p.Place),
			Clock:   int64(p.Clock),
			Outcome: uint8(p.Outcome),
			Time:    int64(p.Time),
			Actor:   state.Text(p.Actor),
			Target:  state.Text(p.Target),
		})
	}
	for _, line := range l.invalid {
		stored.Invalid = append(stored.Invalid, storedInvalid{
			Line:   line.Line,
			Place:  state.Text(line.Place),
			Clock:  int64(line.Clock),
			Reason: line.Reason,
			Text:   state.Text(line.Text),
		})
	}
	return stored
}

// restored takes nil for the lists of a run that kept none.
func (s *storedLists) restored() (l lists) {
	if s == nil {
		return lists{lost: true}
	}
	for _, p := range s.Ignored {
		ignored := engine.Ignored{Outcome: engine.Outcome(p.Outcome), Clock: engine.Time(p.Clock)}
		ignored.Payment = engine.Payment{
			Time:   engine.Time(p.Time),
			Actor:  string(p.Actor),
			Target: string(p.Target),
			Line:   p.Line,
		}
		l.ignored = append(l.ignored, query.IgnoredPayment{Ignored: ignored, Place: string(p.Place)})
	}
	for _, line := range s.Invalid {
		l.invalid = append(l.invalid, query.InvalidLine{
			Line:   line.Line,
			Place:  string(line.Place),
			Reason: line.Reason,
			Text:   string(line.Text),
			Clock:  engine.Time(line.Clock),
		})
	}
	return l
}

func (m *minute) stored() state.Numbers {
	var numbers []int64
	for _, s := range append(slices.Clip(m.closed), m.open) {
		numbers = append(numbers, int64(s.clock), s.payments, s.late, s.ahead, s.invalid)
	}
	return state.PackNumbers(minuteWidth, numbers)
}

func (m *minute) restore(stored state.Numbers, before engine.Time) error {
	rows, err := stored.Rows(minuteWidth)
	for _, row := range rows {
		m.moveClock(engine.Time(row[0]))
		m.open.counts = counts{payments: row[1], late: row[2], ahead: row[3], invalid: row[4]}
	}
	m.before = before
	return err
}
