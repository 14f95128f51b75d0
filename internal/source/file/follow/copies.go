package follow

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"

	"paygraph/internal/source/file/content"
	"paygraph/internal/source/file/rotated"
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

// is reports whether the candidate is the very same file as another, which may be nil.
func (c *candidate) is(other *content.File) bool { return other != nil && c.ID == other.ID }

// choose returns, of the listed files that pass a test, the first in an order. It leaves only that one open.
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

// findText looks in a list for the cursor's text. The live file, which may be nil, is left out.
func (f *Follower) findText(list func() []entry, live *content.File) *content.File {
	holds := func(c *candidate) bool {
		if c.is(live) {
			return false
		}
		same := c.ID == f.cursor.ID
		// The same start is not enough for just any file: the feed may have been cut from it, or be teed into it.
		if !same && !c.entry.isCopy && !f.isRelated(c.Name()) {
			return false
		}
		c.evidence = f.evidenceIn(c.File)
		switch {
		case c.evidence == content.Differs:
			return false
		case same:
			return true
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

// findMoved looks for the cursor's text wherever a file may have gone.
// Replaced says that the live file has another text.
func (f *Follower) findMoved(live *content.File, replaced bool) *content.File {
	if found := f.findText(f.nearby, live); found != nil {
		return found
	}
	// A folder's catalog finds what was renamed in it, and so spares each deleted file a look at all the others.
	list := f.elsewhere
	if f.options.Listed != nil && !replaced && f.cursor.isAtEnd() {
		list = f.inSubfolders
	}
	found := f.findText(list, live)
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
		if c.is(f.file) || c.is(live) || c.Modified() < f.cursor.Modified {
			return false
		}
		if _, err := c.ReadAt(make([]byte, 1), 0); err != nil {
			f.noticeUnreadable(c.entry, err)
			return false
		}
		if f.file != nil && f.hasOpenText(c.File) {
			return false
		}
		return f.isUnread(c.File, live)
	}
	return f.choose(f.copies, isLater, byAge).File
}

// hasOpenText reports whether another file has the text of the open one, which was read to its end.
func (f *Follower) hasOpenText(other *content.File) bool {
	return other.RelationTo(f.cursor.Prefix, f.file.Modified()) != content.Unrelated
}

// copies lists the rotated copies. If the current file is nearby, its name shows what the others are called, however
// unusual that is.
func (f *Follower) copies() []entry {
	entries := f.nearby()
	ours, found := f.openEntry(entries)
	for i, e := range entries {
		alike := found && filepath.Dir(e.path) == filepath.Dir(ours.path) &&
			rotated.Alike(e.name(), ours.name(), filepath.Base(f.cursor.Home))
		entries[i].isCopy = e.isCopy || alike
	}
	return slices.DeleteFunc(entries, func(e entry) bool { return !e.isCopy })
}

// openEntry returns the entry of the open file, or of what it was compressed to, if that is among some entries.
func (f *Follower) openEntry(entries []entry) (entry, bool) {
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
			return f.hasOpenText(other)
		})
	}
	if i < 0 {
		return entry{}, false
	}
	return entries[i], true
}

// findOpenEntry looks for the entry of the open file wherever that may have gone.
func (f *Follower) findOpenEntry() (entry, bool) {
	e, found := f.openEntry(f.nearby())
	if found || !f.file.IsLinked() {
		return e, found
	}
	return f.openEntry(f.elsewhere())
}

// traceMove learns the folder that the open file was moved to, if that is not a known one.
func (f *Follower) traceMove() {
	if path, ok := f.file.Where(); ok {
		f.learnFolder(path)
		return
	}
	if _, found := f.openEntry(f.nearby()); !found {
		moved := f.findMoved(nil, true) // which learns the folder
		moved.Close()
	}
}

// skipOldCopies adds to the cursor's past the newest copies that were there before the first byte was read. Their times
// alone would not keep them out: the file system's clock is coarse, and a compressor may give them new ones.
func (f *Follower) skipOldCopies(live *content.File) {
	entries := slices.DeleteFunc(f.nearby(), func(e entry) bool {
		isQueued := slices.ContainsFunc(f.cursor.Queue, func(q Queued) bool { return q.Path == e.path })
		return !e.isCopy || isQueued || f.isListed(e.path)
	})
	slices.SortFunc(entries, func(a, b entry) int { return cmp.Compare(b.modified(), a.modified()) })
	for i, e := range entries {
		if i >= minPast/2 && e.modified() < f.cursor.Modified {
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
