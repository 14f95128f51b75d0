package feed

import (
	"slices"
	"time"

	"paygraph/internal/batch"
	"paygraph/internal/decode/lines"
	"paygraph/internal/source"
)

// A Block is a batch, which may be empty, and what happened to the inputs before its lines.
type Block struct {
	batch.Batch
	source.Status
	Server string // what messages call the server that is Unreachable

	After    Cursor
	NewFile  bool // one of the lines is the first of a file that follows another
	HalfLine bool // another line has begun, and its end has not come

	// Last marks the block that ends the input. It holds only lines that were held back, such as one
	// without its newline. They may yet grow, so After is from before them.
	Last bool

	// Provisional marks a block from which on a later run may read other lines:
	// one input ended in half a line, and others go on.
	Provisional bool

	Inputs  []InputStatus // of a merged feed; nil if they are as the last block said
	Waiting bool          // no line comes after this block until an input speaks, or a wait runs out

	retired bool // it is the Last of an input that has ended for good, so its lines will not grow
	spare   bool // it is of no pool
	arrived time.Time
	buf     []byte
	decoded chan error
}

func newBlock() *Block { return &Block{decoded: make(chan error, 1)} }

// Wait returns when the block is decoded, or with the error that ended the feed.
func (b *Block) Wait() error { return <-b.decoded }

// part returns a block that is like this one, and has a copy of some of its rows.
func (b *Block) part(rows batch.Rows) *Block {
	part := *b
	part.Batch = batch.Batch{}
	part.CopyOf(rows)
	part.Hash()
	part.spare = true
	part.buf = nil
	part.decoded = make(chan error, 1)
	return &part
}

// absorb takes over what the next block of the input says, if that has no lines.
func (b *Block) absorb(next *Block) {
	earlier := b.Status
	b.Status = next.Status
	b.Events = slices.Concat(earlier.Events, next.Events)
	b.Rotations += earlier.Rotations
	b.Losses += earlier.Losses
	b.After = next.After
	b.HalfLine = next.HalfLine
}

// blockLines is how many lines go in a block that is put together from others. One read of JSON has about as many.
const blockLines = 2048

// isFull is for a block that is put together from others.
func (b *Block) isFull() bool { return b.Len() >= blockLines || len(b.Text) >= lines.ReadSize }
