package output

import (
	"errors"
	"io/fs"
	"slices"
	"time"
)

// loadTail takes the open file for a piece of some length, and reads its last bytes.
func (g *Growing) loadTail(length int64) error {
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
		g.report("%s was rotated or deleted; writing on under that name", g.path)
	case last == nil:
		g.report("%s was truncated, and no copy beside it shows where it ended; writing on under that name", g.path)
	default:
		g.report("%s was truncated; writing on under that name", g.path)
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
	g.awaitsMark = true
	g.askedForMark = false
	g.update.Save = true
	if err := g.openNext(); err != nil {
		return err
	}
	info, err := g.file.Stat()
	if err != nil {
		return err
	}
	return g.loadTail(info.Size())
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
