package patterns

import (
	"slices"

	"github.com/shopspring/decimal"

	"paygraph/engine"
	"paygraph/internal/batch"
)

// A ref is the number of a payment among all that the window has taken. It wraps round.
type ref uint32

// A ledger is a ring of payments in the order of the input, from the first that has not expired.
// It has no pointers unless the payments have details, so the collector need not read it.
type ledger struct {
	head, tail ref
	links      []link // a power of two of them
	stamps     []stamp
	details    []*detail // nil until a payment has one
}

// A link is what a search reads of a payment. The newest payment of a pair stands for that pair.
type link struct {
	from, to   accountID
	older      [2]ref      // the payment before it to the same payee, and that from the same payer
	last       engine.Time // of the pair's latest payment; minTime once another link stands for the pair
	repeats    repeatsID   // zero in a pair that has had no other
	outOfOrder bool        // it came after a later payment
}

const (
	maxTime = engine.Time(1<<63 - 1) // later than any payment
	minTime = -maxTime               // earlier than any payment
)

// A stamp says when a payment was made, and on which line it came.
type stamp struct {
	time engine.Time
	line int64
}

// A detail is what only some runs know of a payment.
type detail struct {
	amount decimal.NullDecimal
	place  batch.Place
}

// A payment is all that the ledger has of one.
type payment struct {
	from, to accountID
	stamp
	*detail // nil if it has none
}

// priced reports whether the payment has a readable amount.
func (p payment) priced() bool { return p.detail != nil && p.amount.Valid }

func (l *ledger) slot(r ref) int   { return int(r) & (len(l.links) - 1) }
func (l *ledger) link(r ref) *link { return &l.links[l.slot(r)] }

func (l *ledger) time(r ref) engine.Time { return l.stamps[l.slot(r)].time }

func (l *ledger) payment(r ref) payment {
	i := l.slot(r)
	p := payment{from: l.links[i].from, to: l.links[i].to, stamp: l.stamps[i]}
	if l.details != nil {
		p.detail = l.details[i]
	}
	return p
}

// push adds a payment, whose link the caller must complete.
func (l *ledger) push(p payment) ref {
	if int(l.tail-l.head) == len(l.links) {
		l.grow()
	}
	i := l.slot(l.tail)
	l.links[i] = link{from: p.from, to: p.to, last: p.time}
	l.stamps[i] = p.stamp
	if p.detail != nil && l.details == nil {
		l.details = make([]*detail, len(l.links))
	}
	if l.details != nil {
		l.details[i] = p.detail
	}
	l.tail++
	return l.tail - 1
}

// grow doubles a ring that is full. With the old one in each half, every ref still finds its payment.
func (l *ledger) grow() {
	if l.links == nil {
		l.links = make([]link, 1)
		l.stamps = make([]stamp, 1)
	}
	l.links = slices.Concat(l.links, l.links)
	l.stamps = slices.Concat(l.stamps, l.stamps)
	l.details = slices.Concat(l.details, l.details)
}
