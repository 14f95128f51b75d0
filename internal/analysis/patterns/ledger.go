package patterns

import (
	"slices"

	"paygraph/engine"
	"paygraph/internal/batch"
)

// A payment is all that is known of one, as it enters the window.
type payment struct {
	actor, target name
	worth
	time  engine.Time
	line  int64
	place batch.Place
	id    []byte

	isFirstOfItsPair bool // the graph made a new edge, so its pair need not be looked up. False tells nothing.
}

// A ref is the number of a payment among all that the window has taken. It wraps round.
type ref uint32

// A ledger is a ring of payments in the order of the input, from the first that has not expired.
type ledger struct {
	head, tail ref
	links      []link // a power of two of them
	entries    []entry

	worths  column[worth]
	places  column[batch.Place]
	idSpans column[idSpan]
	ids     []byte // those of the payments, one after another
	idsGone int64  // how many bytes have left the front of ids
}

// A link is what a search reads of a payment. The payment of a pair that came last stands for that pair.
type link struct {
	time    engine.Time
	leadsTo [2]accountID // in each direction: its payer for in, and its payee for out
	older   [2]pair      // the next in the list of the payee's pairs, and in that of the payer's
	repeats repeatsID    // zero in a pair that has had no other
	rough   roughAmount
}

func (l *link) payer() accountID { return l.leadsTo[in] }
func (l *link) payee() accountID { return l.leadsTo[out] }

// An entry is the rest of what every payment has.
type entry struct {
	line       int64
	newer      [2]pair // the reverse of link.older
	outOfOrder bool    // it came after a later payment
	isIndexed  bool    // see [shortList]
}

// A hop is a payment, with what decides whether it carries on another.
type hop struct {
	time  engine.Time
	ref   ref
	rough roughAmount
}

// An idSpan says where an id is, among all the bytes that ledger.ids has had.
type idSpan struct{ start, end int64 }

const (
	maxTime = engine.Time(1<<63 - 1) // later than any payment
	minTime = -maxTime               // earlier than any payment
)

// A column has a value for each slot of the ledger. It takes no memory until one of them is not zero.
type column[T comparable] []T

func (c column[T]) get(slot int) (value T) {
	if c == nil {
		return value
	}
	return c[slot]
}

func (c *column[T]) set(slot, slots int, value T) {
	if *c == nil {
		var zero T
		if value == zero {
			return
		}
		*c = make([]T, slots)
	}
	(*c)[slot] = value
}

func (l *ledger) slot(r ref) int         { return int(r) & (len(l.links) - 1) }
func (l *ledger) link(r ref) *link       { return &l.links[l.slot(r)] }
func (l *ledger) entry(r ref) *entry     { return &l.entries[l.slot(r)] }
func (l *ledger) time(r ref) engine.Time { return l.link(r).time }
func (l *ledger) worth(r ref) worth      { return l.worths.get(l.slot(r)) }

func (l *ledger) hop(r ref) hop { return hop{time: l.link(r).time, ref: r, rough: l.link(r).rough} }

func (l *ledger) id(r ref) []byte {
	span := l.idSpans.get(l.slot(r))
	if span.end == 0 {
		return nil
	}
	return l.ids[span.start-l.idsGone : span.end-l.idsGone]
}

// push adds a payment, whose link the caller must complete.
func (l *ledger) push(p *payment, payer, payee accountID) ref {
	if int(l.tail-l.head) == len(l.links) {
		l.grow()
	}
	var span idSpan
	if len(p.id) > 0 {
		span.start = l.idsGone + int64(len(l.ids))
		span.end = span.start + int64(len(p.id))
		l.ids = append(l.ids, p.id...)
	}
	slot, slots := l.slot(l.tail), len(l.links)
	l.links[slot] = link{time: p.time, leadsTo: [2]accountID{in: payer, out: payee}}
	l.entries[slot] = entry{line: p.line}
	l.worths.set(slot, slots, p.worth)
	l.places.set(slot, slots, p.place)
	l.idSpans.set(slot, slots, span)
	l.tail++
	return l.tail - 1
}

// pop removes the first payment.
func (l *ledger) pop() {
	size := len(l.id(l.head))
	l.ids = l.ids[size:]
	l.idsGone += int64(size)
	l.head++
}

// grow doubles a ring that is full. With the old one in each half, every ref still finds its payment.
func (l *ledger) grow() {
	if l.links == nil {
		l.links = make([]link, 1)
		l.entries = make([]entry, 1)
	}
	l.links = slices.Concat(l.links, l.links)
	l.entries = slices.Concat(l.entries, l.entries)
	l.worths = slices.Concat(l.worths, l.worths)
	l.places = slices.Concat(l.places, l.places)
	l.idSpans = slices.Concat(l.idSpans, l.idSpans)
}
