package feed

import (
	"context"
	"errors"
	"io"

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
	news   source.News

	atEOF bool // the next block is the last
	ended bool
}

func newReader(r source.Reader, f *Single) *reader {
	return &reader{source: r, cutter: decode.NewCutter(f.input.Name(), f.options, f.cursor.carry), recent: &f.recent, cursor: f.cursor}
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
		b.News, b.After, b.NewFile, b.HalfLine, b.Last = r.news.WithoutEvents(), r.cursor, false, false, true
		return r.cutter.Last(), nil
	}

	filled, room := r.cutter.Room(b.buf, size)
	read, err := r.source.Read(ctx, room)
	if r.atEOF = errors.Is(err, io.EOF); err != nil && !r.atEOF {
		return chunk, err
	}
	r.recent.add(room[:read.N], read)
	chunk, b.buf = r.cutter.Cut(filled, read.N, read.NewFile)
	if read.Offsets != nil {
		chunk.Starts = read.Offsets
	}
	r.cursor, r.news = &inputCursor{r.source.Cursor(), r.cutter.Carry(), r.cursor.read + int64(read.N)}, read.News
	b.News, b.After, b.NewFile, b.HalfLine, b.Last = read.News, r.cursor, chunk.Opens > 0, r.cursor.carry.Pending(), false
	return chunk, nil
}
