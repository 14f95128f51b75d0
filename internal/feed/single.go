package feed

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"sync"

	"paygraph/internal/batch"
	"paygraph/internal/decode/lines"
	"paygraph/internal/guard"
	"paygraph/internal/source"
)

// A Single is the feed of one input, in its own order.
type Single struct {
	input   source.Input
	options Options
	cursor  *position // after the last block that was released
	ahead   *guard.Record
	reader  *reader
	recent  recent
	free    pool

	// These are set by Start.
	gate    *gate
	judged  chan *Block
	stopped chan *Block // has the block that the gate could not pass on, or nil, once it has stopped
}

// New returns the feed of an input, at its start.
func New(input source.Input, o Options) *Single {
	start := startAt(&inputCursor{times: batch.NoInputTimes})
	return &Single{input: input, options: o, cursor: &start, ahead: new(guard.Record)}
}

// Open implements [Feed].
func (f *Single) Open() error {
	r, err := f.input.Open(f.cursor.source)
	if err != nil {
		return err
	}
	f.cursor = new(*f.cursor)
	f.cursor.inputCursor = new(*f.cursor.inputCursor)
	f.cursor.source = r.Cursor()
	f.reader = newReader(r, f)
	return nil
}

// Reopen implements [Feed].
func (f *Single) Reopen(from Cursor) (Feed, error) {
	again, err := f.reopen(*from.(*position))
	if err != nil {
		return nil, err
	}
	return again, nil
}

// reopen returns a feed that takes the record of wrong dates for its guard.
func (f *Single) reopen(from position) (*Single, error) {
	if !f.ahead.Knows(from.lines()) {
		return nil, source.ErrGone
	}
	again := &Single{input: f.input, options: f.options, cursor: &from}
	again.options.Guard = guard.Options{}
	again.options.Stages = append(slices.Clip(f.options.Stages), f.ahead)
	r, ok := f.recent.open(again.cursor.read)
	if !ok {
		var err error
		r, err = f.input.Reopen(again.cursor.source)
		if err != nil {
			return nil, err
		}
	}
	again.reader = newReader(r, again)
	return again, nil
}

// Close implements [Feed].
func (f *Single) Close() { f.reader.source.Close() }

// Cursor implements [Feed].
func (f *Single) Cursor() Cursor { return f.cursor }

// Start implements [Feed].
func (f *Single) Start(ctx context.Context) <-chan *Block {
	decoders := min(runtime.GOMAXPROCS(0), runtime.NumCPU(), MaxDecoders)
	f.free = newPool(2*decoders + 2)
	// Whoever holds the reader reads a block and queues it, so the queue is in the input's order.
	shared := make(chan *reader, 1)
	shared <- f.reader
	ordered := make(chan *Block, cap(f.free))
	var workers sync.WaitGroup
	for range decoders {
		workers.Go(func() { f.work(ctx, shared, ordered) })
	}
	go func() {
		workers.Wait()
		f.Close()
	}()

	f.gate = &gate{lookahead: newLookahead(f, *f.cursor, f.free, new(bool)), at: *f.cursor, in: ordered}
	f.judged = make(chan *Block, cap(f.free))
	f.stopped = make(chan *Block, 1)
	go func() { f.stopped <- f.gate.run(ctx, f.judged) }()
	return f.judged
}

// work decodes each chunk that it has just read, while that is still in its processor's cache.
func (f *Single) work(ctx context.Context, shared chan *reader, ordered chan<- *Block) {
	w := newWorker(f.options)
	for b := f.free.get(ctx); b != nil; b = f.free.get(ctx) {
		r := <-shared
		chunk, err := r.next(ctx, b, lines.ReadSize)
		if errors.Is(err, errEnded) || err != nil && ctx.Err() != nil {
			shared <- r
			return
		}
		t := r.takeTurn()
		ordered <- b
		shared <- r

		if err == nil {
			err = w.decode(chunk, b, t)
		}
		f.deliver(b, err)
	}
}

// deliver ends the wait for a block.
func (f *Single) deliver(b *Block, err error) {
	if err == nil {
		b.Server = f.options.Server
		b.Hash()
	}
	b.decoded <- err
}

// Release implements [Feed].
func (f *Single) Release(b *Block) {
	f.cursor = b.After.(*position)
	f.free.put(b)
}

// Unfinished implements [Feed].
func (f *Single) Unfinished() (blocks []*Block) {
	unsent := <-f.stopped
	for len(f.judged) > 0 {
		blocks = append(blocks, <-f.judged)
	}
	if unsent != nil {
		blocks = append(blocks, unsent)
	}
	blocks = append(blocks, f.gate.flush()...)

	r := newReader(nil, &Single{input: f.input, options: f.options, cursor: &f.gate.at})
	chunk := r.cutter.Unfinished()
	if len(chunk.Text) == 0 || f.gate.ended {
		return blocks
	}
	b := newBlock()
	b.After = new(*f.gate.at.inputCursor)
	b.Status = f.gate.status
	f.deliver(b, newWorker(f.options).decode(chunk, b, r.takeTurn()))
	f.gate.receive(b)
	return append(blocks, f.gate.flush()...)
}
