package inspect

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"slices"
	"time"

	"paygraph/internal/decode"
	"paygraph/internal/decode/lines"
	"paygraph/internal/source"
	"paygraph/internal/source/file"
	"paygraph/internal/source/file/packed"
	"paygraph/internal/text"
)

const (
	headSize = 4 << 20 // of text; decoding it, and unpacking it from bzip2, takes a fraction of a second
	tailSize = 256 << 10
	pipeWait = 700 * time.Millisecond // after a pipe's first bytes, for one that does not end
)

// A sample is the start of a file's text, and for a large plain file its end too.
type sample struct {
	contents file.Contents
	head     []byte
	whole    bool // head is all of it
	tail     []byte
}

func (s Settings) fileOptions() file.Options {
	fields := packed.Fields{DecimalComma: s.Decode.DecimalComma}
	return file.Options{Member: s.Member, Encoded: s.Decode.Encoding != "", Fields: fields}
}

func takeSample(ctx context.Context, input source.Input, given Settings) (*sample, error) {
	reader, err := input.Open(nil)
	if err != nil {
		return nil, err
	}
	s := new(sample)
	if err := s.readHead(ctx, reader, input.Access() == source.Once); err != nil {
		return nil, err
	}
	info, err := os.Stat(input.Name())
	isFile := err == nil && info.Mode().IsRegular()
	if !isFile {
		return s, nil
	}
	s.contents = file.ContentsOf(input.Name(), given.fileOptions())
	if s.whole || input.Access() != source.Seekable || info.Size() <= tailSize {
		return s, nil
	}
	s.tail, err = readTail(input.Name())
	return s, err
}

// readHead reads the start of an input, and closes the reader.
// It reads on another goroutine, since a read from a pipe cannot be interrupted.
func (s *sample) readHead(ctx context.Context, reader source.Reader, isPipe bool) error {
	type piece struct {
		bytes []byte
		err   error
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	pieces := make(chan piece)
	go func() {
		defer reader.Close()
		for ctx.Err() == nil {
			buf := make([]byte, lines.ReadSize)
			read, err := reader.Read(ctx, buf)
			select {
			case pieces <- piece{buf[:read.N], err}:
			case <-ctx.Done():
			}
		}
	}()

	var enough <-chan time.Time
	for len(s.head) < headSize {
		select {
		case p := <-pieces:
			s.head = append(s.head, p.bytes...)
			if errors.Is(p.err, io.EOF) {
				s.whole = true
				return nil
			}
			if p.err != nil {
				return p.err
			}
			if isPipe && enough == nil {
				enough = time.After(pipeWait)
			}
		case <-enough:
			return nil
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

// readTail returns the last whole lines of a plain file, or else its last objects.
func readTail(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, text.Cannot("read", path, err)
	}
	defer f.Close()
	if _, err := f.Seek(-tailSize, io.SeekEnd); err != nil {
		return nil, text.Cannot("read", path, err)
	}
	tail, err := io.ReadAll(io.LimitReader(f, tailSize))
	if err != nil {
		return nil, text.Cannot("read", path, err)
	}
	if start := bytes.IndexAny(bytes.TrimSpace(tail), "\r\n"); start >= 0 {
		return tail[start+1:], nil
	}
	return tail[max(0, bytes.Index(tail, []byte(`{"`))):], nil
}

// text returns the head as UTF-8, with lines that end in LF or CRLF.
func (s *sample) text(encoding string) []byte {
	var c lines.Converter
	c.Encoding, _ = lines.Encoding(encoding) // the options are valid
	room := bytes.Clone(s.head)              // Convert overwrites the room after its first argument
	filled, n := c.Convert(room[:0], len(room))
	return filled[:n]
}

// chunks cuts some bytes as a run would, and calls use with each chunk. It returns the cutter's carry.
func chunks(raw []byte, o decode.Options, from decode.Carry, toTheEnd bool, use func(decode.Chunk)) decode.Carry {
	cutter := decode.NewCutter("", o, from)
	filled, room := cutter.Room(nil, len(raw))
	n := copy(room, raw)
	chunk, _ := cutter.Cut(filled, n, false)
	use(chunk)
	if toTheEnd {
		use(cutter.Last())
	}
	return cutter.Carry()
}

// surveyed is how many records' values are looked at.
const surveyed = 4000

// evenSample returns up to [surveyed] of some records, in evenly spaced runs, so that neighbours can be compared.
func evenSample(records [][]byte) (some [][]byte) {
	const runs = 40
	for run := range slices.Chunk(records, len(records)/runs+1) {
		some = append(some, run[:min(len(run), surveyed/runs)]...)
	}
	return some
}

// filledLines returns the lines of a text that are not blank, without their endings.
func filledLines(text []byte) (filled [][]byte) {
	for line := range bytes.Lines(text) {
		line = lines.Clean(bytes.TrimRight(line, "\r\n"))
		if len(bytes.TrimSpace(line)) > 0 {
			filled = append(filled, line)
		}
	}
	return filled
}
