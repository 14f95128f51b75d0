package follow

import (
	"errors"
	"io/fs"
	"os"
	"slices"
	"time"

	"paygraph/internal/source/file/content"
)

// This file has each way in which the cursor gets from one file to another. Each holds the group's lock from
// choosing a file to claiming it.

// lock returns the function that ends a move.
func (f *Follower) lock() (unlock func()) {
	f.member.group.mu.Lock()
	return func() {
		f.publish()
		f.member.group.mu.Unlock()
	}
}

// openLive opens the file at the path, or returns nil if there is none.
func (f *Follower) openLive() (*content.File, error) {
	live, err := content.Open(f.path, f.options.Packing)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return live, err
}

// reach opens the file that has the cursor's text, or else the next. The words say since when it was closed.
func (f *Follower) reach(since string) error {
	if f.file != nil && f.file.Wake() {
		return nil
	}
	f.file = nil
	defer f.lock()()
	for f.file == nil && !f.cursor.Retired {
		var found bool
		var err error
		switch {
		case f.cursor.inFile():
			found, err = true, f.resume(since)
		case len(f.cursor.Queue) > 0:
			found, since = true, ""
			f.dequeue()
		default:
			found, err = f.startNext()
		}
		if err != nil || !found {
			return err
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
		f.goOnIn(found)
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
	if same && f.cursor.Whole && live.HasTime(f.cursor.Modified) {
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
	old := f.findMoved(live, live != nil && (!same || evidence == content.Differs))
	switch {
	case old != nil && (evidence != content.Strong || old.ID == f.cursor.ID):
		live.Close()
		f.report(f.name() + " was rotated" + since + "; finishing " + old.Name())
		f.goOnIn(old)
	case evidence == content.Strong, evidence == content.Weak && same:
		old.Close()
		f.adopt(live)
	default:
		live.Close()
		f.cursor.Whole = wasWhole
		f.abandon(same, live != nil, since)
	}
	return nil
}

// goOnInCopy looks for the cursor's text in a copy of the open file, which has some evidence of still holding it.
// It reports whether the cursor has left that file.
func (f *Follower) goOnInCopy(evidence content.Evidence) bool {
	defer f.lock()()
	var copied *content.File
	if evidence == content.Differs {
		copied = f.findMoved(f.file, true)
	} else {
		copied = f.findCurrent(f.nearby, f.file)
	}
	switch {
	case copied != nil:
		f.report(f.name() + " was truncated; finishing its copy " + copied.Name())
		f.goOnIn(copied)
	case evidence == content.Differs:
		f.abandon(true, true, "")
	default:
		return false
	}
	return true
}

// goOnIn keeps the cursor's offset, in a copy or a renamed file that holds all that was read.
func (f *Follower) goOnIn(old *content.File) {
	f.file.Close()
	f.file = old
	f.away = time.Now()
	f.failed = false
	f.cursor.ID = old.ID
	if !f.cursor.Whole {
		_, _ = old.Holds(f.cursor.Prefix, &f.sample) // it was just read; a failure shows at the next read
		f.done, _ = old.Progress(f.cursor.Offset)
	}
}

// adopt is goOnIn for the live file.
func (f *Follower) adopt(live *content.File) {
	if f.cursor.known().Offset > 0 && !live.IsPacked() {
		// The longer the fingerprint, the surer it is that a copy is known for one.
		if opening := live.Opening(); opening.Offset > f.cursor.known().Offset && f.evidenceIn(live) == content.Strong {
			f.cursor.Seen = opening
		}
	}
	f.goOnIn(live)
	f.away = time.Time{}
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
		f.away = time.Now()
	}
}

// finished returns the current text as the past will remember it, once its file was read to the end.
func (f *Follower) finished() Finished {
	return Finished{ID: f.cursor.ID, Prefix: f.cursor.Prefix, Modified: f.file.Modified(), Unread: f.failed}
}

// abandon leaves a text whose end cannot be found.
func (f *Follower) abandon(truncated, replaced bool, since string) {
	past := Finished{Prefix: f.cursor.Prefix, Unread: true}
	wasReadToItsEnd := f.cursor.isAtEnd()
	switch {
	case f.options.Listed != nil && !replaced && wasReadToItsEnd:
		f.report(f.name() + " was deleted" + since + "; it had no unread lines at the last look")
		f.away = time.Now().Add(-content.SettleTime)
	case f.cursor.Whole && !replaced:
	case f.file == nil && f.cursor.Offset > 0 && f.isPackedAtPath():
		f.report(f.name() + " was replaced" + since + "; reading it from the start")
		f.pending.Rotations++
		if !wasReadToItsEnd {
			f.lose("the lines of the old " + f.name() + " that were unread are lost")
		}
	case truncated:
		f.lose(f.name() + " was truncated" + since + ", and no copy has its end; " +
			"reading it from the start, so lines may be lost")
		f.pending.Rotations++
	default:
		f.lose(f.name() + " was deleted or replaced" + since + ", and the old file is not in its folder; " +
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
	f.goOnIn(next.File)
}

// identify finds out what text the live file has, before its first bytes are read.
func (f *Follower) identify() (finding, error) {
	if err := f.file.Refresh(); err != nil {
		return end, err
	}
	if len(f.file.Head()) == 0 {
		return more, nil
	}
	// So far the file may have been copied and truncated without a trace.
	if !f.isAway() && f.goOnInCopy(content.Weak) {
		return otherText, nil
	}
	defer f.lock()()
	if f.options.Listed != nil && f.member.isOthers(f.file) {
		f.leave(Finished{})
		return otherText, nil
	}
	// A text that was given up may be written again, and a symlink may be swapped back.
	for _, past := range slices.Backward(f.cursor.Past) {
		if past.ID != f.file.ID && past.ID != (content.ID{}) || past.Skipped {
			continue
		}
		switch f.file.Against(past.Prefix, 0) {
		case content.Part:
			if f.file.IsFresh() && !f.options.Once {
				return unfinished, nil
			}
		case content.Same, content.Longer:
			if evidence, _ := f.file.Holds(past.Prefix, &f.scratch); evidence == content.Strong {
				f.cursor.Prefix = past.Prefix
				f.cursor.NewFile = false
				_, err := f.file.Holds(past.Prefix, &f.sample)
				return more, err
			}
		case content.Unrelated:
		}
	}
	f.cursor.Seen = f.file.Opening()
	return more, nil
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
		f.away = time.Time{}
		return false, nil
	case f.options.Once && !f.isAway():
		return false, nil
	}

	defer f.lock()()
	wasAway := f.isAway()
	if !wasAway {
		f.away = time.Now()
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
	switch {
	case next.File != nil && next.isLive && !wasAway && f.goOnInReplacement(next.File):
	case next.File != nil && !f.hasStrayed():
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
	if !isDue && !f.options.Once && time.Since(f.listed) < time.Second {
		return successor{}, nil
	}
	f.listed = time.Now()

	// The live file is opened first. If it is rotated meanwhile, the search finds it in its turn.
	live, err := f.openLive()
	if err != nil {
		return successor{}, err
	}
	next := f.oldestUnread(live)
	switch {
	case next != nil, live == nil:
	case f.file != nil && (live.Info.Size() == 0 || live.ID == f.file.ID):
	case f.options.Listed != nil && f.member.isOthers(live):
		live.Close()
		return successor{isShared: true}, nil
	default:
		return successor{File: live, isLive: true}, nil
	}
	live.Close()
	return successor{File: next}, nil
}

// goOnInReplacement adopts a live file that has overwritten the current one and starts with all of it, as from rsync.
func (f *Follower) goOnInReplacement(live *content.File) bool {
	if f.evidenceIn(live) != content.Strong {
		return false
	}
	if _, renamed := f.whereabouts(); renamed {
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
	if _, found := f.whereabouts(); !found && !f.file.IsLinked() {
		past.ID = content.ID{}
	}
	f.leave(past)
	f.start(next)
}

// hasStrayed reports whether the open file has been given a name under which it is an input of its own.
func (f *Follower) hasStrayed() bool {
	if f.options.Listed == nil {
		return false
	}
	e, found := f.whereabouts()
	return found && !e.isCopy && f.options.Listed(e.path)
}

// mayRetire reports whether a follower that has found no next file need not wait for one.
// It waits while its last file is a rotated copy, since the writer will make the next when it has a line.
func (f *Follower) mayRetire() bool {
	if f.options.Listed == nil {
		return false
	}
	isSettled := time.Since(f.away) >= content.SettleTime && (f.file == nil || !f.file.IsFresh())
	justLooked := time.Since(f.listed) < time.Second/10
	if !f.options.Once && (!isSettled || !justLooked) {
		return false
	}
	ours, found := f.current(f.nearby())
	return !found || !ours.isCopy
}

func (f *Follower) retire() {
	f.leave(f.finished())
	f.cursor.Retired = true
}
