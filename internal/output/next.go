package output

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"
	"time"

	"paygraph/internal/text"
)

// resume goes on from a saved mark: in its piece if that still has the output's name, or else in a new one.
func (g *Growing) resume() error {
	from := g.from
	from.Owed = slices.Concat(from.Owed, g.buffer)
	for {
		last, err := from.findPiece(g.path)
		if err != nil {
			return err
		}
		done, err := g.resumeAfter(from, last)
		if err != nil || done {
			return text.Cannot("write", g.path, err)
		}
	}
}

// resumeAfter takes one step of a resume. Until it is done the piece must be found again, since a rotation may have
// come between finding it and changing it.
func (g *Growing) resumeAfter(from Mark, last *piece) (done bool, err error) {
	switch {
	case last != nil && last.overruns(from):
		return false, from.cutBack(last)
	case last != nil && last.live:
		return g.reenter(from, last)
	case last == nil && !from.isStart() && from.end() > 0:
		g.tell("warning: %s was emptied or moved away since the last run; "+
			"if that was killed, its last lines are now written again", g.path)
	}
	if info, err := os.Stat(g.path); err == nil && info.Size() > 0 {
		aside, err := setAside(g.path)
		if err != nil {
			return false, text.Cannot("move aside", "what it holds", err)
		}
		g.mode = info.Mode().Perm()
		g.tell("%s held other lines, which are now in %s", g.path, aside)
		if err := g.openOrCreate(); err != nil {
			return false, err
		}
	}
	return true, g.beginAfter(from, last)
}

// overruns reports whether a piece has bytes after a mark that can be cut off.
func (p *piece) overruns(m Mark) bool { return !p.packed && p.info.Size() > m.end() }

// reenter goes on in a piece that has the output's name. It reports whether it still had.
func (g *Growing) reenter(from Mark, last *piece) (ok bool, err error) {
	err = g.open()
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	if err != nil {
		return false, err
	}
	info, err := g.file.Stat()
	if err != nil || !os.SameFile(info, last.info) {
		return false, err
	}
	err = g.recall(last.length)
	if errors.Is(err, io.EOF) {
		return false, nil
	}
	g.buffer = slices.Clone(from.Owed[last.length-from.Length:])
	g.skip = from.Skip
	g.held = from.end() == 0
	g.began = from.Began
	if g.began.IsZero() {
		g.began = time.Now().Add(-clockTick)
	}
	return true, err
}

// recall takes the open file for a piece of some length, and reads its last bytes.
func (g *Growing) recall(length int64) error {
	g.length = length
	g.recent = make([]byte, min(length, keptBytes))
	_, err := g.file.ReadAt(g.recent, length-int64(len(g.recent)))
	return err
}

// leavePiece goes on in a new piece, since this one was rotated, truncated or deleted.
func (g *Growing) leavePiece() error {
	info, err := g.file.Stat()
	if err != nil {
		return err
	}
	truncated := info.Size() < g.length
	from := g.markAt(g.earliestMark())
	var last *piece
	if truncated || g.touched {
		last, err = from.settledCopy(g.path, !truncated)
		if err != nil {
			return err
		}
	}
	switch {
	case !truncated:
		g.tell("%s was rotated or deleted; writing on under that name", g.path)
	case last == nil:
		g.tell("%s was truncated, and no copy beside it shows where it ended; writing on under that name", g.path)
	default:
		g.tell("%s was truncated; writing on under that name", g.path)
		// A write that came just after the truncation must follow what the copy lacks.
		if info.Size() > 0 {
			if err := g.file.Truncate(0); err != nil {
				return err
			}
		}
	}
	if last == nil { // whoever took the piece has all that was written to it
		last = &piece{info: info, length: g.length, skip: g.skip}
	}
	return g.beginAfter(from, last)
}

// settledCopy is [Mark.findCopy], and cuts the copy back to the mark.
func (m Mark) settledCopy(path string, touched bool) (*piece, error) {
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

// beginAfter begins a piece with what the last one lacks of the output up to a mark. The last one may be unknown.
func (g *Growing) beginAfter(from Mark, last *piece) error {
	if last == nil {
		g.buffer = from.Owed
		g.skip = from.Skip
		g.began = time.Now().Add(-clockTick)
	} else {
		g.buffer = slices.Clone(from.Owed[last.length-from.Length:])
		g.skip = last.skip
		g.began = last.info.ModTime()
	}
	if g.began.Before(from.Began) {
		g.began = from.Began
	}
	g.touched = false
	g.held = true
	g.release = false
	g.update.Save = true
	if err := g.openNext(); err != nil {
		return err
	}
	info, err := g.file.Stat()
	if err != nil {
		return err
	}
	return g.recall(info.Size())
}

// openNext opens the next piece. It gives logrotate time to make that file, which fails if the name is taken,
// and then to hand it to its owner.
func (g *Growing) openNext() error {
	const timeToMake, timeToHandOver = 100 * time.Millisecond, 10 * time.Second
	for start := time.Now(); ; time.Sleep(pollEvery) {
		err := g.open()
		switch waited := time.Since(start); {
		case errors.Is(err, fs.ErrNotExist) && waited > timeToMake:
			return g.openOrCreate()
		case errors.Is(err, fs.ErrNotExist):
		case errors.Is(err, fs.ErrPermission) && waited < timeToHandOver:
		default:
			return err
		}
	}
}
