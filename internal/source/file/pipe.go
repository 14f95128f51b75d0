package file

import (
	"context"
	"errors"
	"io"
	"os"

	"paygraph/internal/source"
	"paygraph/internal/source/file/packed"
	"paygraph/internal/text"
)

// A pipe is an input that can be read only once.
type pipe struct {
	path    string
	packing packed.Options
}

func (p *pipe) Name() string                              { return Name(p.path) }
func (*pipe) Access() source.Access                       { return source.Once }
func (p *pipe) Open(source.Cursor) (source.Reader, error) { return &pipeReader{pipe: p}, nil }
func (*pipe) Reopen(source.Cursor) (source.Reader, error) { return nil, source.ErrPipe }

type pipeReader struct {
	*pipe
	file *os.File
	text *packed.Text // nil until the first read, since opening a named pipe waits for its writer
	err  error        // met after some bytes, and due at the next read
}

func (r *pipeReader) open() error {
	r.file = os.Stdin
	if r.path != Stdin {
		file, err := os.Open(r.path)
		if err != nil {
			return err
		}
		r.file = file
	}
	info, err := r.file.Stat()
	if err != nil {
		return err
	}
	// Standard input may be a file, whose size tells the progress.
	start, err := r.file.Seek(0, io.SeekCurrent)
	if err == nil && info.Mode().IsRegular() && info.Size() > start {
		size := info.Size() - start
		r.text, err = r.packing.OpenFile(io.NewSectionReader(r.file, start, size), size)
		return err
	}
	r.text, err = r.packing.OpenPipe(r.file)
	return err
}

func (r *pipeReader) Read(_ context.Context, p []byte) (read source.Read, err error) {
	if r.text == nil && r.err == nil {
		r.err = r.open()
	}
	// Only a file is read until p is full. Waiting for that would hold back the lines of a pipe.
	for r.err == nil && (read.N == 0 || r.text.Size > 0 && read.N < len(p)) {
		var n int
		n, r.err = r.text.Read(p[read.N:])
		read.N += n
	}
	if r.text != nil {
		read.Done = r.text.Done
	}
	if r.err == nil {
		read.Behind = max(0, r.text.Size-r.text.Done)
	}
	switch {
	case read.N > 0:
		return read, nil
	case errors.Is(r.err, io.EOF):
		return read, io.EOF
	}
	return read, text.Cannot("read", r.Name(), r.err)
}

// Cursor says nothing, since no reader can go on from it.
func (*pipeReader) Cursor() source.Cursor { return source.Cursor("{}") }

func (r *pipeReader) Close() {
	if r.file != nil && r.file != os.Stdin {
		_ = r.file.Close() // it was only read
	}
}
