package output

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// This file takes a growing output from one piece to the next.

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
		last, err = from.findAndCutCopy(g.path, !truncated)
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
		waited := time.Since(start)
		isMissing := errors.Is(err, fs.ErrNotExist)
		if isMissing && waited > timeToMake {
			return g.openOrCreate()
		}
		mayBeHandedOver := errors.Is(err, fs.ErrPermission) && waited < timeToHandOver
		if !isMissing && !mayBeHandedOver {
			return err
		}
	}
}

const growFlags = os.O_RDWR | os.O_APPEND

// open takes the file that has the output's name for the piece.
func (g *Growing) open() error {
	file, err := os.OpenFile(g.path, growFlags, 0)
	if err != nil {
		return err
	}
	return g.use(file)
}

// openOrCreate is open, and makes a missing file with the mode of the last piece.
func (g *Growing) openOrCreate() error {
	if err := g.open(); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	file, err := create(g.path, growFlags, g.mode)
	if err != nil {
		return err
	}
	return g.use(file)
}

// use makes an open file the piece, and closes the last one.
func (g *Growing) use(file *os.File) error {
	syncFolder(filepath.Dir(Resolve(g.path)))

	g.mu.Lock()
	defer g.mu.Unlock()
	last := g.file
	g.file = file
	if last == nil {
		return nil
	}
	return errors.Join(last.Sync(), last.Close())
}
