// Package sourcetest is the test that every kind of input must pass.
package sourcetest

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"paygraph/internal/source"
	"paygraph/internal/test/fixture"
)

// A Maker stores some lines in a new input. The function that it returns
// gives that input afresh, as each new process would find it.
type Maker func(t *testing.T, text string) func() source.Input

// Run checks that an input gives its lines, resumes wherever it was stopped, and gives any past range
// again. An input whose access is [source.Once] must refuse to be read again instead.
func Run(t *testing.T, maker Maker) {
	var b strings.Builder
	for i := range 500 {
		fmt.Fprintf(&b, "line %d, in which José pays 美玲\n", i)
	}
	text := b.String()
	find := maker(t, text)

	input := find()
	reader, err := input.Open(nil)
	fixture.Must(t, err)
	defer reader.Close()
	got, stops := read(t, reader, len(text))
	if got != text {
		t.Fatalf("read %d bytes of %d: %.200q", len(got), len(text), got)
	}
	if input.Access() == source.Once {
		if _, err := input.Reopen(stops[0].cursor); !errors.Is(err, source.ErrPipe) {
			t.Errorf("reading again gave %v", err)
		}
		return
	}
	if len(stops) < 10 {
		t.Fatalf("only %d reads, so the input was not stopped at enough points", len(stops))
	}

	for _, stop := range stops {
		if stop.cursor != nil && !json.Valid(stop.cursor) {
			t.Fatalf("a state cannot hold the cursor %q", stop.cursor)
		}
		type opener func(source.Cursor) (source.Reader, error)
		for verb, open := range map[string]opener{"resumed": find().Open, "read again": input.Reopen} {
			again, err := open(stop.cursor)
			fixture.Must(t, err)
			want := text[stop.offset:]
			if got, _ := read(t, again, len(want)); got != want {
				t.Fatalf("%s after %d bytes, it gave %.100q, want %.100q", verb, stop.offset, got, want)
			}
			if verb == "read again" {
				ends(t, again)
			}
			again.Close()
		}
	}
}

// A stop is the cursor after so many bytes.
type stop struct {
	offset int
	cursor source.Cursor
}

// read reads size bytes, or to the end, in pieces of many sizes.
// It returns them, and the cursor before and after each read.
func read(t *testing.T, reader source.Reader, size int) (text string, stops []stop) {
	ctx, cancel := context.WithTimeout(t.Context(), fixture.Patience)
	defer cancel()
	sizes := rand.New(rand.NewPCG(uint64(size), 0))
	for stops = []stop{{0, reader.Cursor()}}; len(text) < size; {
		buf := make([]byte, 1+sizes.IntN(1500))
		got, err := reader.Read(ctx, buf)
		if errors.Is(err, io.EOF) {
			break
		}
		fixture.Must(t, err)
		if got.NewFile || got.Rotations > 0 {
			t.Fatalf("an input that did not change gave the news %+v", got)
		}
		text += string(buf[:got.N])
		stops = append(stops, stop{len(text), reader.Cursor()})
	}
	return text, stops
}

// ends checks that a reader has nothing more, and does not wait.
func ends(t *testing.T, reader source.Reader) {
	ctx, cancel := context.WithTimeout(t.Context(), fixture.Patience)
	defer cancel()
	if got, err := reader.Read(ctx, make([]byte, 100)); got.N > 0 || !errors.Is(err, io.EOF) {
		t.Fatalf("at the end it gave %d bytes and %v", got.N, err)
	}
}
