package history

import (
	"cmp"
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
		c := newCompiler(query.ShortName(name), all[from].Figures.Lines(), at.Line)
		err := h.compile(ctx, c, all, from, s.Until)
		if err == nil {
			return c.result(), nil
		}
		lastRead := all.last(func(p *checkpoint) bool { return p.Figures.Lines() < c.line })
		from = max(from, lastRead) + 1
		if !isGone(err) || from == len(all) {
			return nil, err
		}
	}
}

// compile shows a compiler the lines and findings from one checkpoint to a line, each under the flags of its era.
func (h *History) compile(ctx context.Context, c *compiler, all checkpoints, from int, until int64) error {
	for {
		q := question{target: query.Target{Line: until, Clock: query.LastSecond}, setUp: c.watch}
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

// A compiler is the observer that makes a dossier.
type compiler struct {
	pipeline.Base
	dossier query.Dossier
	line    int64 // the last that it has seen. A rewind reads some before that again, to rebuild its window.

	flows       counter
	payments    around[query.Evidence]
	own, others around[*query.Finding]
	largest     map[string]*query.Finding // by currency
	nearest     *names.Nearest
}

// newCompiler returns one for the lines after some line, whose lists have what is nearest to another.
func newCompiler(name string, after, centre int64) *compiler {
	return &compiler{
		dossier:  query.Dossier{Name: name, After: after},
		line:     after,
		payments: around[query.Evidence]{centre: centre, most: query.DossierPayments},
		own:      around[*query.Finding]{centre: centre, most: query.DossierFindings},
		others:   around[*query.Finding]{centre: centre, most: query.DossierFindings},
		largest:  map[string]*query.Finding{},
		nearest:  names.NewNearest(name),
	}
}

func (c *compiler) watch(r *replay) {
	r.observers = append(r.observers, c)
	if finder := monitor.Find[*patterns.Finder](r.monitor); finder != nil {
		finder.Listen(func(*query.Finding) { c.addFinding(finder.Last(), r.monitor) }) // that one has short names
	}
}

func (c *compiler) Applied(step batch.Rows) error {
	for row, outcome := range step.Each {
		if step.Line(row) <= c.line {
			continue
		}
		c.line = step.Line(row)
		isParty := isPartyTo(c.dossier.Name, step.Batch, row)
		switch {
		case isParty && outcome.Applied():
			c.flows.collect(step.Batch, row)
			c.payments.add(c.line, evidenceOf(step.Batch, row))
			if !step.Amount(row).Valid() {
				c.dossier.WithoutAmount++
			}
		case isParty:
			c.dossier.LeftOut++
		case outcome.Applied() && c.flows.IsEmpty():
			c.nearest.Offer(step.Actor(row))
			c.nearest.Offer(step.Target(row))
		}
	}
	return nil
}

func (c *compiler) addFinding(f *query.Finding, m *monitor.Monitor) {
	d := &c.dossier
	if f.Line <= c.line || !f.Involves(d.Name) {
		return
	}
	kind := slices.Index(query.Kinds[:], f.Kind)
	if f.User != d.Name {
		d.Others.ByKind[kind]++
		c.others.add(f.Line, f)
		return
	}
	d.Own.ByKind[kind]++
	c.own.add(f.Line, f)
	ofFeed, sums := m.Figures().Money, f.Money()
	if d.Largest == nil || ofFeed.Richer(sums, d.Largest.Money()) < 0 {
		d.Largest = f
	}
	for _, sum := range sums {
		soFar := c.largest[sum.Currency]
		if soFar == nil || sum.Amount.Cmp(soFar.Money().Of(sum.Currency)) > 0 {
			c.largest[sum.Currency] = f
		}
	}
}

func (c *compiler) result() *query.Dossier {
	d := c.dossier
	var received, sent []query.Flow
	for i, f := range c.flows.Graph().Flows {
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
	d.Payments = c.payments.list()
	d.Own.Listed = c.own.list()
	d.Others.Listed = c.others.list()
	for _, currency := range slices.Sorted(maps.Keys(c.largest)) {
		f := c.largest[currency]
		if f != d.Largest && !slices.Contains(d.AlsoLargest, f) {
			d.AlsoLargest = append(d.AlsoLargest, f)
		}
	}
	if !d.IsKnown() {
		d.Nearest = c.nearest.Names()
	}
	return &d
}

// sumUp returns the totals of some flows, which it sorts.
func sumUp(flows []query.Flow) query.Flowed {
	slices.SortStableFunc(flows, func(a, b query.Flow) int {
		return cmp.Or(money.MoreFirst(a.Amount, b.Amount), b.Count-a.Count)
	})
	all := query.Flowed{Accounts: len(flows), Greatest: slices.Clone(flows[:min(len(flows), query.DossierFlows)])}
	for _, f := range flows {
		all.Payments += f.Count
		all.Money.AddAll(f.Amount)
	}
	return all
}

// An around keeps the entries of a list that are nearest to a line. If it can choose, half of them are after it.
type around[Entry any] struct {
	centre int64
	most   int
	before analysis.Newest[Entry]
	after  []Entry
}

// add adds the entry of a line, which is not before that of the last.
func (a *around[Entry]) add(line int64, entry Entry) {
	if line <= a.centre {
		a.before.Add(entry, a.most)
	} else if len(a.after) < max(a.most/2, a.most-len(a.before)) {
		a.after = append(a.after, entry)
	}
}

func (a *around[Entry]) list() []Entry {
	all := slices.Concat(a.before, a.after)
	return all[max(0, len(all)-a.most):]
}
