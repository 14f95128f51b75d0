package follow

import (
	"slices"
	"time"

	"paygraph/internal/source/file/content"
	"paygraph/internal/text"
)

// This file finds the lines that a rotation has put out of reach, so that no loss is silent.

// reportLoss reports that lines may be lost.
func (f *Follower) reportLoss(what string) {
	f.report("warning: " + what)
	f.pending.Losses++
}

// noticeMissingNumber reports that the copy after the current file is gone, if their numbers show it.
func (f *Follower) noticeMissingNumber() {
	// logrotate renames one copy after the other, so a number is missing for an instant. That must last.
	for range 10 {
		if !f.numberIsMissing(f.nearby()) {
			return
		}
		time.Sleep(20 * time.Millisecond)
	}
	f.reportLoss("the copy of " + f.name() + " that was rotated after " + f.file.Name() + " is not in its folder; " +
		"its lines are lost")
	f.pending.Gap = true
}

// numberIsMissing reports whether the current file is a copy such as feed.3, and there is no feed.2.
// Numbers may start anywhere, though seldom at 2.
func (f *Follower) numberIsMissing(entries []entry) bool {
	ours, found := f.current(entries)
	if !found || !ours.isCopy || ours.stamp.Number < 2 {
		return false
	}
	nearest := -1
	for _, e := range entries {
		switch n := e.stamp.Number; {
		case !e.isCopy:
		case n >= 0 && (n > ours.stamp.Number) == (e.modified() > ours.modified()) && e.modified() != ours.modified():
			return false // this writer counts upwards
		case n < ours.stamp.Number:
			nearest = max(nearest, n)
		}
	}
	return nearest < ours.stamp.Number-1 && (nearest >= 0 || ours.stamp.Number == 2)
}

// lateWritesFor is how long after a rotation the old file is watched for a writer that still has it open.
const lateWritesFor = time.Minute

func (f *Follower) watchForLateWrites() { f.rotatedAt = time.Now() }

// noticeLateWrites reports what was added to the last file after the follower had left it.
// In a folder that is not lost: the file has more than was read of it, and so becomes an input.
func (f *Follower) noticeLateWrites() {
	n := len(f.cursor.Past)
	if n == 0 || f.cursor.Past[n-1].Unread {
		return
	}
	last := f.cursor.Past[n-1]
	for _, e := range f.nearby() {
		isListed := f.options.Listed != nil && f.options.Listed(e.path)
		if !e.isCopy || isListed || e.info.Size() <= last.Offset || e.modified() < last.Modified {
			continue
		}
		old, err := content.Open(e.path, f.options.Packing)
		if err == nil && old.ID == last.ID && old.RelationTo(last.Prefix, last.Modified) == content.Longer {
			f.reportLoss(text.Count(e.info.Size()-last.Offset, "byte") + " were added to " + e.name() +
				" after " + f.name() + " got data; those lines are not read")
			last.Unread = true
			f.cursor.Past = append(slices.Clone(f.cursor.Past[:n-1]), last)
		}
		old.Close()
	}
}
