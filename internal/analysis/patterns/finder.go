package patterns

import (
	"slices"
	"time"

	"paygraph/engine"
	"paygraph/internal/decode"
	"paygraph/internal/decode/money"
	"paygraph/internal/query"
)

// A Finder tries the chosen rules after each payment. Only one goroutine may use it.
type Finder struct {
	options            Options
	lifetime, cooldown engine.Time
	search             search // with the window
	log                Log
	silent             [len(query.Kinds)]map[string]bool // the users in log.silences

	rebuilding bool
	fresh      []*query.Finding
	names      [preloadRun]parties // for Add
}

// New returns a finder that has seen no payment. A payment lasts for lifetime.
func New(o Options, lifetime engine.Time) *Finder {
	f := &Finder{options: o, lifetime: lifetime, cooldown: engine.Time(o.Cooldown / time.Second)}
	f.Seek(Log{clock: -anyTime, figures: query.Patterns{Sought: o.Sought(), Priced: o.Amounts}})
	f.search = search{window: newWindow(), amounts: o.Amounts}
	return f
}

// Add takes the payments that were just taken from a block, with what the engine made of them.
func (f *Finder) Add(b *decode.Block, payments *engine.Batch, results []engine.Result) {
	f.fresh = f.fresh[:0]
	back := -len(results) // how the block knows the next payment
	for run := range slices.Chunk(results, preloadRun) {
		names := f.names[:len(run)]
		for i := range names {
			actor, target := b.TakenNames(back + i)
			names[i] = parties{nameOf(actor), nameOf(target)}
		}
		f.search.preloadPayments(names)
		for i, result := range run {
			if f.options.Amounts && len(b.TakenAmount(back)) == 0 {
				f.log.figures.NoAmount++
			}
			if !result.Outcome.Ignored() {
				one := stamp{b.TakenTime(back), b.Line() + int64(back)}
				if len(results) == 1 { // as a payment whose time has two readings always is
					one.time = payments.At(0).Time
				}
				var d *detail
				if f.options.Amounts || b.HasPlaces() {
					d = &detail{money.Value(b.TakenAmount(back)), b.Place(one.line)}
				}
				f.add(&names[i], one, d)
			}
			back++
		}
	}
}

func (f *Finder) add(names *parties, one stamp, d *detail) {
	if one.time > f.log.clock {
		f.advance(one.time)
	}
	s := &f.search
	if s.tried = s.add(names, one, d); !f.rebuilding {
		s.u, s.v = s.payer(s.tried), s.payee(s.tried)
		f.try(names)
	}
}

func (f *Finder) advance(clock engine.Time) {
	l := &f.log
	l.clock = clock
	f.search.expire(clock - f.lifetime)
	for ; len(l.silences) > 0 && clock-l.silences[0].since >= f.cooldown; l.silences = l.silences[1:] {
		delete(f.silent[l.silences[0].kind], l.silences[0].user)
	}
	for len(l.inWindow) > 0 && clock-l.inWindow[0].clock >= f.lifetime {
		l.inWindow = l.inWindow[1:]
	}
}

// try tries each chosen rule.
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
		if summary, payments := rule.find(s, n); summary != "" {
			f.record(subject{kind, string(user)}, summary, payments)
		} else if s.looks > MaxLooks {
			f.log.figures.Cut++
		}
	}
}

func (f *Finder) record(about subject, summary string, payments []payment) {
	l, s := &f.log, &f.search
	last := s.evidence(s.payment(ref(s.tried)))
	found := &query.Finding{
		Kind: query.Kinds[about.kind], User: about.user, Line: last.Line, Place: last.Place, Clock: l.clock, Summary: summary,
		Payments: make([]query.Evidence, len(payments)),
	}
	for i, p := range payments {
		found.Payments[i] = s.evidence(p)
	}
	f.fresh, l.newest = append(f.fresh, found), append(l.newest[max(0, len(l.newest)+1-keptFindings):], shortened(found))
	if n := len(l.inWindow); n == 0 || l.inWindow[n-1].clock != l.clock {
		l.inWindow = append(l.inWindow, tally{l.clock, l.figures.Total()})
	}
	if l.figures.Found[about.kind]++; f.cooldown > 0 {
		l.silences, f.silent[about.kind][about.user] = append(l.silences, silence{about, l.clock}), true
	}
}

// shortened returns a finding whose names are as a viewer gets them.
func shortened(found *query.Finding) *query.Finding {
	isLong := func(e query.Evidence) bool {
		return query.ShortName(e.Actor) != e.Actor || query.ShortName(e.Target) != e.Target
	}
	if !slices.ContainsFunc(found.Payments, isLong) {
		return found
	}
	short := *found
	short.User, short.Payments = query.ShortName(found.User), slices.Clone(found.Payments)
	for i, e := range short.Payments {
		short.Payments[i].Actor, short.Payments[i].Target = query.ShortName(e.Actor), query.ShortName(e.Target)
	}
	return &short
}

// Fresh returns the findings of the last call of Add. They last until the next.
func (f *Finder) Fresh() []*query.Finding { return f.fresh }

// Figures returns the counts.
func (f *Finder) Figures() query.Patterns {
	figures := f.log.figures
	if len(f.log.inWindow) > 0 {
		figures.InWindow = figures.Total() - f.log.inWindow[0].before
	}
	return figures
}

// Newest returns the last findings, newest first.
func (f *Finder) Newest() []*query.Finding {
	newest := slices.Clone(f.log.newest)
	slices.Reverse(newest)
	return newest
}

// Traffic returns that of a user in the window.
func (f *Finder) Traffic(name string) query.Traffic {
	t := query.Traffic{Name: query.ShortName(name)}
	w := &f.search.window
	if a, ok := w.find(nameOf([]byte(name))); ok {
		if t.Payers, t.Payees = w.pairs(a, in), w.pairs(a, out); f.options.Amounts {
			t.Received, t.Sent = totalText(w.total(a, in)), totalText(w.total(a, out))
		}
	}
	return t
}
