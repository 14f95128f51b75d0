package follow

import (
	"errors"
	"os"

	"paygraph/internal/source/file/content"
	"paygraph/internal/source/file/packed"
	"paygraph/internal/text"
)

// This file reads on in the file that the cursor is in.

// A readState is what a follower meets at its cursor.
type readState uint8

const (
	hasMore     readState = iota
	atEnd                 // of the text, for now
	unfinished            // its writer is at work, and what is there cannot be used yet
	cursorMoved           // to another file or text, which must be looked at afresh
)

// readOn reads from the cursor, unless what lay before it has changed.
func (f *Follower) readOn(p []byte) (int, readState, error) {
	if f.cursor.known().Offset == 0 {
		found, err := f.identify()
		if err != nil || found != hasMore {
			return 0, found, err
		}
	}
	if left := f.cursor.Repeated - f.cursor.Offset; left > 0 {
		p = p[:min(left, int64(len(p)))]
	}
	read := f.readPlain
	if f.file.IsPacked() {
		read = f.readPacked
	}
	n, found, err := read(p)
	if err != nil || found != hasMore {
		return 0, found, err
	}
	f.sample.Extend(p[:n])
	f.cursor.Prefix = f.sample.Prefix(f.cursor.Offset + int64(n))
	f.cursor.Total += int64(n)
	if f.cursor.Offset >= f.cursor.Seen.Offset {
		f.cursor.Seen = content.Prefix{}
	}
	return n, hasMore, nil
}

func (f *Follower) readPlain(p []byte) (int, readState, error) {
	n, err := f.file.ReadAt(p, f.cursor.Offset)
	if err != nil {
		return 0, atEnd, err
	}
	// The check comes after the read, so that it covers a truncation during it.
	intact, err := f.checkIntact(n > 0)
	switch {
	case err != nil || !intact:
		return 0, cursorMoved, err
	case n == 0:
		return 0, atEnd, nil
	}
	return n, hasMore, nil
}

// checkIntact reports whether the plain file still has the cursor's text. If not, it moves the cursor.
func (f *Follower) checkIntact(grew bool) (bool, error) {
	if err := f.file.Refresh(); err != nil {
		return false, err
	}
	evidence, err := f.file.Holds(f.cursor.known(), &f.scratch)
	if err != nil {
		return false, err
	}
	// With weak evidence a truncation need not show in the file itself. It shows in the copy.
	doubtful := evidence == content.Weak && !f.isAway() && (grew || f.copiesChecked != f.file.Modified())
	if evidence == content.Differs || doubtful {
		f.copiesChecked = f.file.Modified()
		if f.continueInCopy(evidence) {
			return false, nil
		}
	}
	if !f.isAway() {
		f.cursor.Modified = f.file.Modified()
	}
	return true, nil
}

// readPacked reads a file that cannot be checked, but seldom changes. It may be an upload that is under way.
func (f *Follower) readPacked(p []byte) (int, readState, error) {
	var n int
	var err error
	if !f.cursor.Whole {
		n, err = f.file.ReadAt(p, f.cursor.Offset)
	}
	switch {
	case n > 0:
		f.damaged = false
		return n, hasMore, nil
	case err == nil:
		f.cursor.Whole = true
		return 0, atEnd, nil
	case f.options.Once:
		return 0, atEnd, err
	case f.file.HasChanged():
		return 0, f.reopenOnceSettled(), nil
	case errors.Is(err, packed.ErrCutShort) && f.file.IsFresh():
		return 0, unfinished, nil
	case !f.damaged:
		f.damaged = true
		f.pending.Gap = true
		cause := text.Cannot("read", f.file.Name(), err)
		f.reportLoss(cause.Error() + "; its other lines are lost, unless it is put right")
	}
	return 0, atEnd, nil
}

// reopenOnceSettled lets go of a packed file that has changed, so that its text is looked for afresh.
func (f *Follower) reopenOnceSettled() readState {
	info, err := os.Stat(f.file.Path)
	if err == nil && content.IsFresh(info) {
		return unfinished
	}
	f.file.Close()
	f.file = nil
	return cursorMoved
}
