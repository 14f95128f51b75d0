package output

import (
	"bufio"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"paygraph/internal/source/file/rotated"
	"paygraph/internal/text"
)

// Written says how much of a [Growing] file's last piece was written, so that a later run can check it and go on.
type Written struct {
	Name   string // without its folder
	Length int64
	Tail   uint32 // CRC-32 of the last bytes
	Began  time.Time
	Skip   Skip
}

// A Skip is output that is not to be written again, because a piece that cannot be cut back has it already.
type Skip struct {
	Lines int64
	Bytes int // of the line after those
}

const tailSize = 1024

// sum returns the [Written.Tail] of a piece that ends in some bytes.
func sum(end []byte) uint32 { return crc32.ChecksumIEEE(end[max(0, len(end)-tailSize):]) }

// holds reports whether the file at path has a tail at a length.
func holds(path string, length int64, tail uint32) bool {
	f, err := os.Open(path)
	if err != nil {
		return length == 0
	}
	defer f.Close()
	found := make([]byte, min(length, tailSize))
	_, err = f.ReadAt(found, length-int64(len(found)))
	return err == nil && sum(found) == tail
}

// A resumption is what it takes to go on from a [Written].
type resumption struct {
	newPiece bool   // the piece is no longer at the path
	cut      string // where it is, if it can be cut back
	skip     Skip
	warning  string
}

// Check reports why the file at path cannot be continued from w. It changes nothing.
func (w Written) Check(path string) error {
	if info, err := os.Stat(path); path == Stdout || err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a regular file, so a run cannot be resumed in it", path)
	}
	_, err := w.find(path)
	return err
}

// find looks for the piece: at path, or among the copies that rotation has made since it began.
func (w Written) find(path string) (resumption, error) {
	var size int64
	if info, err := os.Stat(path); err == nil {
		size = info.Size()
	}
	inPlace := holds(path, w.Length, w.Tail)
	// Medians repeat, so two pieces may well have the same tail. But a mere backup is no longer than the file itself.
	for _, c := range copiesOf(path, w.Began) {
		if rotated.Unpacked(c.path) != c.path {
			if after, ok := w.unpack(c.path); ok && (!inPlace || size == 0) {
				return resumption{newPiece: true, skip: Skip{w.Skip.Lines + after.Lines, max(w.Skip.Bytes, after.Bytes)}}, nil
			}
		} else if holds(c.path, w.Length, w.Tail) && (!inPlace || c.Size() > size) {
			return resumption{newPiece: true, cut: c.path, skip: w.Skip}, nil
		}
	}
	switch {
	case inPlace:
		return resumption{skip: w.Skip}, nil
	case size == 0 && w.Name == filepath.Base(path):
		return resumption{newPiece: true, skip: w.Skip, warning: fmt.Sprintf(
			"warning: %s was emptied or moved away since the last run; if that was killed, its last lines are now written again", path)}, nil
	}
	return resumption{}, fmt.Errorf("cannot continue %s: it does not hold the %s that the last run wrote", path, text.Count(w.Length, "byte"))
}

// unpack returns what a compressed copy has after the piece, if it holds that.
func (w Written) unpack(path string) (after Skip, ok bool) {
	f, err := os.Open(path)
	if err != nil {
		return after, false
	}
	defer f.Close()
	r, err := rotated.Unpack(f)
	if r == nil || err != nil {
		return after, false
	}
	tail := make([]byte, min(w.Length, tailSize))
	_, skipErr := io.CopyN(io.Discard, r, w.Length-int64(len(tail)))
	_, tailErr := io.ReadFull(r, tail)
	if skipErr != nil || tailErr != nil || sum(tail) != w.Tail {
		return after, false
	}
	for rest := bufio.NewReader(r); ; after.Lines++ {
		line, err := rest.ReadBytes('\n')
		if after.Bytes = len(line); err != nil {
			return after, errors.Is(err, io.EOF) && w.Length+after.Lines > 0
		}
	}
}

// A copyOf is a file beside an output, and named like a rotated copy of it.
type copyOf struct {
	path string
	os.FileInfo
}

// copiesOf returns the copies that were written after a time, newest first. There are none after the zero time, which stands for no earlier run.
func copiesOf(path string, after time.Time) (copies []copyOf) {
	path = Resolve(path)
	entries, _ := os.ReadDir(filepath.Dir(path)) // a folder that cannot be listed holds no copy that we could find
	for _, e := range entries {
		if _, ok := rotated.StampOf(e.Name(), filepath.Base(path)); ok && !after.IsZero() {
			if info, err := e.Info(); err == nil && info.Mode().IsRegular() && info.ModTime().After(after) {
				copies = append(copies, copyOf{filepath.Join(filepath.Dir(path), e.Name()), info})
			}
		}
	}
	slices.SortStableFunc(copies, func(a, b copyOf) int { return b.ModTime().Compare(a.ModTime()) })
	return copies
}
