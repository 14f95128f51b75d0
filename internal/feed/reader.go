package feed

import (
	"context"
	"errors"
	"io"

	"paygraph/internal/batch"
	"paygraph/internal/decode"
	"paygraph/internal/panics"
	"paygraph/internal/source"
)

// A reader is the part of a feed's work that must go in order: reading the input, and cutting it into chunks.
type reader struct {
	source source.Reader
	cutter *decode.Cutter
	recent *recent
	cursor *inputCursor
	status source.Status
	staged chan batch.InputTimes // has them once the newest chunk has been through the stages

	atEOF   bool // the next block is the last
	retired bool // for good
	ended   bool
}

func newReader(r source.Reader, f *Single) *reader {
	staged := make(chan batch.InputTimes, 1)
	staged <- f.cursor.times
	return &reader{
		source: r,
		cutter: decode.NewCutter(f.input.Name(), f.options.Decode, f.cursor.carry),
		recent: &f.recent,
		cursor: f.cursor.inputCursor,
		staged: staged,
	}
}

var errEnded = errors.New("the feed has ended")

// next waits for up to size bytes of the input. It fills in all of b but its lines, and returns those for decoding.
// After the last block, or an error, it returns errEnded.
func (r *reader) next(ctx context.Context, b *Block, size int) (chunk decode.Chunk, err error) {
	if r.ended || ctx.Err() != nil {
		return chunk, errEnded
	}
	defer func() { r.ended = err != nil || b.Last }()
	defer panics.Recover(&err)
	if r.atEOF {
		return r.last(b), nil
	}

	filled, room := r.cutter.Room(b.buf, size)
	read, err := r.source.Read(ctx, room)
	r.atEOF = errors.Is(err, io.EOF)
	if err != nil && !r.atEOF {
		return chunk, err
	}
	r.recent.add(room[:read.N], read)
	chunk, b.buf = r.cutter.Cut(filled, read.N, read.NewFile)
	switch {
	case read.Offsets != nil:
		chunk.Starts = read.Offsets
	case read.Repeated:
		chunk = r.cutter.Nothing()
	case read.Deleted && read.N == 0:
		chunk = r.cutter.EndLine()
	}
	r.retired = read.Retired
	r.cursor = &inputCursor{
		source: r.source.Cursor(),
		carry:  r.cutter.Carry(),
		times:  batch.NoInputTimes,
		read:   r.cursor.read + int64(read.N),
	}
	r.status = read.Status

	b.Status = read.Status
	b.After = r.cursor
	b.NewFile = chunk.Opens > 0
	b.HalfLine = r.cursor.carry.Pending()
	b.Last = false
	return chunk, nil
}

// last is next for the lines that the input ended in.
func (r *reader) last(b *Block) decode.Chunk {
	b.Status = r.status.WithoutEvents()
	b.After = &inputCursor{
		source: r.cursor.source,
		carry:  r.cursor.carry,
		times:  batch.NoInputTimes,
		read:   r.cursor.read,
	}
	b.NewFile = false
	b.HalfLine = false
	b.Last = true
	b.retired = r.retired
	return r.cutter.Last()
}

// takeTurn returns the turn of the chunk that was just read. The caller must hand it to [worker.decode].
func (r *reader) takeTurn() turn {
	t := turn{before: r.staged, after: make(chan batch.InputTimes, 1)}
	r.staged = t.after
	return t
}
