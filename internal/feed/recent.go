package feed

import (
	"bytes"
	"context"
	"io"
	"slices"
	"sync"

	"paygraph/internal/decode/lines"
	"paygraph/internal/source"
)

// recent keeps the newest bytes of an input in memory, so that they can be read again
// even from a pipe or a truncated file. The zero value keeps none.
type recent struct {
	mu         sync.Mutex // guards the rest
	limit      int64
	seekable   bool
	none       bool // the input has offsets, which pieces lack
	pieces     []piece
	start, end int64 // of the pieces, counted in all the bytes that were read
}

// A piece is some bytes of one file. Bytes are appended to the newest piece, and never changed.
type piece struct {
	bytes   []byte
	newFile bool
}

// KeepRecent implements [Feed].
func (f *Single) KeepRecent(bytes int64) {
	f.recent.mu.Lock()
	defer f.recent.mu.Unlock()
	f.recent.limit = bytes
	f.recent.seekable = f.input.Access() == source.Seekable
}

// InMemory implements [Feed].
func (f *Single) InMemory(from Cursor) bool {
	_, ok := f.recent.open(from.(*position).read)
	return ok
}

// add keeps the bytes of a read.
// It keeps none from a partition, nor from deep in the backlog of a file, since those can be read again.
func (r *recent) add(p []byte, read source.Read) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.end += int64(len(p))
	r.none = r.none || read.Offsets != nil
	switch n := len(r.pieces); {
	case len(p) == 0:
	case r.limit == 0, read.Offsets != nil, read.Repeated, r.seekable && read.Behind > r.limit/4:
		r.pieces, r.start = nil, r.end
	case n > 0 && !read.NewFile && len(r.pieces[n-1].bytes)+len(p) < lines.ReadSize:
		r.pieces[n-1].bytes = append(r.pieces[n-1].bytes, p...)
	default:
		r.pieces = append(r.pieces, piece{bytes.Clone(p), read.NewFile})
	}
	for r.end-r.start > r.limit {
		r.start += int64(len(r.pieces[0].bytes))
		r.pieces = slices.Delete(r.pieces, 0, 1)
	}
}

func (r *recent) size() int64 {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.end - r.start
}

// drop lets go of all the bytes.
func (r *recent) drop() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.pieces = nil
	r.start = r.end
}

// open returns a reader of the bytes from an offset up to the newest, if they are all kept.
func (r *recent) open(offset int64) (source.Reader, bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if offset < r.start || r.none {
		return nil, false
	}
	rest := memoryReader(slices.Clone(r.pieces))
	offset -= r.start
	for offset > 0 {
		offset -= int64(len(rest.take(int(offset)).bytes))
	}
	return &rest, true
}

// A memoryReader reads pieces, as the input once gave them.
type memoryReader []piece

// take removes up to n bytes from the first piece.
func (m *memoryReader) take(n int) piece {
	first := &(*m)[0]
	taken := piece{first.bytes[:min(n, len(first.bytes))], first.newFile}
	*first = piece{bytes: first.bytes[len(taken.bytes):]}
	if len(first.bytes) == 0 {
		*m = (*m)[1:]
	}
	return taken
}

func (m *memoryReader) Read(_ context.Context, p []byte) (source.Read, error) {
	if len(*m) == 0 {
		return source.Read{}, io.EOF
	}
	taken := m.take(len(p))
	return source.Read{N: copy(p, taken.bytes), NewFile: taken.newFile}, nil
}

func (m *memoryReader) Cursor() source.Cursor { return nil }
func (m *memoryReader) Close()                {}
