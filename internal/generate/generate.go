// Package generate invents a feed of payments: friends who pay each other, merchants,
// busy and slow spells, late and broken lines, and now and then one account that pays a crowd.
package generate

import (
	"fmt"
	"math"
	"math/rand/v2"
	"time"
)

// Options describe a feed. The same options give the same lines.
type Options struct {
	Seed  uint64
	Rate  float64 // payments per second of event time, on average
	Users int     // at least two
	Start time.Time

	// Patterns gives each payment an amount, and plants the shapes that --find looks for.
	Patterns bool
}

const (
	circleSize    = 12
	merchantShare = 0.06
	strangerShare = 0.04
	lateShare     = 0.02
	brokenShare   = 0.003

	tidePeriod = 200.0 // seconds from one busy spell to the next
	fanOutTime = 4.0   // seconds that a fan-out takes
)

// A Generator makes the lines of one feed.
type Generator struct {
	Options
	rand      *rand.Rand
	now       float64 // seconds since Start
	strangers int     // invented so far
	planter   planter
	fanOut    struct {
		at    float64
		actor string
		left  int
	}
}

// New returns a generator at the start of its feed.
func New(o Options) *Generator {
	g := &Generator{Options: o, rand: rand.New(rand.NewPCG(o.Seed, 0))}
	g.planFanOut(100)
	g.planter = planter{rand: rand.New(rand.NewPCG(o.Seed, 1))}
	return g
}

func (g *Generator) fanOutSize() int { return max(30, int(min(25*g.Rate, 1e6))) }

// planFanOut plans the next time that one account pays a crowd, at least so many seconds from now.
func (g *Generator) planFanOut(after float64) {
	g.fanOut.at = g.now + after*(1+g.rand.Float64()/2)
	g.fanOut.left = g.fanOutSize()
	g.fanOut.actor = person(g.rand.IntN(g.Users))
}

// Next appends a line to buf, and returns how long after the start it is written.
func (g *Generator) Next(buf []byte) ([]byte, time.Duration) {
	if !g.Patterns {
		return g.ordinary(buf)
	}
	if p, ok := g.planter.due(g.now); ok {
		written := time.Duration(g.now * float64(time.Second))
		buf = appendPayment(buf, g.Start.Add(written), p.actor, p.target)
		return withAmount(buf, p.cents), written
	}
	buf, written := g.ordinary(buf)
	return withAmount(buf, g.planter.ordinaryCents()), written
}

// ordinary is Next for a line that is not part of a planted shape.
func (g *Generator) ordinary(buf []byte) ([]byte, time.Duration) {
	usual := g.Rate * (0.9 + 0.45*math.Sin(2*math.Pi*g.now/tidePeriod))
	extra := 0.0
	if g.now >= g.fanOut.at {
		extra = float64(g.fanOutSize()) / fanOutTime
	}
	g.now += g.rand.ExpFloat64() / (usual + extra)
	written := time.Duration(g.now * float64(time.Second))
	paid := g.Start.Add(written)

	if g.rand.Float64()*(usual+extra) < extra {
		actor, target := g.fanOutPair()
		return appendPayment(buf, paid, actor, target), written
	}
	actor, target := g.pair()
	switch luck := g.rand.Float64(); {
	case luck < brokenShare:
		return g.appendBroken(buf, paid, actor, target), written
	case luck < brokenShare+lateShare:
		paid = paid.Add(-time.Duration(1+g.rand.IntN(120)) * time.Second)
	}
	return appendPayment(buf, paid, actor, target), written
}

// fanOutPair returns the users of the fan-out's next payment. After its last, it plans another fan-out.
func (g *Generator) fanOutPair() (actor, target string) {
	actor = g.fanOut.actor
	target = person(g.Users + g.strangers)
	g.strangers++
	g.fanOut.left--
	if g.fanOut.left == 0 {
		g.planFanOut(240)
	}
	return actor, target
}

// pair returns a user, and whom they pay: mostly a friend in their circle, and sometimes a merchant or a stranger.
func (g *Generator) pair() (actor, target string) {
	id := g.rand.IntN(g.Users)
	first, size := id/circleSize*circleSize, circleSize // the ids that the target is drawn from
	switch luck := g.rand.Float64(); {
	case luck < merchantShare:
		popular := g.rand.Float64() * g.rand.Float64()
		return person(id), merchants[int(popular*float64(len(merchants)))]
	case luck < merchantShare+strangerShare || first+circleSize > g.Users:
		first, size = 0, g.Users
	}
	// Near neighbours in a circle are paid most.
	step := 1 + int(g.rand.Float64()*g.rand.Float64()*float64(size-1))
	if g.rand.IntN(2) == 0 {
		step = size - step
	}
	return person(id), person(first + (id-first+step)%size)
}

func appendPayment(buf []byte, paid time.Time, actor, target string) []byte {
	buf = paid.UTC().AppendFormat(append(buf, `{"created_time": "`...), time.RFC3339)
	return append(buf, `", "target": "`+target+`", "actor": "`+actor+"\"}\n"...)
}

// appendBroken appends an invalid line: one with no actor, a payment to oneself, a bad time, or a line cut short.
func (g *Generator) appendBroken(buf []byte, paid time.Time, actor, target string) []byte {
	switch g.rand.IntN(4) {
	case 0:
		return appendPayment(buf, paid, "", target)
	case 1:
		return appendPayment(buf, paid, actor, actor)
	case 2:
		return fmt.Appendf(buf, `{"created_time": "yesterday", "target": "%s", "actor": "%s"}`+"\n", target, actor)
	}
	buf = appendPayment(buf, paid, actor, target)
	return append(buf[:len(buf)-3-g.rand.IntN(30)], '\n')
}
