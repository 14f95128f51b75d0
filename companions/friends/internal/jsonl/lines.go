// Package jsonl reads and writes people and meetings as JSON Lines.
package jsonl

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// longestLine is in bytes. It leaves room for a person with 50,000 friends.
const longestLine = 1 << 20

var (
	errLongLine = errors.New("the line is longer than 1 MiB")
	errArray    = errors.New("it begins a JSON array: want one object on each line, as jq -c '.[]' writes them")
)

// A line is one that is not blank. Its text is valid until the next is read.
type line struct {
	number int
	text   []byte
	cut    bool // The line was too long, and text is its beginning.
}

// lines reads UTF-8, or UTF-16 with a byte order mark. An error ends the sequence.
func lines(r io.Reader) iter.Seq2[line, error] {
	return func(yield func(line, error) bool) {
		in := bufio.NewReaderSize(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), longestLine+len("\r\n"))
		for number := 1; ; number++ {
			text, err := in.ReadSlice('\n')
			l := line{number: number, text: bytes.TrimSpace(text), cut: errors.Is(err, bufio.ErrBufferFull)}
			if l.cut {
				l.text = bytes.Clone(text)
			}
			for errors.Is(err, bufio.ErrBufferFull) {
				_, err = in.ReadSlice('\n')
			}
			if err != nil && !errors.Is(err, io.EOF) {
				yield(line{}, err)
				return
			}
			if len(l.text) > 0 && !yield(l, nil) {
				return
			}
			if errors.Is(err, io.EOF) {
				return
			}
		}
	}
}

// source names the line as editors and compilers do.
func (l line) source(file string) string { return fmt.Sprintf("%s:%d", file, l.number) }

// decode fills in a record, or says what is wrong with the line in the file's terms instead of Go's.
func decode[Record any](l line) (record Record, err error) {
	if bytes.HasPrefix(l.text, []byte("[")) {
		return record, errArray
	}
	if l.cut {
		return record, errLongLine
	}
	err = json.Unmarshal(l.text, &record)
	if bad, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && bad.Field != "" {
		return record, fmt.Errorf("%q cannot be a JSON %s", bad.Field, bad.Value)
	}
	if bad, ok := errors.AsType[*json.SyntaxError](err); ok {
		return record, fmt.Errorf("it is not one whole JSON object on one line: %w at byte %d", bad, bad.Offset)
	}
	if err != nil {
		return record, errors.New("it is not a JSON object")
	}
	return record, nil
}

func writeLines[T, Record any](w io.Writer, values []T, toRecord func(T) Record) error {
	out := bufio.NewWriter(w)
	encoder := json.NewEncoder(out)
	for _, v := range values {
		if err := encoder.Encode(toRecord(v)); err != nil {
			return err
		}
	}
	return out.Flush()
}
