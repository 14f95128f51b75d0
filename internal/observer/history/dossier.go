package history

import (
	"context"
	"maps"
	"slices"

	"paygraph/internal/analysis"
	"paygraph/internal/analysis/patterns"
	"paygraph/internal/batch"
	"paygraph/internal/decode/money"
	"paygraph/internal/monitor"
	"paygraph/internal/pipeline"
	"paygraph/internal/query"
	"paygraph/internal/text/names"
)

// A Stretch is the lines that a dossier is made from.
type Stretch struct {
	Until int64 // the last, which the run has applied
	Bytes int64 // about how far before the newest checkpoint it may begin
}

// Dossier is [query.Run.Dossier] for some lines. If the first of them are gone, it takes those that are left.
func (h *History) Dossier(ctx context.Context, name string, at query.Target, s Stretch) (*query.Dossier, error) {
	all := h.soFar().upTo(query.Target{Line: s.Until, Clock: query.LastSecond})
	newest := all[len(all)-1].bytes
	from := slices.IndexFunc(all, func(c checkpoint) bool { return newest-c.bytes <= s.Bytes })
	for {
		b := newDossierBuilder(query.ShortName(name), all[from].Figures.Lines(), at.Line)
		err := h.readInto(ctx, b, all, from, s.Until)
		if err == nil {
			return b.result(), nil
		}
		lastRead := all.last(func(p *checkpoint) bool { return p.Figures.Lines() < b.line })
		from = max(from, lastRead) + 1
		if !isGone(err) || from == len(all) {
			return nil, err
		}
	}
}

// readInto shows a builder the lines and findings from one checkpoint to a line, each under the flags of its era.
func (h *History) readInto(ctx context.Context, b *dossierBuilder, all checkpoints, from int, until int64) error {
	for {
		q := question{target: query.Target{Line: until, Clock: query.LastSecond}, setUp: b.watch}
		next := all[from:].nextEra()
		if next != nil {
			q.target.Line = next[0].Figures.Lines()
		}
		if _, err := h.rewind(ctx, all[:from+1], q); err != nil || next == nil {
			return err
		}
		from = len(all) - len(next)
	}
}

// A dossierBuilder is the observer that makes a dossier.
type dossierBuilder struct {
	pipeline.Base
	dossier query.Dossier
	line    int64 // the last that it has seen. A rewind reads some before that again, to rebuild its window.

	flows       counter
	payments    nearestEntries[query.Evidence]
	own, others nearestEntries[*query.Finding]
	largest     map[string]*query.Finding // by currency
	nearest     *names.Nearest
}

// newDossierBuilder returns a builder for the lines that follow after. Its lists keep what is nearest to centre.
func newDossierBuilder(name string, after, centre int64) *dossierBuilder {
	return &dossierBuilder{
		dossier:  query.Dossier{Name: name, After: after},
		line:     after,
		payments: nearestEntries[query.Evidence]{centre: centre, most: query.DossierPayments},
		own:      nearestEntries[*query.Finding]{centre: centre, most: query.DossierFindings},
		others:   nearestEntries[*query.Finding]{centre: centre, most: query.DossierFindings},
		largest:  map[string]*query.Finding{},
		nearest:  names.NewNearest(name),
	}
}

func (b *dossierBuilder) watch(r *replay) {
	r.observers = append(r.observers, b)
	if finder := monitor.Find[*patterns.Finder](r.monitor); finder != nil {
		finder.Listen(func(*query.Finding) { b.addFinding(finder.Last(), r.monitor) }) // that one has short names
	}
}

func (b *dossierBuilder) Applied(step batch.Rows) error {
	for row, outcome := range step.Each {
		if step.Line(row) <= b.line {
			continue
		}
		b.line = step.Line(row)
		isParty := isPartyTo(b.dossier.Name, step.Batch, row)
		switch {
		case isParty && outcome.Applied():
			b.flows.collect(step.Batch, row)
			b.payments.add(b.line, evidenceOf(step.Batch, row))
			if !step.Amount(row).Valid() {
				b.dossier.WithoutAmount++
			}
		case isParty:
			b.dossier.LeftOut++
			if outcome.Ignored() {
				b.dossier.Ignored++
			}
		case outcome.Applied() && b.flows.IsEmpty():
			b.nearest.Offer(step.Actor(row))
			b.nearest.Offer(step.Target(row))
		}
	}
	return nil
}

func (b *dossierBuilder) addFinding(f *query.Finding, m *monitor.Monitor) {
	d := &b.dossier
	if f.Line <= b.line || !f.Involves(d.Name) {
		return
	}
	kind := slices.Index(query.Kinds[:], f.Kind)
	if f.User != d.Name {
		d.Others.ByKind[kind]++
		b.others.add(f.Line, f)
		return
	}
	d.Own.ByKind[kind]++
	b.own.add(f.Line, f)
	ofFeed := m.Figures().Money
	sums := f.Money()
	if d.Largest == nil || ofFeed.Richer(sums, d.Largest.Money()) < 0 {
		d.Largest = f
	}
	for _, sum := range sums {
		soFar := b.largest[sum.Currency]
		if soFar == nil || sum.Amount.Cmp(soFar.Money().Of(sum.Currency)) > 0 {
			b.largest[sum.Currency] = f
		}
	}
}

func (b *dossierBuilder) result() *query.Dossier {
	d := b.dossier
	var received, sent []query.Flow
	for i, f := range b.flows.Graph().Flows {
		if i == 0 {
			d.First = f.First
			d.Last = f.Last
		}
		d.First = min(d.First, f.First)
		d.Last = max(d.Last, f.Last)
		f.Actor = query.ShortName(f.Actor)
		f.Target = query.ShortName(f.Target)
		if f.Actor == d.Name {
			sent = append(sent, f)
		} else {
			received = append(received, f)
		}
	}
	d.Received = sumUp(received)
	d.Sent = sumUp(sent)
	d.Payments = b.payments.list()
	d.Own.Listed = b.own.list()
	d.Others.Listed = b.others.list()
	for _, currency := range slices.Sorted(maps.Keys(b.largest)) {
		f := b.largest[currency]
		if f != d.Largest && !slices.Contains(d.AlsoLargest, f) {
			d.AlsoLargest = append(d.AlsoLargest, f)
		}
	}
	if !d.IsKnown() {
		d.Nearest = b.nearest.Names()
	}
	return &d
}

// sumUp returns the totals of some flows, whose order it may change.
func sumUp(flows []query.Flow) query.Flowed {
	slices.SortStableFunc(flows, func(a, b query.Flow) int { return b.Count - a.Count })
	flows = money.Ranked(flows, func(f *query.Flow) money.Sums { return f.Amount })
	all := query.Flowed{Accounts: len(flows), Greatest: slices.Clone(flows[:min(len(flows), query.DossierFlows)])}
	for _, f := range flows {
		all.Payments += f.Count
		all.Money.AddAll(f.Amount)
	}
	return all
}

// nearestEntries keeps those of a list that are nearest to a line. If it can choose, half of them are after it.
type nearestEntries[Entry any] struct {
	centre int64
	most   int
	before analysis.Newest[Entry]
	after  []Entry
}

// add adds the entry of a line, which is not before that of the last.
func (a *nearestEntries[Entry]) add(line int64, entry Entry) {
	if line <= a.centre {
		a.before.Add(entry, a.most)
	} else if len(a.after) < max(a.most/2, a.most-len(a.before)) {
		a.after = append(a.after, entry)
	}
}

func (a *nearestEntries[Entry]) list() []Entry {
	all := slices.Concat(a.before, a.after)
	return all[max(0, len(all)-a.most):]
}
