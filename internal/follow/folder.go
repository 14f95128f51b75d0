package follow

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"
)

// An entry is a regular file in the feed's folder.
type entry struct {
	path string
	info os.FileInfo
}

// list returns the files beside the live one, and beside where it was.
func (f *Follower) list() []entry {
	var entries []entry
	for _, dir := range slices.Compact([]string{filepath.Dir(f.place.Home), filepath.Dir(f.resolve())}) {
		names, _ := os.ReadDir(dir) // a folder that cannot be listed holds no file that we could find
		for _, name := range names {
			if info, err := name.Info(); err == nil && info.Mode().IsRegular() {
				entries = append(entries, entry{filepath.Join(dir, name.Name()), info})
			}
		}
	}
	return entries
}

// search hands look a listing until no file was renamed while it looked.
func (f *Follower) search(look func([]entry)) {
	const tries = 20 // a folder that never holds still gets the last look
	before := f.list()
	for range tries {
		look(before)
		after := f.list()
		if slices.EqualFunc(before, after, func(a, b entry) bool { return a.path == b.path && os.SameFile(a.info, b.info) }) {
			return
		}
		before = after
	}
}

// findOld looks for the file that the place is in, or else for its longest copy,
// and makes that the current file.
func (f *Follower) findOld() bool {
	var best *file
	f.search(func(entries []entry) {
		best.close()
		best = nil
		live, _ := os.Stat(f.path)
		for _, e := range entries {
			if e.info.Size() < f.place.Offset || live != nil && os.SameFile(e.info, live) {
				continue
			}
			found, err := openFile(e.path)
			if err != nil {
				continue
			}
			if f.mayContinueIn(found) && (best == nil || found.id == f.place.ID || best.id != f.place.ID && found.info.Size() > best.info.Size()) {
				best, found = found, best
			}
			found.close()
		}
	})
	if best == nil {
		return false
	}
	f.file.close()
	f.file, f.left = best, true
	_, _ = f.sample.at(best, &f.place) // as mayContinueIn read it; a failure shows at the next read
	return true
}

func (f *Follower) mayContinueIn(found *file) bool {
	if holds, _ := f.scratch.at(found, &f.place); !holds {
		return false
	}
	recent := f.place.Offset > 0 && found.info.ModTime().UnixNano() >= f.place.Modified
	isCopy := f.scratch.telling() || recent && f.namedLikeRotation(found.Name())
	return found.id == f.place.ID || isCopy && !slices.Contains(f.place.Past, found.id)
}

// namedLikeRotation reports whether a name is the live file's with something added.
func (f *Follower) namedLikeRotation(path string) bool {
	home, name := filepath.Base(f.place.Home), filepath.Base(path)
	stem := home[:len(home)-len(filepath.Ext(home))]
	return len(name) > len(home) && name[:len(stem)] == stem
}

// rotatedBefore returns the files that look like later rotations only because the
// file system's clock is coarse: they were there before the first byte was read.
func (f *Follower) rotatedBefore() (ids []ID) {
	for _, e := range f.list() {
		if f.namedLikeRotation(e.path) && !e.info.ModTime().Before(f.file.info.ModTime()) {
			if old, err := openFile(e.path); err == nil {
				if old.id != f.file.id {
					ids = append(ids, old.id)
				}
				old.close()
			}
		}
	}
	return ids
}

// successor returns the file to read after the current one, once that has data.
// It is the live file, unless others were rotated away before their turn.
func (f *Follower) successor() (next *file, isLive bool, err error) {
	info, err := os.Stat(f.path)
	if err == nil && os.SameFile(info, f.file.info) {
		f.left = false
		return nil, false, nil
	}
	if f.once && !f.left {
		return nil, false, nil
	}
	f.left = true
	if !f.once && (err != nil || info.Size() == 0) && time.Since(f.listed) < time.Second {
		return nil, false, nil
	}
	f.listed = time.Now()

	// The live file is opened first. If it is rotated meanwhile, the search finds it in its turn.
	live, err := f.openLive()
	if err != nil {
		return nil, false, err
	}
	f.search(func(entries []entry) {
		next.close()
		next = f.oldestUnread(entries, live)
	})
	if next != nil || live == nil || live.info.Size() == 0 || os.SameFile(live.info, f.file.info) {
		live.close()
		return next, false, nil
	}
	return live, true, nil
}

var digits = regexp.MustCompile(`[0-9]+`)

// oldestUnread returns the first file that was rotated after the current one. It
// must be named as that now is, but for the numbers: feed.txt.2 and feed.txt.1.
func (f *Follower) oldestUnread(entries []entry, live *file) (oldest *file) {
	i := slices.IndexFunc(entries, func(e entry) bool { return os.SameFile(e.info, f.file.info) })
	if i < 0 || filepath.Base(entries[i].path) == filepath.Base(f.place.Home) {
		return nil // deleted, or left behind by a symlink: its name says nothing about others
	}
	ours := entries[i]
	shape := digits.ReplaceAllString(ours.path, "0")
	for _, e := range entries {
		if e.path == ours.path || digits.ReplaceAllString(e.path, "0") != shape ||
			e.info.Size() == 0 || e.info.ModTime().Before(ours.info.ModTime()) {
			continue
		}
		found, err := openFile(e.path)
		if err != nil {
			continue
		}
		unread := !slices.Contains(f.place.Past, found.id) && found.id.Born >= f.file.id.Born &&
			!found.copies(live) && !found.copies(f.file) && (live == nil || !os.SameFile(found.info, live.info))
		if unread && (oldest == nil || older(found, oldest)) {
			oldest, found = found, oldest
		}
		found.close()
	}
	return oldest
}

// older orders rotated files by their times, and then as logrotate numbers them.
func older(a, b *file) bool {
	return cmp.Or(
		a.info.ModTime().Compare(b.info.ModTime()),
		cmp.Compare(a.id.Born, b.id.Born),
		cmp.Compare(len(b.Name()), len(a.Name())),
		cmp.Compare(b.Name(), a.Name()),
	) < 0
}
