package generate

import (
	"bytes"
	"fmt"
	"math/rand/v2"
)

// A planter puts one shape after another among the ordinary payments.
// The accounts in a shape are named for their roles, and pay no one else.
type planter struct {
	rand   *rand.Rand
	shapes int // planted so far
	queue  []planted
	next   float64 // when the first in the queue is due, in seconds since the start
}

type planted struct {
	actor, target string
	cents         int
}

const (
	betweenShapes   = 8.0 // seconds
	betweenPayments = 1.1 // so that each is in a later second
)

// due returns the payment that is due at a time, if there is one.
func (p *planter) due(now float64) (planted, bool) {
	if len(p.queue) == 0 {
		p.queue = p.shape()
		p.next = now + betweenShapes
	}
	if now < p.next {
		return planted{}, false
	}
	first := p.queue[0]
	p.queue = p.queue[1:]
	p.next = now + betweenPayments
	return first, true
}

// shape returns the payments of the next shape, in their order.
func (p *planter) shape() (all []planted) {
	const kinds = 6
	round := p.shapes/kinds + 1
	kind := p.shapes % kinds
	p.shapes++

	cents := 100 * (1500 + p.rand.IntN(3000))
	name := func(role string) string { return fmt.Sprint(role, "-", round) }
	nth := func(role string, i int) string { return name(role) + string(rune('a'+i)) }
	pay := func(actor, target string, cents int) { all = append(all, planted{actor, target, cents}) }
	switch kind {
	case 0: // money goes round a cycle
		for i := range 3 {
			pay(nth("Cycle", i), nth("Cycle", (i+1)%3), 25000-500*i)
		}
	case 1: // an account passes on most of what it got
		pay(name("Victim"), name("Mule"), cents)
		pay(name("Mule"), nth("Cash", 0), cents/2)
		pay(name("Mule"), nth("Cash", 1), cents*45/100)
	case 2: // money is scattered, and gathered again
		for i := range 4 {
			pay(name("Source"), nth("Runner", i), 90000)
		}
		for i := range 4 {
			pay(nth("Runner", i), name("Sink"), 88000)
		}
	case 3: // many pay one
		for i := range 12 {
			pay(nth("Giver", i), name("Collector"), 4900)
		}
	case 4: // a ring whose payments go backwards in time, so that it is no cycle
		for i := range 4 {
			pay(nth("Ring", 3-i), nth("Ring", (4-i)%4), 12000)
		}
	default: // one pays many
		for i := range 12 {
			pay(name("Spreader"), nth("Taker", i), 9900)
		}
	}
	return all
}

// ordinaryCents are mostly a coffee or a lunch, and now and then the rent.
func (p *planter) ordinaryCents() int {
	return 100 + int(min(1500*p.rand.ExpFloat64()*p.rand.ExpFloat64(), 90000))
}

// withAmount adds an amount to the line at the end of buf, unless that is cut short.
func withAmount(buf []byte, cents int) []byte {
	if line, ok := bytes.CutSuffix(buf, []byte("}\n")); ok {
		return fmt.Appendf(line, `, "amount": "%d.%02d"}`+"\n", cents/100, cents%100)
	}
	return buf
}
