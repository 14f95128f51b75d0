package feed

import (
	"context"
	"errors"
	"runtime"
	"sync"

	"paygraph/internal/decode"
	"paygraph/internal/decode/lines"
	"paygraph/internal/panics"
	"paygraph/internal/source"
)

// A Single is the feed of one input, in its own order.
type Single struct {
	input   source.Input
	options decode.Options
	cursor  *inputCursor // after the last block that was released
	news    source.News  // of that block, without its events
	reader  *reader
	recent  recent
	free    pool
}

// An inputCursor is a point between two chunks of one input.
type inputCursor struct {
	source source.Cursor
	carry  decode.Carry
	read   int64 // bytes that this process had read by then, which is how it finds them in memory
}

func (c *inputCursor) Awaited() bool { return c.source == nil }

// New returns the feed of an input, at its start.
func New(input source.Input, o decode.Options) *Single {
	return &Single{input: input, options: o, cursor: new(inputCursor)}
}

// Open implements [Feed].
func (f *Single) Open() error {
	r, err := f.input.Open(f.cursor.source)
	if err != nil {
		return err
	}
	f.cursor = &inputCursor{r.Cursor(), f.cursor.carry, f.cursor.read}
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
		if r, err = f.input.Reopen(again.cursor.source); err != nil {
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
	turn, ordered := make(chan *reader, 1), make(chan *Block, cap(f.free))
	turn <- f.reader
	var workers sync.WaitGroup
	for range decoders {
		workers.Go(func() { f.work(ctx, turn, ordered) })
	}
	go func() {
		workers.Wait()
		f.Close()
	}()
	return ordered
}

// work decodes each chunk that it has just read, while that is still in its processor's cache.
func (f *Single) work(ctx context.Context, turn chan *reader, ordered chan<- *Block) {
	decoder := decode.New(f.options)
	for b := f.free.get(ctx); b != nil; b = f.free.get(ctx) {
		r := <-turn
		chunk, err := r.next(ctx, b, lines.ReadSize)
		stopped := errors.Is(err, errEnded) || err != nil && ctx.Err() != nil
		if !stopped {
			ordered <- b
		}
		turn <- r
		if stopped {
			return
		}
		if err == nil {
			err = decodeSafely(decoder, chunk, b)
		}
		b.decoded <- err
	}
}

func decodeSafely(decoder *decode.Decoder, chunk decode.Chunk, b *Block) (err error) {
	defer panics.Recover(&err)
	decoder.Decode(chunk, &b.Block)
	b.Prepare()
	return nil
}

// Release implements [Feed].
func (f *Single) Release(b *Block) {
	f.cursor, f.news = b.After.(*inputCursor), b.WithoutEvents()
	f.free.put(b)
}

// Unfinished implements [Feed].
func (f *Single) Unfinished() []*Block {
	chunk := decode.NewCutter(f.input.Name(), f.options, f.cursor.carry).Unfinished()
	if len(chunk.Text) == 0 {
		return nil
	}
	b := newBlock()
	b.After, b.News = f.cursor, f.news
	b.decoded <- decodeSafely(decode.New(f.options), chunk, b)
	return []*Block{b}
}
