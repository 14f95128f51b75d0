package feed

import (
	"context"
	"time"

	"paygraph/internal/batch"
	"paygraph/internal/panics"
	"paygraph/internal/source"
)

// A gate passes on the lines of a [Single] once their dates are judged. Nearly always that is a whole block at once.
// While a payment waits for its witnesses, the lines before it go on in a block of their own.
type gate struct {
	lookahead
	at      position // after the lines that were passed on
	entered bool     // at has entered the first block
	in      <-chan *Block
	failure error // of the block after those of the lookahead

	// These are of the last block that was passed on.
	status source.Status // without its events
	ended  bool
}

// run passes on blocks until ctx ends, the input does, or a block has failed.
func (g *gate) run(ctx context.Context, out chan<- *Block) (unsent *Block) {
	for {
		b, err := g.waitForNext(ctx)
		if err != nil && ctx.Err() != nil {
			return nil
		}
		if err != nil {
			b = newBlock()
		}
		isLast := b.Last || err != nil
		b.decoded <- err
		select {
		case out <- b:
		case <-ctx.Done():
			return b
		}
		if isLast {
			return nil
		}
	}
}

// waitForNext returns when there is a block to pass on.
func (g *gate) waitForNext(ctx context.Context) (_ *Block, err error) {
	defer panics.Recover(&err)
	for {
		if b := g.next(); b != nil {
			return b, nil
		}
		if g.failure != nil {
			return nil, g.failure
		}
		var timeout <-chan time.Time
		if due, ok := g.deadline(); ok {
			timeout = time.After(time.Until(due))
		}
		select {
		case b := <-g.in:
			g.receive(b)
		case <-timeout:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

// receive takes a block that has come. If it has failed, the lines before it are judged as they are.
func (g *gate) receive(b *Block) {
	g.failure = b.Wait()
	if g.failure != nil {
		g.stopped = true
		return
	}
	b.arrived = time.Now() // a pipe that had to wait for the loop has not been quiet
	g.add(b)
}

// next returns the lines that can be passed on now, or nil.
func (g *gate) next() *Block {
	if len(g.blocks) == 0 {
		return nil
	}
	b := g.blocks[0]
	if !g.entered {
		g.entered = true
		g.at.enter(b)
		if g.at.taken > 0 {
			b.Rotations = 0 // an earlier run has counted them
		}
	}
	rows := g.at.rest(b)
	undecided := g.judge(rows, 1, g.unreceived())
	for undecided.Len() > 0 && g.unreceived() > 0 {
		g.receive(<-g.in)
		undecided = g.judge(undecided, 1, g.unreceived())
	}
	rows.To = undecided.From
	switch {
	case undecided.Len() == 0:
		return g.passRest(b, rows)
	case rows.Len() > 0:
		return g.passHead(b, rows)
	}
	return nil
}

// unreceived returns how many blocks have come that the lookahead may still take.
func (g *gate) unreceived() int {
	if g.stopped {
		return 0
	}
	return len(g.in)
}

// passHead returns the rows of a block that come before a doubted payment.
func (g *gate) passHead(b *Block, rows batch.Rows) *Block {
	head := b.part(rows)
	head.NewFile = false // a later block has the cursor that is in that file
	head.Waiting = true
	b.Status = b.WithoutEvents()
	g.take(rows)
	head.After = new(g.at)
	return head
}

// passRest returns the rows of a block that were not passed on before, which are usually all.
func (g *gate) passRest(b *Block, rows batch.Rows) *Block {
	g.drop()
	g.entered = false
	g.status, g.ended = b.WithoutEvents(), b.Last
	if !b.Last { // whose cursor is from before its lines
		g.take(rows)
		g.at.leave(b)
	}
	if rows.From > 0 {
		whole := b
		b = whole.part(rows)
		g.free.put(whole)
	}
	b.After = new(g.at)
	return b
}

func (g *gate) take(rows batch.Rows) {
	g.at.taken += int64(rows.Len())
	g.at.newest = g.guard.Newest
}

// flush returns all the lines that have come, judged as if the input had ended, once run has returned.
func (g *gate) flush() (blocks []*Block) {
	for n := len(g.in); n > 0 && g.failure == nil; n-- {
		g.receive(<-g.in)
	}
	g.stopped = true
	for len(g.blocks) > 0 {
		b := g.next()
		b.decoded <- nil
		blocks = append(blocks, b)
	}
	return blocks
}
