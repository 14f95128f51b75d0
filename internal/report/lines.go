// Package report reads the large files of the batch reports, which are the packages under it.
package report

import (
	"bytes"
	"context"
	"errors"
	"io"

	"golang.org/x/text/encoding"

	"paygraph/internal/decode/lines"
	"paygraph/internal/source"
	"paygraph/internal/text/tally"
)

// A Line is a line that is not blank, without its ending or a byte order mark. It is valid until the next is read.
type Line struct {
	Number  int64
	File    string // its name, if the report reads several
	Text    []byte
	TooLong bool // then Text is only its start
}

// Skip counts the line among those that were skipped. See [tally.Tally.Add].
func (l *Line) Skip(skipped *tally.Tally, reason string, example func() string) {
	if r := skipped.Add(reason, l.Number, example); r.Listed() {
		r.Locate(l.File)
	}
}

// A Progress is how far a file has been read.
type Progress struct {
	Lines int64
	source.Status
}

// A chunk is some whole lines of a file.
type chunk struct {
	lines.Chunk
	Progress
	last bool
	buf  []byte
	line Line // the one in use
}

// EachLine reads an input once, and calls use with each line until that returns an error. Another goroutine reads
// one chunk ahead. It calls progress after each chunk. The encoding is nil for UTF-8.
func EachLine(
	ctx context.Context,
	input source.Input,
	encoding encoding.Encoding,
	progress func(Progress),
	use func(*Line) error,
) error {
	reader, err := input.Open(nil)
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	free := make(chan *chunk, 2)
	filled := make(chan *chunk)
	free <- new(chunk)
	free <- new(chunk)
	go func() {
		defer reader.Close()
		r := chunkReader{reader: reader, converter: lines.Converter{Encoding: encoding}}
		stop(r.fill(ctx, free, filled))
	}()

	for {
		select {
		case c := <-filled:
			if err := c.each(use); err != nil || c.last {
				return err
			}
			progress(c.Progress)
			free <- c
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

// A chunkReader cuts an input into chunks of UTF-8.
type chunkReader struct {
	reader    source.Reader
	converter lines.Converter
	splitter  lines.Splitter
}

// fill reads into each free chunk and sends it on. It returns after the last chunk, or at an error.
func (r *chunkReader) fill(ctx context.Context, free <-chan *chunk, filled chan<- *chunk) error {
	for last := false; !last; {
		select {
		case c := <-free:
			if err := r.read(ctx, c); err != nil {
				return err
			}
			last = c.last
			select {
			case filled <- c:
			case <-ctx.Done():
			}
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

func (r *chunkReader) read(ctx context.Context, c *chunk) error {
	filled, room := r.splitter.Room(c.buf, lines.ReadSize)
	read, err := r.reader.Read(ctx, room)
	c.last = errors.Is(err, io.EOF)
	if c.last {
		c.Chunk = r.splitter.Last()
		return nil
	}
	filled, n := r.converter.Convert(filled, read.N)
	c.Chunk = r.splitter.Cut(filled, n, read.NewFile)
	c.buf = filled
	c.Progress = Progress{r.splitter.Lines, read.Status}
	return err
}

func (c *chunk) each(use func(*Line) error) error {
	for rest, number := c.Text, c.First; len(rest) > 0; number++ {
		var line []byte
		line, rest = lines.Next(rest)
		if clean := lines.Clean(line); len(bytes.TrimSpace(clean)) > 0 {
			c.line = Line{Number: number, Text: clean, TooLong: len(line) > lines.Max}
			if err := use(&c.line); err != nil {
				return err
			}
		}
	}
	return nil
}
