package feed

import (
	"hash/crc32"

	"paygraph/engine"
	"paygraph/internal/batch"
	"paygraph/internal/decode"
	"paygraph/internal/source"
)

// An inputCursor is a point between two chunks of one input.
type inputCursor struct {
	source source.Cursor
	carry  decode.Carry
	times  batch.InputTimes // kept only for an input with stages that go in order
	read   int64            // bytes that this process had read by then, which is how it finds them in memory
}

// InputMissing implements [Cursor].
func (c *inputCursor) InputMissing() bool { return c.source == nil }

// A position is a point in one input, which may be inside a chunk. Another process
// may cut the chunks elsewhere, so it counts the lines after the last cursor.
type position struct {
	*inputCursor
	taken    int64
	firstSum uint32      // CRC-32 of the first of those lines, or zero
	newest   engine.Time // of the believed payments before it
}

// startAt returns the position at a cursor before which no payment has come.
func startAt(c *inputCursor) position { return position{inputCursor: c, newest: batch.NoTime} }

// lines returns how many the input has before the position.
func (p *position) lines() int64 { return p.carry.Records + p.taken }

// enter checks that the block after the cursor begins with the lines that an earlier run has taken, which are passed
// over. If its first line is another, those lines are gone, and all of the block is new.
func (p *position) enter(b *Block) {
	if b.Len() == 0 {
		return
	}
	sum := crc32.ChecksumIEEE(b.Written(0))
	if p.firstSum != 0 && p.firstSum != sum {
		p.taken = 0
	}
	p.firstSum = sum
}

// rest returns the rows that are not taken, of the block that was entered.
func (p *position) rest(b *Block) batch.Rows {
	all := b.All()
	return all.After(all.Head(int(p.taken)))
}

// leave moves the cursor past the block that was entered, once all its lines are taken.
func (p *position) leave(b *Block) {
	p.inputCursor = b.After.(*inputCursor)
	p.taken -= int64(b.Len())
	if b.Len() > 0 {
		p.firstSum = 0
	}
}
