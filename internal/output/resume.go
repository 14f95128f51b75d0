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
		g.report("warning: %s was emptied or moved away since the last run; "+
			"if that was killed, its last lines are now written again", g.path)
	}
	info, err := os.Stat(g.path)
	if err == nil && info.Size() > 0 {
		aside, err := setAside(g.path)
		if err != nil {
			return false, text.Cannot("move aside", "what it holds", err)
		}
		g.mode = info.Mode().Perm()
		g.report("%s held other lines, which are now in %s", g.path, aside)
		if err := g.openOrCreate(); err != nil {
			return false, err
		}
	}
	return true, g.beginAfter(from, last)
}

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
	err = g.loadTail(last.length)
	if errors.Is(err, io.EOF) {
		return false, nil
	}
	g.buffer = slices.Clone(from.Owed[last.length-from.Length:])
	g.skip = from.Skip
	g.awaitsMark = from.end() == 0
	g.began = from.Began
	if g.began.IsZero() {
		g.began = time.Now().Add(-clockTick)
	}
	return true, err
}
