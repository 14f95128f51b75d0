package feed

import (
	"context"
	"errors"
	"runtime"
	"sync"

	"paygraph/internal/batch"
	"paygraph/internal/decode"
	"paygraph/internal/decode/lines"
	"paygraph/internal/source"
)

// A Single is the feed of one input, in its own order.
type Single struct {
	input   source.Input
	options Options
	cursor  *inputCursor  // after the last block that was released
	news    source.Status // of that block, without its events
	reader  *reader
	recent  recent
	free    pool
}

// An inputCursor is a point between two chunks of one input.
type inputCursor struct {
	source source.Cursor
	carry  decode.Carry
	times  batch.InputTimes // kept only for an input that has stages
	read   int64            // bytes that this process had read by then, which is how it finds them in memory
}

func (c *inputCursor) Awaited() bool { return c.source == nil }

// New returns the feed of an input, at its start.
func New(input source.Input, o Options) *Single {
	return &Single{input: input, options: o, cursor: &inputCursor{times: batch.NoInputTimes}}
}

// Open implements [Feed].
func (f *Single) Open() error {
	r, err := f.input.Open(f.cursor.source)
	if err != nil {
		return err
	}
	f.cursor = new(*f.cursor)
	f.cursor.source = r.Cursor()
	f.reader = newReader(r, f)
	return nil
}

// Reopen implements [Feed].
func (f *Single) Reopen(from Cursor) (Feed, error) {
	again, err := f.reopen(from.(*inputCursor))
	if err != nil {
		return nil, err
	}
	return again, nil
}

func (f *Single) reopen(from *inputCursor) (*Single, error) {
	again := &Single{input: f.input, options: f.options, cursor: from}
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
	return ordered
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
	f.cursor = b.After.(*inputCursor)
	f.news = b.WithoutEvents()
	f.free.put(b)
}

// Unfinished implements [Feed].
func (f *Single) Unfinished() []*Block {
	r := newReader(nil, f)
	chunk := r.cutter.Unfinished()
	if len(chunk.Text) == 0 {
		return nil
	}
	b := newBlock()
	b.After = new(*f.cursor)
	b.Status = f.news
	f.deliver(b, newWorker(f.options).decode(chunk, b, r.takeTurn()))
	return []*Block{b}
}
