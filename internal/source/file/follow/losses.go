package follow

import (
	"errors"
	"io/fs"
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
// Numbers may start anywhere, though seldom at 2. They show nothing if the writer gives newer copies higher ones.
func (f *Follower) numberIsMissing(entries []entry) bool {
	ours, found := f.openEntry(entries)
	if !found || !ours.isCopy || ours.stamp.Number < 2 {
		return false
	}
	nearest := -1 // the highest number below ours
	for _, e := range entries {
		if !e.isCopy {
			continue
		}
		n := e.stamp.Number
		isHigher := n > ours.stamp.Number
		countsUpwards := isHigher && e.modified() > ours.modified() || !isHigher && e.modified() < ours.modified()
		if n >= 0 && countsUpwards {
			return false
		}
		if n < ours.stamp.Number {
			nearest = max(nearest, n)
		}
	}
	return nearest < ours.stamp.Number-1 && (nearest >= 0 || ours.stamp.Number == 2)
}

// lateWritesFor is how long after a rotation the old file is watched for a writer that still has it open.
const lateWritesFor = time.Minute

func (f *Follower) watchForLateWrites()    { f.rotatedAt = time.Now() }
func (f *Follower) mayGetLateWrites() bool { return time.Since(f.rotatedAt) < lateWritesFor }

// noticeLateWrites reports what was added to the last file after the follower had left it.
// In a folder that is not lost: the file has more than was read of it, and so becomes an input.
func (f *Follower) noticeLateWrites() {
	n := len(f.cursor.Past)
	if n == 0 || f.cursor.Past[n-1].Unread {
		return
	}
	last := f.cursor.Past[n-1]
	for _, e := range f.nearby() {
		if !e.isCopy || f.isListed(e.path) || e.info.Size() <= last.Offset || e.modified() < last.Modified {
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

// noticeUnreadable reports, once, a copy that may have lines after the cursor and cannot be read.
func (f *Follower) noticeUnreadable(e entry, err error) {
	isKnown := func(modified int64) bool { return modified >= e.modified() && e.isNoOlderThan(modified) }
	switch {
	case !e.isCopy, errors.Is(err, fs.ErrNotExist):
	case isKnown(f.cursor.Modified), f.file != nil && isKnown(f.file.Modified()):
	case slices.ContainsFunc(f.cursor.Past, func(past Finished) bool { return isKnown(past.Modified) }):
	case f.isListed(e.path): // it becomes an input, which says so
	default:
		f.reportLoss(text.Cannot("read", e.name(), err).Error() + "; its lines are lost")
		f.pending.Gap = true
		f.cursor.finish(Finished{Modified: e.modified(), Unread: true, Skipped: true})
	}
}
