package follow

import (
	"errors"
	"io/fs"
	"time"

	"paygraph/internal/source/file/content"
)

// This file takes the cursor to the file that has its text now, or gives that text up.

// openLive opens the file at the path, or returns nil if there is none.
func (f *Follower) openLive() (*content.File, error) {
	live, err := content.Open(f.path, f.options.Packing)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return live, err
}

// ensureOpen opens the file that has the cursor's text, or else the next, if there is one. Since is for messages, and
// says when the file was last seen: " since the last run", or nothing.
func (f *Follower) ensureOpen(since string) error {
	if f.file != nil && f.file.Reopen() {
		return nil
	}
	f.file = nil
	f.beginMove()
	defer f.endMove()
	for f.file == nil && !f.cursor.Retired {
		switch {
		case f.cursor.inFile():
			if err := f.resume(since); err != nil {
				return err
			}
		case len(f.cursor.Queue) > 0:
			since = ""
			f.dequeue()
		default:
			found, err := f.startNext()
			if err != nil || !found {
				return err
			}
		}
	}
	return nil
}

// dequeue goes to the start of the next text in the queue. If that has moved, it leaves the cursor to be resumed.
func (f *Follower) dequeue() {
	next := f.cursor.Queue[0]
	f.cursor.Identity = next.Identity
	f.cursor.Queue = f.cursor.Queue[1:]
	found, err := content.Open(next.Path, f.options.Packing)
	if err == nil && next.Path != f.path && found.ID == next.ID && f.evidenceIn(found) != content.Differs {
		f.continueIn(found)
		return
	}
	found.Close()
}

// resume opens the file that has the cursor's text, or gives that up.
func (f *Follower) resume(since string) error {
	live, err := f.openLive()
	if err != nil {
		return err
	}
	same := live != nil && live.ID == f.cursor.ID
	if same && f.cursor.Whole && live.HasModTime(f.cursor.Modified) {
		f.adopt(live)
		return nil
	}
	wasWhole := f.cursor.Whole
	f.cursor.Whole = false
	evidence := f.evidenceIn(live)
	if same && evidence == content.Strong {
		f.adopt(live)
		return nil
	}
	// With another ID but the same text, the live file was restored or moved between disks.
	hasOtherText := live != nil && (!same || evidence == content.Differs)
	old := f.findMoved(live, hasOtherText)
	switch {
	case old != nil && (evidence != content.Strong || old.ID == f.cursor.ID):
		live.Close()
		f.report(f.name() + " was rotated" + since + "; finishing " + old.Name())
		f.continueIn(old)
	case evidence == content.Strong, evidence == content.Weak && same:
		old.Close()
		f.adopt(live)
	default:
		live.Close()
		f.cursor.Whole = wasWhole
		f.abandon(f.fateGiven(live), since)
	}
	return nil
}

// continueInCopy looks for the cursor's text in a copy of the open file, which has some evidence of still holding it.
// It reports whether the cursor has left that file.
func (f *Follower) continueInCopy(evidence content.Evidence) bool {
	f.beginMove()
	defer f.endMove()
	var copied *content.File
	if evidence == content.Differs {
		copied = f.findMoved(f.file, true)
	} else {
		copied = f.findText(f.nearby, f.file)
	}
	switch {
	case copied != nil:
		f.report(f.name() + " was truncated; finishing its copy " + copied.Name())
		f.continueIn(copied)
	case evidence == content.Differs:
		f.abandon(truncated, "")
	default:
		return false
	}
	return true
}

// continueIn keeps the cursor's offset, in a copy or a renamed file that holds all that was read.
func (f *Follower) continueIn(old *content.File) {
	f.file.Close()
	f.file = old
	f.awaySince = time.Now()
	f.damaged = false
	f.cursor.ID = old.ID
	if !f.cursor.Whole {
		_, _ = old.Holds(f.cursor.Prefix, &f.sample) // it was just read; a failure shows at the next read
		f.done, _ = old.Progress(f.cursor.Offset)
	}
}

// adopt keeps the cursor's offset, in the live file.
func (f *Follower) adopt(live *content.File) {
	if f.cursor.known().Offset > 0 && !live.IsPacked() {
		// The longer the fingerprint, the surer it is that a copy is known for one.
		opening := live.Opening()
		if opening.Offset > f.cursor.known().Offset && f.evidenceIn(live) == content.Strong {
			f.cursor.Seen = opening
		}
	}
	f.continueIn(live)
	f.awaySince = time.Time{}
	f.cursor.Home = f.resolve()
	if live.IsPacked() {
		f.cursor.Modified = live.Modified()
	}
}

// leave takes the cursor out of its text, which goes into the past.
func (f *Follower) leave(as Finished) {
	if as.Offset > 0 {
		f.cursor.finish(as)
	}
	f.file.Close()
	f.file = nil
	f.sample = content.Sample{}
	f.cursor.NewFile = f.cursor.NewFile || f.cursor.Offset > 0
	f.cursor.Identity = Identity{Modified: f.cursor.Modified}
	f.cursor.Prefix = content.Prefix{}
	f.cursor.Behind = false
	f.cursor.Whole = false
	if !f.isAway() {
		f.awaySince = time.Now()
	}
}

// finished returns the current text as the past will remember it, once its file was read to the end.
func (f *Follower) finished() Finished {
	return Finished{ID: f.cursor.ID, Prefix: f.cursor.Prefix, Modified: f.file.Modified(), Unread: f.damaged}
}

// A fate is what became of a file whose text is nowhere to be found.
type fate uint8

const (
	deleted   fate = iota // no file is at its path
	replaced              // another file is
	truncated             // it is, with another text
)

// fateGiven returns the fate of the cursor's file, given the live one, which may be nil.
func (f *Follower) fateGiven(live *content.File) fate {
	switch {
	case live == nil:
		return deleted
	case live.ID != f.cursor.ID:
		return replaced
	}
	return truncated
}

// abandon leaves a text whose end cannot be found.
func (f *Follower) abandon(was fate, since string) {
	past := Finished{Prefix: f.cursor.Prefix, Unread: true}
	wasReadToItsEnd := f.cursor.isAtEnd()
	switch {
	case f.options.Listed != nil && was == deleted && wasReadToItsEnd:
		f.report(f.name() + " was deleted" + since + "; it had no unread lines at the last look")
		f.awaySince = time.Now().Add(-content.SettleTime)
	case f.cursor.Whole && was == deleted: // a packed file that was read to its end has lost nothing
	case f.file == nil && f.cursor.Offset > 0 && f.isPackedAtPath():
		f.report(f.name() + " was replaced" + since + "; reading it from the start")
		f.pending.Rotations++
		if !wasReadToItsEnd {
			f.reportLoss("the lines of the old " + f.name() + " that were unread are lost")
		}
	case was == truncated:
		f.reportLoss(f.name() + " was truncated" + since + ", and no copy has its end; " +
			"reading it from the start, so lines may be lost")
		f.pending.Rotations++
	default:
		f.reportLoss(f.name() + " was deleted or replaced" + since + ", and the old file is not in its folder; " +
			"any lines added to that since are lost; --rotated says where copies go")
		f.pending.Rotations++
	}
	f.pending.Gap = true
	f.leave(past)
}

func (f *Follower) isPackedAtPath() bool {
	live, _ := f.openLive()
	defer live.Close()
	return live != nil && live.IsPacked()
}
