package patterns

import (
	"slices"

	"paygraph/engine"
	"paygraph/internal/batch"
	"paygraph/internal/query"
)

// A Finder is the analysis that tries the chosen rules after each payment.
type Finder struct {
	options            Options
	lifetime, cooldown engine.Time

	window window
	log    log
	search search

	rebuilding      bool // payments only fill the window, and no rule is tried
	lacksCurrencies bool // the window is from a state that kept none
	listeners       []func(*query.Finding)

	run      []payment // scratch space for Observe
	currency currency  // of the last payment
}

// New returns a finder that has seen no payment. A payment lasts for lifetime.
func New(o Options, lifetime engine.Time) *Finder {
	f := &Finder{
		options:  o,
		lifetime: lifetime,
		cooldown: engine.Rules{Window: o.Cooldown}.Lifetime(), // like a window, it may last for ever
		window:   newWindow(),
	}
	f.search.window = &f.window
	f.search.amounts = o.Amounts
	f.setLog(newLog(o))
	return f
}

// Listen adds a function that is told of each finding as it is made.
func (f *Finder) Listen(listener func(*query.Finding)) { f.listeners = append(f.listeners, listener) }

// runLength is how many rows are made into payments at once.
const runLength = 128

// Observe implements [analysis.Analysis].
func (f *Finder) Observe(rows batch.Rows, _ *engine.Stats) {
	for rows.Len() > 0 {
		run := rows.Head(runLength)
		payments := f.paymentsIn(run)
		f.window.prefetchFirst(payments)
		for i := range payments {
			f.window.prefetchAfter(payments, i)
			f.observe(&payments[i])
		}
		rows = rows.After(run)
	}
}

// paymentsIn returns those among a run of rows that the graph has applied. They last until the next call.
func (f *Finder) paymentsIn(run batch.Rows) []payment {
	f.run = slices.Grow(f.run[:0], run.Len())[:run.Len()]
	var n int
	for row := run.From; row < run.To; row++ {
		outcome := run.Outcomes[row]
		if !outcome.Applied() {
			continue
		}
		p := &f.run[n]
		p.actor = nameOf(run.Actor(row))
		p.target = nameOf(run.Target(row))
		p.time = run.Times[row]
		p.line = run.Line(row)
		p.id = run.ID(row)
		p.isFirstOfItsPair = outcome == batch.NewEdge
		p.place = batch.Place{}
		if run.HasPlaces() {
			p.place = run.Place(row)
		}
		if f.options.Amounts {
			p.amount = run.Amount(row)
			p.currency = f.internCurrency(run.Currency(row))
		}
		n++
	}
	return f.run[:n]
}

// observe puts a payment in the window, and tries the rules on it.
func (f *Finder) observe(p *payment) {
	if f.lacksCurrencies && p.amount.Valid() {
		f.assumeCurrency(p.currency)
	}
	if p.time > f.log.clock {
		f.advance(p.time)
	}
	added := f.window.add(p)
	if !f.rebuilding {
		f.try(added)
	}
}

// internCurrency returns the currency of a name. It is quick if that is the last one again.
func (f *Finder) internCurrency(name []byte) currency {
	if f.currency.String() != string(name) {
		f.currency = currencyOf(string(name))
	}
	return f.currency
}

// advance moves the clock, and drops the payments, silences and tallies that are then too old.
func (f *Finder) advance(clock engine.Time) {
	l := &f.log
	isJump := clock-l.clock >= f.lifetime
	l.clock = clock
	f.window.expire(clock - f.lifetime)
	var ended int
	for ended < len(l.silences) && clock-l.silences[ended].since >= f.cooldown {
		f.search.cooldowns.end(l.silences[ended])
		ended++
	}
	if isJump && ended > 0 {
		l.endedByJump = slices.Clone(l.silences[:ended])
	}
	l.silences = l.silences[ended:]
	for len(l.inWindow) > 0 && clock-l.inWindow[0].clock >= f.lifetime {
		l.inWindow = l.inWindow[1:]
	}
}

// try tries each chosen rule on the payment that was just added.
func (f *Finder) try(added ref) {
	s := &f.search
	s.tried = added
	s.actor = s.link(added).payer()
	s.target = s.link(added).payee()
	for kind, n := range &f.options.N {
		if n == 0 {
			continue
		}
		s.kind = kind
		s.likeness = rules[kind].likeness
		s.looked = looks{}
		s.matches = s.matches[:0]
		rules[kind].try(s, n)
		for _, m := range s.matches {
			f.record(kind, m, added)
		}
		if s.isCut() {
			f.log.figures.Cut++
		}
	}
}

// record logs the finding that a payment has completed, starts its cooldown and tells the listeners.
func (f *Finder) record(kind int, m match, added ref) {
	l := &f.log
	p := f.window.payment(added)
	found := &query.Finding{
		Kind:     query.Kinds[kind],
		User:     m.user,
		Line:     p.line,
		Place:    p.place.String(),
		Clock:    l.clock,
		Summary:  m.summary,
		Total:    m.total,
		Payments: make([]query.Evidence, len(m.evidence)),
	}
	for i, r := range m.evidence {
		found.Payments[i] = f.window.evidence(r)
	}
	l.add(kind, found)
	if f.cooldown > 0 {
		s := silence{subject: m.subject, since: l.clock, amount: p.amount}
		l.silences = append(l.silences, s)
		f.search.cooldowns[s.subject] = s
	}
	for _, listener := range f.listeners {
		listener(found)
	}
}
