package output

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"paygraph/internal/source/file/packed"
	"paygraph/internal/text"
)

// A piece is the file that holds the output up to a mark, wherever rotation has taken it.
type piece struct {
	path   string
	info   os.FileInfo
	live   bool  // it has the output's own name
	packed bool  // it is compressed, and so cannot be cut back
	length int64 // of its text, up to the mark at most
	skip   Skip  // the mark's, and what a packed piece has after the mark
}

// findPiece returns the piece of a mark, or nil if the output was emptied or moved away without a trace.
// It fails if something else has taken the output's name.
func (m Mark) findPiece(path string) (*piece, error) {
	if m.isStart() {
		return nil, nil
	}
	// No piece is written to before a saved mark has its first lines. So if the live file matches, it cannot be a later
	// piece that happens to have the same lines, and any copy that matches too is a mere backup.
	live := m.readPiece(path)
	if live != nil {
		live.live = true
		if live.info.Size() > 0 {
			return live, nil
		}
	}
	var copied *piece
	if m.end() > 0 { // or else any file would match
		copied = m.findCopy(path, true)
	}
	switch {
	case copied != nil && (live == nil || !copied.isEmpty(m)):
		return copied, nil
	case live != nil:
		return live, nil
	}
	info, err := os.Stat(path)
	isEmpty := err != nil || info.Size() == 0
	if isEmpty && (m.Name == filepath.Base(path) || m.end() == 0) {
		return nil, nil
	}
	return nil, fmt.Errorf("cannot continue %s: it does not hold the %s that the last run wrote; "+
		"move it away, and a new piece begins",
		path, text.Count(m.Length, "byte"))
}

// overruns reports whether a piece has bytes after a mark that can be cut off.
func (p *piece) overruns(m Mark) bool { return !p.packed && p.info.Size() > m.end() }

// isEmpty reports whether a piece of the mark has no text at all.
func (p *piece) isEmpty(m Mark) bool {
	if p.packed {
		return p.length == 0 && p.skip == m.Skip
	}
	return p.info.Size() == 0
}

// readPiece returns the file at path if it is the mark's piece, and otherwise nil.
func (m Mark) readPiece(path string) *piece {
	f, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return nil
	}
	p := &piece{path: path, info: info, length: min(info.Size(), m.end()), skip: m.Skip}
	var packing packed.Options
	if packing.IsPlain(f) {
		if !m.matchesFile(f) {
			return nil
		}
		return p
	}
	unpacked, err := packing.OpenFile(f, info.Size())
	if err != nil {
		return nil
	}
	if _, err := io.CopyN(io.Discard, unpacked, m.tailStart()); err != nil {
		return nil
	}
	owed, ok := m.matches(unpacked)
	if !ok {
		return nil
	}
	p.packed = true
	p.length = m.Length + int64(owed)
	if _, err := io.Copy(&p.skip, unpacked); err != nil {
		return nil
	}
	return p
}

// findCopy returns the rotated copy that is the mark's piece, or nil.
//
// A copy that is being compressed is there twice. The two have the same text, unless the piece was touched, that is
// written to or cut, after it was rotated. Then only the compressed one counts, and findCopy waits for it.
func (m Mark) findCopy(path string, touched bool) *piece {
	for {
		copies := listCopies(path, m.Began)
		if touched && slices.ContainsFunc(copies, rotatedCopy.isBeingPacked) {
			time.Sleep(pollEvery)
			continue
		}
		found := m.newestPiece(copies, touched)
		if slices.EqualFunc(copies, listCopies(path, m.Began), rotatedCopy.isSame) {
			return found // no rotation has moved the files meanwhile
		}
	}
}

// newestPiece returns the newest of some copies that is the mark's piece. An empty one is the last choice, since
// each rotation of an idle output leaves one.
func (m Mark) newestPiece(copies []rotatedCopy, touched bool) *piece {
	var empty *piece
	for _, c := range copies {
		p := m.readCopy(c, touched)
		if p == nil {
			continue
		}
		if !p.isEmpty(m) {
			return p
		}
		empty = p
	}
	return empty
}

// readCopy returns a copy if it is the mark's piece, and otherwise nil. For touched, see [Mark.findCopy].
func (m Mark) readCopy(c rotatedCopy, touched bool) *piece {
	if touched && c.packed != nil {
		p := m.readPiece(c.packed.path)
		if p != nil && p.packed {
			return p
		}
	}
	return m.readPiece(c.path)
}

// findAndCutCopy returns the rotated copy that is the mark's piece, or nil. It drops what that has after the mark.
func (m Mark) findAndCutCopy(path string, touched bool) (*piece, error) {
	for {
		last := m.findCopy(path, touched)
		if last == nil || !last.overruns(m) {
			return last, nil
		}
		if err := m.cutBack(last); err != nil {
			return nil, err
		}
		touched = true
	}
}

// cutBack drops what a plain piece has after the mark. It leaves alone a file that has taken the piece's name.
func (m Mark) cutBack(p *piece) error {
	f, err := os.OpenFile(p.path, os.O_RDWR, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return err
	}
	if !os.SameFile(info, p.info) || info.Size() <= m.end() {
		return nil
	}
	if err := f.Truncate(m.end()); err != nil {
		return err
	}
	if !m.matchesFile(f) { // copytruncate came first, so the cut has filled the file with NULs
		return f.Truncate(0)
	}
	if !p.live {
		_ = os.Chtimes(p.path, time.Time{}, info.ModTime()) // so that the copies stay in order, if we own it
	}
	return f.Sync()
}
