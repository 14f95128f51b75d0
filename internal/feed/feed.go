// Package feed turns inputs into one ordered run of blocks of decoded lines. It reads and
// decodes on several goroutines, so the loop that takes the blocks only has to apply them.
package feed

import (
	"context"

	"paygraph/internal/panics"
)

// A Feed is lines on their way to the loop.
// It is made, restored if the run resumes, opened, and then started or closed.
type Feed interface {
	// Open opens the inputs at the feed's cursor, and does not wait for data.
	Open() error

	// Start reads until ctx ends or the inputs do, and then closes them. Each block
	// must be waited for with [Block.Wait], and handed back with Release.
	Start(ctx context.Context) <-chan *Block

	// Release hands back a block whose lines are all applied. Its memory is then used again.
	Release(*Block)

	// Cursor returns the point after the last block that was released.
	Cursor() Cursor

	// Unfinished is for a run that stops before its input ends, and that no later run will resume. Once the context
	// of Start has ended, it returns what was read and held back: a payment that lacks only its newline, or lines that
	// waited for another input.
	Unfinished() []*Block

	// Close releases a feed that is open and was not started.
	Close()

	// KeepRecent makes a feed that was not started keep so many of its newest bytes in memory, for Reopen.
	KeepRecent(bytes int64)

	// InMemory reports whether the lines after a cursor are kept in memory. Any goroutine may call it.
	InMemory(from Cursor) bool

	// Reopen returns an open feed that gives again the lines after a cursor. Any goroutine may call it.
	// The lines that were released are sure to come out the same; later ones may not.
	Reopen(from Cursor) (Feed, error)
}

// A Cursor is a point between two blocks, from which the feed that gave it can go on. It never changes.
type Cursor interface {
	// InputMissing reports whether the input has yet to appear.
	InputMissing() bool
}

// MaxDecoders is more than the engine, which is one goroutine, can keep up with.
const MaxDecoders = 3

// A pool holds the blocks of a feed that are not in use.
type pool chan *Block

func newPool(blocks int) pool {
	p := make(pool, blocks)
	for range blocks {
		p <- newBlock()
	}
	return p
}

// get waits for a block, and returns nil if ctx ends first.
func (p pool) get(ctx context.Context) *Block {
	select {
	case b := <-p:
		return b
	case <-ctx.Done():
		return nil
	}
}

func (p pool) put(b *Block) {
	if b.spare {
		return
	}
	select {
	case p <- b:
	default: // it came from Unfinished
	}
}

// produce calls fill with one block after the other, on a goroutine of its own, until it has filled
// the last, has failed, or ctx ends. Then it calls done.
func (p pool) produce(ctx context.Context, fill func(*Block) error, done func()) chan *Block {
	ordered := make(chan *Block, cap(p))
	safely := func(b *Block) (err error) {
		defer panics.Recover(&err)
		return fill(b)
	}
	go func() {
		defer done()
		for b := p.get(ctx); b != nil; b = p.get(ctx) {
			err := safely(b)
			if err != nil && ctx.Err() != nil {
				return
			}
			last := b.Last
			b.decoded <- err
			ordered <- b
			if last || err != nil {
				return
			}
		}
	}()
	return ordered
}
