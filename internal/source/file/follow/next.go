package follow

import (
	"os"
	"slices"
	"time"

	"paygraph/internal/source/file/content"
)

// This file takes the cursor from the end of one text to the start of the next.

// startNext puts a cursor that is in no file at the start of the next text, and reports whether there is one.
func (f *Follower) startNext() (bool, error) {
	if f.cursor.Home == "" {
		return f.begin()
	}
	next, err := f.successor()
	switch {
	case err != nil:
		return false, err
	case next.File != nil:
		f.start(next)
	case next.isShared || f.mayRetire():
		f.cursor.Retired = true
	}
	return next.File != nil, nil
}

// begin starts a new cursor in the live file, if that is there.
func (f *Follower) begin() (bool, error) {
	live, err := f.openLive()
	if live == nil {
		return false, err
	}
	f.cursor.Home = f.resolve()
	f.cursor.Total = 1
	f.cursor.Modified = live.Modified()
	f.skipOldCopies(live)
	f.start(successor{File: live, isLive: true})
	return true, nil
}

// start puts a cursor that is in no file at the beginning of one.
func (f *Follower) start(next successor) {
	if next.isLive {
		f.adopt(next.File) // its text may have yet to be written, and is identified at the first read
		return
	}
	f.report(f.name() + " was rotated again; reading " + next.Name())
	f.cursor.Seen = next.Opening()
	f.continueIn(next.File)
}

// identify finds out what text the live file has, before its first bytes are read.
func (f *Follower) identify() (readState, error) {
	if err := f.file.Refresh(); err != nil {
		return atEnd, err
	}
	if len(f.file.Head()) == 0 {
		return hasMore, nil
	}
	// So far the file may have been copied and truncated without a trace.
	if !f.isAway() && f.continueInCopy(content.Weak) {
		return cursorMoved, nil
	}
	f.beginMove()
	defer f.endMove()
	if f.options.Listed != nil && f.member.isClaimedByOther(f.file) {
		f.leave(Finished{})
		return cursorMoved, nil
	}
	// A text that was given up may be written again, and a symlink may be swapped back.
	for _, past := range slices.Backward(f.cursor.Past) {
		isInOtherFile := past.ID != f.file.ID && past.ID != content.ID{}
		if isInOtherFile || past.Skipped {
			continue
		}
		switch f.file.RelationTo(past.Prefix, 0) {
		case content.Part:
			if f.file.IsFresh() && !f.options.Once {
				return unfinished, nil
			}
		case content.Same, content.Longer:
			if evidence, _ := f.file.Holds(past.Prefix, &f.scratch); evidence == content.Strong {
				f.cursor.Prefix = past.Prefix
				f.cursor.NewFile = false
				_, err := f.file.Holds(past.Prefix, &f.sample)
				return hasMore, err
			}
		case content.Unrelated:
		}
	}
	f.cursor.Seen = f.file.Opening()
	return hasMore, nil
}

// moveOn leaves a text that was read to its end, if another follows or none will. It reports whether to read again.
func (f *Follower) moveOn() (bool, error) {
	if len(f.cursor.Queue) > 0 {
		f.leave(f.finished())
		return true, nil
	}
	info, err := os.Stat(f.path)
	inPlace := err == nil && os.SameFile(info, f.file.Info)
	switch {
	case f.cursor.Whole && f.options.Listed != nil && (!f.isAway() || inPlace):
		f.retire()
		return true, nil
	case inPlace:
		f.awaySince = time.Time{}
		return false, nil
	case f.options.Once && !f.isAway():
		return false, nil
	}

	f.beginMove()
	defer f.endMove()
	wasAway := f.isAway()
	if !wasAway {
		f.awaySince = time.Now()
		f.traceMove()
	}
	next, err := f.successor()
	if err != nil {
		return false, err
	}
	// The writer may have used the old file up to the moment the new one got data.
	if !f.file.IsPacked() && f.file.HasChanged() {
		next.Close()
		return true, nil
	}
	if next.isLive && !wasAway && f.continueInReplacement(next.File) {
		return true, nil
	}
	switch {
	case next.File != nil && !f.isRenamedToInput():
		f.rotate(next)
	case next.File != nil || next.isShared || f.mayRetire():
		next.Close()
		f.retire()
	default:
		return false, nil
	}
	return true, nil
}

// A successor is the file to read after the current one. The zero value is none.
type successor struct {
	*content.File
	isLive bool

	// isShared says that there is none because the live file starts with a text of another member. The follower
	// then retires, and so leaves the rest of that file to the catalog.
	isShared bool
}

// successor returns the live file, unless others were rotated away before their turn.
// While the last file is open, the live one must have data, since its writer may not have moved on.
func (f *Follower) successor() (successor, error) {
	info, err := os.Stat(f.path)
	isDue := err == nil && (info.Size() > 0 || f.file == nil)
	if !isDue && !f.options.Once && time.Since(f.searchedAt) < time.Second {
		return successor{}, nil
	}
	f.searchedAt = time.Now()

	// The live file is opened first. If it is rotated meanwhile, the search finds it in its turn.
	live, err := f.openLive()
	if err != nil {
		return successor{}, err
	}
	next := f.oldestUnread(live)
	switch {
	case next != nil, live == nil:
	case f.file != nil && (live.Info.Size() == 0 || live.ID == f.file.ID):
	case f.options.Listed != nil && f.member.isClaimedByOther(live):
		live.Close()
		return successor{isShared: true}, nil
	default:
		return successor{File: live, isLive: true}, nil
	}
	live.Close()
	return successor{File: next}, nil
}

// continueInReplacement adopts a live file that has overwritten the current one and starts with all of it,
// as from rsync.
func (f *Follower) continueInReplacement(live *content.File) bool {
	if f.evidenceIn(live) != content.Strong {
		return false
	}
	if _, renamed := f.findOpenEntry(); renamed {
		return false
	}
	f.report(f.name() + " was replaced by a file that starts the same; going on in that")
	f.pending.Rotations++
	f.adopt(live)
	return true
}

// rotate goes from the end of the current file to its successor.
func (f *Follower) rotate(next successor) {
	f.noticeLateWrites()
	f.noticeMissingNumber()
	if next.isLive {
		f.report(f.name() + " was rotated; reading the new file")
	}
	f.pending.Rotations++
	f.watchForLateWrites()
	past := f.finished()
	_, found := f.findOpenEntry()
	if !found && !f.file.IsLinked() {
		past.ID = content.ID{}
	}
	f.leave(past)
	f.start(next)
}

// isRenamedToInput reports whether the open file has been given a name under which it is an input of its own.
func (f *Follower) isRenamedToInput() bool {
	if f.options.Listed == nil {
		return false
	}
	e, found := f.findOpenEntry()
	return found && !e.isCopy && f.isListed(e.path)
}

// mayRetire reports whether a follower that has found no next file need not wait for one.
// It waits while its last file is a rotated copy, since the writer will make the next when it has a line.
func (f *Follower) mayRetire() bool {
	if f.options.Listed == nil {
		return false
	}
	isSettled := time.Since(f.awaySince) >= content.SettleTime && (f.file == nil || !f.file.IsFresh())
	justLooked := time.Since(f.searchedAt) < time.Second/10
	if !f.options.Once && (!isSettled || !justLooked) {
		return false
	}
	ours, found := f.openEntry(f.nearby())
	return !found || !ours.isCopy
}

func (f *Follower) retire() {
	f.leave(f.finished())
	f.cursor.Retired = true
}
