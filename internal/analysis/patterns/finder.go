package patterns

import (
	"time"

	"paygraph/engine"
	"paygraph/internal/batch"
	"paygraph/internal/decode/money"
	"paygraph/internal/query"
)

// A Finder is the analysis that tries the chosen rules after each payment.
type Finder struct {
	options            Options
	lifetime, cooldown engine.Time

	search search // with the window
	log    log
	silent [len(query.Kinds)]map[string]bool // by kind, the users in log.silences

	rebuilding bool // payments only fill the window, and no rule is tried
	listeners  []func(*query.Finding)
	names      [preloadRun]parties // scratch space for Observe
}

// New returns a finder that has seen no payment. A payment lasts for lifetime.
func New(o Options, lifetime engine.Time) *Finder {
	f := &Finder{
		options:  o,
		lifetime: lifetime,
		cooldown: engine.Time(o.Cooldown / time.Second),
		search:   search{window: newWindow(), amounts: o.Amounts},
	}
	f.setLog(newLog(o))
	return f
}

// Listen adds a function that is told of each finding as it is made.
func (f *Finder) Listen(listener func(*query.Finding)) { f.listeners = append(f.listeners, listener) }

// Observe implements [analysis.Analysis].
func (f *Finder) Observe(rows batch.Rows, _ *engine.Stats) {
	for rows.Len() > 0 {
		run := rows.Head(preloadRun)
		names := f.names[:run.Len()]
		for i := range names {
			row := run.From + i
			names[i] = parties{actor: nameOf(run.Actor(row)), target: nameOf(run.Target(row))}
		}
		f.search.preloadPayments(names)
		for i := range names {
			f.observe(run.Batch, run.From+i, &names[i])
		}
		rows = rows.After(run)
	}
}

func (f *Finder) observe(b *batch.Batch, row int, names *parties) {
	outcome := b.Outcomes[row]
	if f.options.Amounts && outcome.IsPayment() && len(b.Amount(row)) == 0 {
		f.log.figures.NoAmount++
	}
	if !outcome.Applied() {
		return
	}
	var d *detail
	if f.options.Amounts || b.HasPlaces() {
		d = &detail{amount: money.Value(b.Amount(row)), place: b.Place(row)}
	}
	f.add(names, stamp{time: b.Times[row], line: b.Line(row)}, d)
}

// add puts a payment in the window, and tries the rules on it.
func (f *Finder) add(names *parties, when stamp, d *detail) {
	if when.time > f.log.clock {
		f.advance(when.time)
	}
	s := &f.search
	s.tried = s.add(names, when, d)
	if !f.rebuilding {
		s.actor = s.payer(s.tried)
		s.target = s.payee(s.tried)
		f.try(names)
	}
}

// advance moves the clock, and drops the payments, silences and tallies that are then too old.
func (f *Finder) advance(clock engine.Time) {
	l := &f.log
	l.clock = clock
	f.search.expire(clock - f.lifetime)
	for len(l.silences) > 0 && clock-l.silences[0].since >= f.cooldown {
		delete(f.silent[l.silences[0].kind], l.silences[0].user)
		l.silences = l.silences[1:]
	}
	for len(l.inWindow) > 0 && clock-l.inWindow[0].clock >= f.lifetime {
		l.inWindow = l.inWindow[1:]
	}
}

// try tries each chosen rule on the payment that was just added.
func (f *Finder) try(names *parties) {
	s := &f.search
	for kind, n := range &f.options.N {
		rule := &rules[kind]
		if n == 0 || !rule.mayHold(s, n) {
			continue
		}
		user := names.target.text
		if rule.ofActor {
			user = names.actor.text
		}
		if f.silent[kind][string(user)] {
			continue
		}
		s.looks = 0
		summary, payments := rule.find(s, n)
		if summary != "" {
			f.record(subject{kind, string(user)}, summary, payments)
		} else if s.looks > MaxLooks {
			f.log.figures.Cut++
		}
	}
}

// record logs a finding, starts its cooldown and tells the listeners.
func (f *Finder) record(about subject, summary string, payments []payment) {
	l := &f.log
	s := &f.search
	last := s.evidence(s.payment(ref(s.tried)))
	found := &query.Finding{
		Kind:     query.Kinds[about.kind],
		User:     about.user,
		Line:     last.Line,
		Place:    last.Place,
		Clock:    l.clock,
		Summary:  summary,
		Payments: make([]query.Evidence, len(payments)),
	}
	for i, p := range payments {
		found.Payments[i] = s.evidence(p)
	}
	l.add(about.kind, found)
	if f.cooldown > 0 {
		l.silences = append(l.silences, silence{about, l.clock})
		f.silent[about.kind][about.user] = true
	}
	for _, listener := range f.listeners {
		listener(found)
	}
}
