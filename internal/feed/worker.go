package feed

import (
	"paygraph/internal/batch"
	"paygraph/internal/decode"
	"paygraph/internal/guard"
	"paygraph/internal/panics"
)

// Options say how the bytes of one input become batches.
type Options struct {
	Decode  decode.Options
	InOrder []batch.Stage // see the batches one after the other, each with its [batch.Batch.Before]
	Stages  []batch.Stage // come next, and may see several batches at once
	Guard   guard.Options
	Server  string // what messages call the input's server, if it has one
}

// A worker turns the chunks of one input into batches. Several can do so at once.
type worker struct {
	decoder *decode.Decoder
	options Options
}

func newWorker(o Options) worker { return worker{decoder: decode.New(o.Decode), options: o} }

// A turn is a chunk's right to the stages that go in order. It passes from chunk to chunk, with the times so far.
type turn struct{ before, after chan batch.InputTimes }

// decode fills a block with the lines of a chunk, and takes it through the stages.
func (w worker) decode(chunk decode.Chunk, b *Block, t turn) (err error) {
	defer close(t.after) // so that no other worker waits for good after a panic
	defer panics.Recover(&err)
	w.decoder.Decode(chunk, &b.Batch)
	if len(w.options.InOrder) > 0 {
		w.applyInOrder(b, t)
	}
	for _, stage := range w.options.Stages {
		stage.Apply(&b.Batch)
	}
	return nil
}

func (w worker) applyInOrder(b *Block, t turn) {
	b.Before = <-t.before
	for _, stage := range w.options.InOrder {
		stage.Apply(&b.Batch)
	}
	times := b.Before
	if !b.Last { // whose cursor is from before its lines
		times = times.After(b.All())
	}
	b.After.(*inputCursor).times = times
	t.after <- times
}
