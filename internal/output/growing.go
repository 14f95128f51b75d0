package output

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"paygraph/internal/text"
)

// A Growing is a regular file that is written in place, and that something else may rotate, truncate or delete.
// Writing then goes on in the file of the same name. Each such file is a piece.
//
// The pieces join to the clean output, through any rotations and kills. Three rules see to that:
//
//   - Only the file that has the output's name is written to.
//   - The next piece starts where the last one is found to end, in whatever file has it now. A rotation and a
//     resume both go by that, the one from a mark in memory and the other from a saved one.
//   - A piece is written to only after a saved mark has its first lines. So a resume has one piece to look for,
//     and knows it by its bytes.
type Growing struct {
	path    string
	from    Mark // where [Growing.Start] goes on from
	started bool

	mu   sync.Mutex // guards changes to file, which Sync uses from another goroutine
	file *os.File

	// Of the piece.
	length       int64
	recent       []byte // its last bytes, to make up for what a rotation drops
	began        time.Time
	mode         fs.FileMode
	touched      bool // it was written to since it was last seen under the output's name
	awaitsMark   bool // no saved mark has its first lines yet
	askedForMark bool // the caller was asked to save such a mark

	buffer []byte // not written yet; it ends where a Put did, so a piece ends with a whole line
	skip   Skip
	asides []string // files that were set aside, and that the piece may yet begin with
	update Update
	err    error
}

// An Update is what has happened to a [Growing] file since the last one.
type Update struct {
	Events []string // in words
	Save   bool     // a caller that saves marks must save one before it calls [Growing.Follow] again
}

const (
	// keptBytes is the least of a piece that is kept in memory.
	keptBytes = 4 << 20

	// clockTick is more than the time of a file lags behind the wall clock.
	clockTick = 20 * time.Millisecond

	// pollEvery is how often a rotation that is under way is looked at.
	pollEvery = 5 * time.Millisecond
)

// Grow returns the file at path, to write on from a mark. It changes nothing that is there until [Growing.Start].
func Grow(path string, from Mark) (*Growing, error) {
	g := &Growing{path: path, from: from, mode: from.Mode}
	if from.isStart() {
		return g, text.Cannot("write", path, g.openOrCreate())
	}
	return g, nil
}

// Start drops what was written after the mark, and sets aside a file that is not the mark's.
func (g *Growing) Start() error {
	g.started = true
	if err := g.resume(); err != nil {
		return err
	}
	g.asides = slices.DeleteFunc(siblings(g.path), func(path string) bool { return !isSetAside(path) })
	return nil
}

// Put writes whole lines. A failure is reported by the next Flush.
func (g *Growing) Put(p []byte) {
	g.buffer = append(g.buffer, g.skip.drop(p)...)
	if len(g.buffer) >= bufferSize {
		_ = g.Flush() // it keeps the error
	}
}

// Flush hands what was written to the system. At the start or the end of a piece it keeps that for [Growing.Follow].
func (g *Growing) Flush() error {
	if g.err != nil || len(g.buffer) == 0 || !g.started || g.awaitsMark {
		return g.err
	}
	// The piece's time must tell it from the one before.
	if g.length == 0 {
		time.Sleep(min(clockTick, time.Until(g.began.Add(clockTick))))
	}
	if !g.inPlace() {
		return nil
	}
	n, err := g.file.Write(g.buffer)
	g.err = text.Cannot("write", g.path, err)

	if len(g.recent) > 2*keptBytes {
		g.recent = append(g.recent[:0], g.recent[len(g.recent)-keptBytes:]...)
	}
	g.recent = append(g.recent, g.buffer[:n]...)
	g.length += int64(n)
	g.buffer = g.buffer[:0]
	g.touched = !g.inPlace()
	return g.err
}

// inPlace reports whether the piece is whole, and has the output's name.
func (g *Growing) inPlace() bool {
	ours, err := g.file.Stat()
	if err != nil {
		return false
	}
	g.mode = ours.Mode().Perm()
	named, err := os.Stat(g.path)
	return err == nil && os.SameFile(ours, named) && ours.Size() >= g.length
}

// Follow flushes the file, or begins a new piece if it was rotated, truncated or deleted. It returns what has happened
// since the last call.
func (g *Growing) Follow() (Update, error) {
	if g.askedForMark { // which the caller has saved since
		g.awaitsMark = false
	}
	if err := g.catchUp(); err != nil {
		return Update{}, err
	}
	g.removeRewritten()
	g.askedForMark = g.awaitsMark && len(g.buffer) > 0
	update := g.update
	update.Save = update.Save || g.askedForMark
	g.update = Update{}
	return update, nil
}

// catchUp flushes what it may, and leaves the piece in place.
func (g *Growing) catchUp() error {
	for {
		if err := g.Flush(); err != nil {
			return err
		}
		if g.inPlace() {
			return nil
		}
		if err := g.leavePiece(); err != nil {
			g.err = text.Cannot("write", g.path, err)
		}
	}
}

// Mark flushes the file, and returns the point after all that was put.
func (g *Growing) Mark() (Mark, error) {
	if !g.started {
		return g.from, nil
	}
	for {
		if err := g.catchUp(); err != nil {
			return Mark{}, err
		}
		durable := g.durableLength()
		if g.inPlace() {
			return g.markAt(durable), nil
		}
	}
}

// durableLength returns how much of the piece will outlast a rotation. That is all of it, unless copytruncate is
// between its two steps: what was written since the copy is about to be dropped.
func (g *Growing) durableLength() int64 {
	const longestGap = time.Minute
	kept := g.length
	for _, c := range listCopies(g.path, g.began) {
		if time.Since(c.info.ModTime()) < longestGap && c.info.Size() >= g.earliestMark() {
			kept = min(kept, c.info.Size())
		}
	}
	return kept
}

// earliestMark returns the least length that [Growing.markAt] takes.
func (g *Growing) earliestMark() int64 {
	if forgotten := g.length - int64(len(g.recent)); forgotten > 0 {
		return forgotten + tailSize
	}
	return 0
}

// markAt returns the point after all that was put, as a mark that counts on only so much of the piece.
func (g *Growing) markAt(length int64) Mark {
	split := len(g.recent) - int(g.length-length)
	return Mark{
		Length: length,
		Tail:   tailOf(g.recent[:split]),
		Owed:   slices.Concat(g.recent[split:], g.buffer),
		Skip:   g.skip,
		Name:   filepath.Base(g.path),
		Began:  g.began,
		Mode:   g.mode,
	}
}

// Sync puts on the disk what was flushed. It may run beside the other methods.
func (g *Growing) Sync() error {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.file == nil {
		return nil
	}
	return text.Cannot("write", g.path, g.file.Sync())
}

// Commit ends the file.
func (g *Growing) Commit() error {
	if g.started {
		if err := g.drain(); err != nil {
			return err
		}
		g.removeRewritten()
		g.started = false
	}
	if g.file == nil {
		return nil
	}
	return text.Cannot("write", g.path, g.file.Close())
}

// drain writes all that was put, without waiting for a mark: no later one will be saved.
func (g *Growing) drain() error {
	for {
		g.awaitsMark = false
		if err := g.catchUp(); err != nil {
			return err
		}
		if len(g.buffer) == 0 {
			return nil
		}
	}
}

// Abandon ends the file in a run that has failed. After Commit it does nothing.
func (g *Growing) Abandon() {
	if g.Commit() != nil {
		_ = g.file.Close() // the run has failed already
	}
}

func (g *Growing) report(format string, args ...any) {
	g.update.Events = append(g.update.Events, fmt.Sprintf(format, args...))
}
