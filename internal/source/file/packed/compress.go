package packed

import (
	"bufio"
	"compress/bzip2"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/unicode"
)

func openUTF16(_ *Text, r *bufio.Reader) (io.Reader, error) {
	return unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM).NewDecoder().Reader(r), nil
}

func openBzip2(_ *Text, r *bufio.Reader) (io.Reader, error) { return bzip2.NewReader(r), nil }

// widestWindow is the most memory that a zstd file may ask for. The zstd command has the same limit.
const widestWindow = 128 << 20

// idleZstd has the decoders of texts that were closed. Each keeps its window, which a look at a file's start hardly
// touches. A new one for each look would take that memory afresh.
var idleZstd sync.Pool

// openZstd decodes on the caller's goroutine, so a text need not be closed.
func openZstd(t *Text, r *bufio.Reader) (io.Reader, error) {
	decoder, isIdle := idleZstd.Get().(*zstd.Decoder)
	if !isIdle {
		var err error
		decoder, err = zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(widestWindow))
		if err != nil {
			return nil, err
		}
	}
	t.decoders = append(t.decoders, decoder)
	return decoder, decoder.Reset(r)
}

// Close lets other texts use this one's memory. It must not be read afterwards.
func (t *Text) Close() {
	for _, decoder := range t.decoders {
		_ = decoder.Reset(nil) // it fails only for a decoder that was closed
		idleZstd.Put(decoder)
	}
	t.decoders = nil
}

func explainZstd(err error) error {
	if errors.Is(err, zstd.ErrWindowSizeExceeded) || errors.Is(err, zstd.ErrDecoderSizeExceeded) {
		return fmt.Errorf("its zstd window is wider than the limit of %d MiB; pipe the file through zstd -dc --long=31",
			widestWindow>>20)
	}
	return err
}

func openGzip(_ *Text, r *bufio.Reader) (io.Reader, error) {
	z, err := gzip.NewReader(r)
	if err != nil {
		return nil, err
	}
	z.Multistream(false)
	return &paddedGzip{z, r}, nil
}

// A paddedGzip reads gzip streams in a row, and passes over the zeros with which tapes and block devices pad them.
type paddedGzip struct {
	stream *gzip.Reader
	raw    *bufio.Reader
}

func (g *paddedGzip) Read(p []byte) (int, error) {
	n, err := g.stream.Read(p)
	switch {
	case !errors.Is(err, io.EOF):
		return n, err
	case n > 0:
		return n, nil
	}
	return 0, g.nextStream()
}

func (g *paddedGzip) nextStream() error {
	for {
		next, err := g.raw.Peek(1)
		if err != nil {
			return err
		}
		if next[0] != 0 {
			break
		}
		_, _ = g.raw.Discard(1) // it was peeked at
	}
	err := g.stream.Reset(g.raw)
	if errors.Is(err, gzip.ErrHeader) {
		return errors.New("something other than gzip follows its gzip data")
	}
	g.stream.Multistream(false)
	return err
}
