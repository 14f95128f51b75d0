package output

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"

	"paygraph/internal/text"
)

// A Growing is a regular file that is written in place, and that something else may rotate, truncate or delete.
// Writing then goes on in the file of the same name. Each such file is a piece, and the pieces join to the whole output.
type Growing struct {
	path    string
	pending resumption // what [Growing.Start] has to do
	started bool

	mu   sync.Mutex // guards changes to file, which Sync uses from another goroutine
	file *os.File

	length int64     // of the piece
	began  time.Time // every write to the piece came after this, and none to an earlier one did
	recent []byte    // the end of the piece
	buffer []byte    // not written yet; it ends where a Put did, so a piece ends with a whole line
	skip   Skip
	err    error

	unreported string // what happened to the file during a call of Written
}

// keptBytes is how much of a piece is kept in memory, to make up for what copytruncate drops between its two steps.
const keptBytes = 2 << 20

// clockTick is more than the time of a file lags behind the wall clock.
const clockTick = 20 * time.Millisecond

// Grow opens the file at path, to write after what an earlier run has written; that is zero if there was none.
// It changes nothing that is there until [Growing.Start].
func Grow(path string, w Written) (*Growing, error) {
	pending, err := w.find(path)
	if err != nil {
		return nil, err
	}
	g := &Growing{path: path, pending: pending, length: w.Length, began: cmp.Or(w.Began, time.Now().Add(-clockTick)), skip: pending.skip}
	return g, g.open()
}

func (g *Growing) open() error {
	file, err := os.OpenFile(g.path, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return text.Cannot("write", g.path, err)
	}
	syncFolder(filepath.Dir(g.path))
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.file != nil {
		err = cmp.Or(g.file.Sync(), g.file.Close())
	}
	g.file = file
	return text.Cannot("write", g.path, err)
}

// Start drops what was written after the earlier run's last save, or all if there was none. It returns a warning, or "".
func (g *Growing) Start() (warning string, err error) {
	g.started = true
	if cut := g.pending.cut; cut != "" {
		if err := os.Truncate(cut, g.length); err != nil {
			return "", text.Cannot("write", cut, err)
		}
	}
	if g.pending.newPiece {
		g.newPiece(0)
	}
	g.recent = make([]byte, min(g.length, tailSize))
	_, err = g.file.ReadAt(g.recent, g.length-int64(len(g.recent)))
	return g.pending.warning, text.Cannot("write", g.path, cmp.Or(err, os.Truncate(g.path, g.length)))
}

func (g *Growing) newPiece(length int64) {
	g.length, g.recent, g.began = length, make([]byte, min(length, tailSize)), time.Now()
	_, _ = g.file.ReadAt(g.recent, length-int64(len(g.recent))) // a wrong tail only makes a resume refuse the file
	time.Sleep(clockTick)
}

// Put writes whole lines. A failure is reported by the next Flush.
func (g *Growing) Put(p []byte) {
	for ; g.skip.Lines > 0 && len(p) > 0; g.skip.Lines-- {
		p = p[bytes.IndexByte(p, '\n')+1:]
	}
	if n := min(g.skip.Bytes, len(p)); n > 0 {
		p, g.skip.Bytes = p[n:], 0
	}
	if g.buffer = append(g.buffer, p...); len(g.buffer) >= bufferSize {
		g.err = g.Flush()
	}
}

// Flush hands what was written to the system. If the file was truncated it holds that back for [Growing.Follow].
func (g *Growing) Flush() error {
	if g.err != nil || len(g.buffer) == 0 || !g.started || g.Truncated() {
		return g.err
	}
	n, err := g.file.Write(g.buffer)
	if len(g.recent) > 2*keptBytes {
		g.recent = append(g.recent[:0], g.recent[len(g.recent)-keptBytes:]...)
	}
	g.length, g.recent, g.buffer = g.length+int64(n), append(g.recent, g.buffer[:n]...), g.buffer[:0]
	g.err = text.Cannot("write", g.path, err)
	return g.err
}

// Truncated reports whether the open file is shorter than what was written to it.
func (g *Growing) Truncated() bool {
	info, err := g.file.Stat()
	return err == nil && info.Size() < g.length
}

// Follow begins a new piece if the file was rotated, truncated or deleted. It returns which, or "".
// It also reports a truncation that [Growing.Written] has dealt with since the last call.
func (g *Growing) Follow() (happened string, err error) {
	happened, err = g.follow()
	happened, g.unreported = cmp.Or(happened, g.unreported), ""
	return happened, err
}

func (g *Growing) follow() (happened string, err error) {
	ours, err := g.file.Stat()
	if err != nil {
		return "", text.Cannot("write", g.path, err)
	}
	if there, err := os.Stat(g.path); err != nil || !os.SameFile(ours, there) {
		if err := g.open(); errors.Is(err, fs.ErrPermission) {
			return "", nil // logrotate has yet to give the new file its owner; the old one serves until then
		} else if err != nil {
			return "", err
		}
		there, err = g.file.Stat()
		if err == nil {
			g.newPiece(there.Size())
		}
		return "rotated or deleted", text.Cannot("write", g.path, err)
	}
	if ours.Size() >= g.length {
		return "", nil
	}
	length := ours.Size()
	if missed, ok := g.missedByCopy(); ok {
		g.buffer, length, err = append(bytes.Clone(missed), g.buffer...), 0, os.Truncate(g.path, 0)
	}
	g.newPiece(length)
	return "truncated", text.Cannot("write", g.path, err)
}

// missedByCopy returns what was written to a truncated piece after it had been copied, if that copy is found.
func (g *Growing) missedByCopy() ([]byte, bool) {
	for _, c := range copiesOf(g.path, g.began) {
		end := int64(len(g.recent)) - (g.length - c.Size()) // of the copy, in recent
		if c.Size() > g.length || end < min(c.Size(), tailSize) {
			continue
		}
		if holds(c.path, c.Size(), sum(g.recent[:end])) {
			return g.recent[end:], true
		}
	}
	return nil, false
}

// Written flushes the file, and returns how much of it is written.
func (g *Growing) Written() (Written, error) {
	if g.started && g.Truncated() {
		happened, err := g.follow()
		if g.unreported = happened; err != nil {
			return Written{}, err
		}
	}
	err := g.Flush()
	if err == nil && g.started && len(g.buffer) > 0 {
		return g.Written() // it was truncated just now
	}
	return Written{filepath.Base(g.path), g.length, sum(g.recent), g.began, g.skip}, err
}

// Sync puts on the disk what was flushed. It may run beside the other methods.
func (g *Growing) Sync() error {
	g.mu.Lock()
	defer g.mu.Unlock()
	return text.Cannot("write", g.path, g.file.Sync())
}

// Commit ends the file.
func (g *Growing) Commit() error {
	_, err := g.Written()
	return cmp.Or(err, text.Cannot("write", g.path, g.file.Close()))
}

// Abandon ends the file in a run that has failed. After Commit it does nothing.
func (g *Growing) Abandon() {
	_ = g.Flush()
	_ = g.file.Close()
}
