package follow

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"paygraph/internal/source/file/content"
	"paygraph/internal/source/file/rotated"
	"paygraph/internal/text"
)

// This file finds, among the files that the names lead to, the one with the cursor's text and the one after it.

// evidenceIn reports whether a file, which may be nil, has all that is known of the cursor's text.
func (f *Follower) evidenceIn(other *content.File) content.Evidence {
	if other == nil {
		return content.Differs
	}
	evidence, _ := other.Holds(f.cursor.known(), &f.scratch) // what cannot be read holds nothing
	return evidence
}

// A candidate is a file that a search may choose.
type candidate struct {
	*content.File
	entry    entry
	evidence content.Evidence
}

// choose returns the first of the listed files that pass a test, in some order.
func (f *Follower) choose(list func() []entry, passes func(*candidate) bool, order func(a, b candidate) int) candidate {
	var best candidate
	search(list, func(entries []entry) {
		best.Close()
		best = candidate{}
		for _, e := range entries {
			if !e.isNoOlderThan(f.cursor.Modified) {
				continue
			}
			file, err := content.Open(e.path, f.options.Packing)
			if err != nil {
				f.noticeUnreadable(e, err)
				continue
			}
			c := candidate{File: file, entry: e}
			if passes(&c) && (best.File == nil || order(c, best) < 0) {
				best, c = c, best
			}
			c.Close()
		}
	})
	return best
}

// byAge orders rotated files, the older first: by their times, and then as logrotate numbers them.
func byAge(a, b candidate) int {
	nameA, nameB := rotated.Unpacked(a.Name()), rotated.Unpacked(b.Name())
	return cmp.Or(
		cmp.Compare(a.Modified(), b.Modified()),
		rotated.Compare(a.entry.stamp, b.entry.stamp),
		cmp.Compare(len(nameB), len(nameA)),
		cmp.Compare(nameB, nameA),
	)
}

// findCurrent looks in a list for the cursor's text. The live file, which may be nil, is left out.
func (f *Follower) findCurrent(list func() []entry, live *content.File) *content.File {
	holds := func(c *candidate) bool {
		same := c.ID == f.cursor.ID
		// The same start is not enough for just any file: the feed may have been cut from it, or be teed into it.
		if live != nil && c.ID == live.ID || !same && !c.entry.isCopy && !f.related(c.Name()) {
			return false
		}
		c.evidence = f.evidenceIn(c.File)
		switch {
		case c.evidence == content.Differs || same:
			return c.evidence != content.Differs
		case c.evidence == content.Strong:
			return !f.cursor.hasFinished(c.File)
		}
		return c.entry.isCopy && c.Modified() >= f.cursor.Modified && f.isUnread(c.File, live)
	}
	// Of files that surely have the text, the very file is best, and else the newest has most after the cursor.
	// If any copy would fit, as when nothing had been read, the oldest is the one.
	order := func(a, b candidate) int {
		switch {
		case a.evidence == content.Weak:
			return byAge(a, b)
		case a.ID == f.cursor.ID:
			return -1
		case b.ID == f.cursor.ID:
			return 1
		}
		return cmp.Or(cmp.Compare(b.Modified(), a.Modified()), cmp.Compare(b.Info.Size(), a.Info.Size()))
	}
	return f.choose(list, holds, order).File
}

// findMoved is findCurrent in all the places that a file may have gone to.
// Replaced says that the live file has another text.
func (f *Follower) findMoved(live *content.File, replaced bool) *content.File {
	if found := f.findCurrent(f.nearby, live); found != nil {
		return found
	}
	// A folder's catalog finds what was renamed in it, and so spares each deleted file a look at all the others.
	places := f.further
	if f.options.Listed != nil && !replaced && f.cursor.isAtEnd() {
		places = f.inSubfolders
	}
	found := f.findCurrent(places, live)
	if found != nil {
		f.learnFolder(found.Path)
	}
	return found
}

// isUnread reports whether a copy has a text that no input knows.
func (f *Follower) isUnread(copied, live *content.File) bool {
	return len(copied.Head()) > 0 && !copied.IsStartOf(live) &&
		!f.cursor.hasFinished(copied) && !f.member.isClaimedByOther(copied)
}

// oldestUnread returns the first file that was rotated after the cursor's text.
func (f *Follower) oldestUnread(live *content.File) *content.File {
	isLater := func(c *candidate) bool {
		if f.file != nil && c.ID == f.file.ID || live != nil && c.ID == live.ID || c.Modified() < f.cursor.Modified {
			return false
		}
		if _, err := c.ReadAt(make([]byte, 1), 0); err != nil {
			f.noticeUnreadable(c.entry, err)
			return false
		}
		if f.file != nil && f.isCurrent(c.File) {
			return false
		}
		return f.isUnread(c.File, live)
	}
	return f.choose(f.copies, isLater, byAge).File
}

// isCurrent reports whether another file has the text of the open one, which was read to its end.
func (f *Follower) isCurrent(other *content.File) bool {
	return other.RelationTo(f.cursor.Prefix, f.file.Modified()) != content.Unrelated
}

// copies lists the rotated copies. If the current file is nearby, its name shows what the others are called, however
// unusual that is.
func (f *Follower) copies() []entry {
	entries := f.nearby()
	ours, found := f.current(entries)
	for i, e := range entries {
		alike := found && filepath.Dir(e.path) == filepath.Dir(ours.path) &&
			rotated.Alike(e.name(), ours.name(), filepath.Base(f.cursor.Home))
		entries[i].isCopy = e.isCopy || alike
	}
	return slices.DeleteFunc(entries, func(e entry) bool { return !e.isCopy })
}

// current returns the entry of the open file, or of what it was compressed to, if that is among some entries.
func (f *Follower) current(entries []entry) (entry, bool) {
	if f.file == nil {
		return entry{}, false
	}
	i := slices.IndexFunc(entries, func(e entry) bool { return os.SameFile(e.info, f.file.Info) })
	if i < 0 {
		i = slices.IndexFunc(entries, func(e entry) bool {
			if rotated.Unpacked(e.path) == e.path || !e.isNoOlderThan(f.cursor.Modified) {
				return false
			}
			other, err := content.Open(e.path, f.options.Packing)
			if err != nil {
				return false
			}
			defer other.Close()
			return f.isCurrent(other)
		})
	}
	if i < 0 {
		return entry{}, false
	}
	return entries[i], true
}

// locate is current in all the places that a file may have gone to.
func (f *Follower) locate() (entry, bool) {
	e, found := f.current(f.nearby())
	if found || !f.file.IsLinked() {
		return e, found
	}
	return f.current(f.further())
}

// traceMove learns the folder that the open file was moved to, if that is not a known one.
func (f *Follower) traceMove() {
	if path, ok := f.file.Where(); ok {
		f.learnFolder(path)
	} else if _, found := f.current(f.nearby()); !found {
		f.findMoved(nil, true).Close()
	}
}

// skipOldCopies finishes the newest copies that were there before the first byte was read. Their times alone would not
// keep them out: the file system's clock is coarse, and a compressor may give them new ones.
func (f *Follower) skipOldCopies(live *content.File) {
	entries := slices.DeleteFunc(f.nearby(), func(e entry) bool {
		isQueued := slices.ContainsFunc(f.cursor.Queue, func(q Queued) bool { return q.Path == e.path })
		return !e.isCopy || isQueued || f.options.Listed != nil && f.options.Listed(e.path)
	})
	slices.SortFunc(entries, func(a, b entry) int { return cmp.Compare(b.modified(), a.modified()) })
	for i, e := range entries {
		if i >= remembered/2 && e.modified() < f.cursor.Modified {
			return
		}
		old, err := content.Open(e.path, f.options.Packing)
		past := Finished{Modified: e.modified(), Unread: true, Skipped: true}
		if err == nil && !old.IsStartOf(live) {
			past.ID = old.ID
			past.Prefix = old.Opening()
		}
		f.cursor.Past = append(slices.Clip(f.cursor.Past), past)
		old.Close()
	}
}

// noticeUnreadable reports, once, a copy that may have lines after the cursor and cannot be read.
func (f *Follower) noticeUnreadable(e entry, err error) {
	isKnown := func(modified int64) bool { return modified >= e.modified() && e.isNoOlderThan(modified) }
	switch {
	case !e.isCopy, errors.Is(err, fs.ErrNotExist):
	case isKnown(f.cursor.Modified), f.file != nil && isKnown(f.file.Modified()):
	case slices.ContainsFunc(f.cursor.Past, func(past Finished) bool { return isKnown(past.Modified) }):
	case f.options.Listed != nil && f.options.Listed(e.path): // it becomes an input, which says so
	default:
		f.reportLoss(text.Cannot("read", e.name(), err).Error() + "; its lines are lost")
		f.pending.Gap = true
		f.cursor.finish(Finished{Modified: e.modified(), Unread: true, Skipped: true})
	}
}

// isNoOlderThan allows for a compressor that keeps only the whole seconds of a time.
func (e *entry) isNoOlderThan(modified int64) bool {
	return e.modified() >= modified || content.KeepsTime(e.modified(), modified)
}
