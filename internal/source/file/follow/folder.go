package follow

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"paygraph/internal/source/file/content"
	"paygraph/internal/source/file/rotated"
)

// An entry is a regular file that may be one of the feed's.
type entry struct {
	path string
	info os.FileInfo

	// isCopy says that its name and its folder are those of a rotated copy,
	// so it may have a text that was never seen.
	isCopy bool
	stamp  rotated.Stamp
}

func (e *entry) name() string    { return filepath.Base(e.path) }
func (e *entry) modified() int64 { return e.info.ModTime().UnixNano() }

// isNoOlderThan allows for a compressor that keeps only the whole seconds of a time.
func (e *entry) isNoOlderThan(modified int64) bool {
	return e.modified() >= modified || content.KeepsTime(e.modified(), modified)
}

// folders returns the ones that copies are known to go to.
func (f *Follower) folders() []string {
	dirs := []string{filepath.Dir(f.cursor.Home), filepath.Dir(f.resolve()), f.cursor.OldDir}
	slices.Sort(dirs)
	return slices.DeleteFunc(slices.Compact(dirs), func(dir string) bool { return dir == "" })
}

func (f *Follower) list(dir string) listing { return f.member.group.folders.list(dir) }

// resolve returns the path with its symlinks resolved.
func (f *Follower) resolve() string {
	if home, err := filepath.EvalSymlinks(f.path); err == nil {
		return home
	}
	return filepath.Clean(f.path)
}

// liveNames returns the live file's name, and that of the symlink that leads to it if there is one.
func (f *Follower) liveNames() []string {
	return slices.Compact([]string{filepath.Base(f.cursor.Home), f.name()})
}

// isRelated reports whether a name starts as the feed's does, with or without the symlink that leads to it.
func (f *Follower) isRelated(name string) bool {
	return slices.ContainsFunc(f.liveNames(), func(live string) bool {
		return strings.HasPrefix(name, rotated.Stem(live))
	})
}

// entryAt returns the entry for a path, if that is a regular file. Only in a trusted folder does a name make it a copy.
func (f *Follower) entryAt(path string, trusted bool) (entry, bool) {
	info, err := os.Lstat(path)
	if err != nil || !info.Mode().IsRegular() {
		return entry{}, false
	}
	e := entry{path: path, info: info, stamp: rotated.Stamp{Number: -1}}
	for _, live := range f.liveNames() {
		stamp, ok := rotated.StampOf(e.name(), live)
		if ok && trusted && e.name() != filepath.Base(f.cursor.Home) {
			e.isCopy = true
			e.stamp = stamp
		}
	}
	return e, true
}

// nearby lists the files with related names in the folders that copies go to, and those that the options name.
func (f *Follower) nearby() []entry {
	found := map[string]entry{}
	for _, dir := range f.folders() {
		for _, live := range f.liveNames() {
			for _, name := range f.list(dir).startingWith(rotated.Stem(live)) {
				if len(name) == len(live) && name != live {
					continue // as are all the others in a folder of daily files
				}
				if e, ok := f.entryAt(filepath.Join(dir, name), true); ok {
					found[e.path] = e
				}
			}
		}
	}
	named, _ := filepath.Glob(f.options.Rotated) // the pattern is valid
	for _, path := range named {
		if !f.options.AllOurs && !f.isRelated(filepath.Base(path)) {
			continue
		}
		if e, ok := f.entryAt(path, true); ok {
			e.isCopy = e.isCopy || f.options.AllOurs && path != f.cursor.Home
			found[path] = e
		}
	}
	var entries []entry
	for _, path := range slices.Sorted(maps.Keys(found)) {
		if !hasPlainTwin(path) {
			entries = append(entries, found[path])
		}
	}
	return entries
}

// hasPlainTwin reports whether a path is like x.gz, and x is there too. While a file is being compressed,
// only the plain one is whole.
func hasPlainTwin(path string) bool {
	plain := rotated.Unpacked(path)
	if plain == path {
		return false
	}
	_, err := os.Lstat(plain)
	return err == nil
}

// elsewhere lists where else a file may have been moved: to any name in its folder, or to a folder in that.
func (f *Follower) elsewhere() (entries []entry) {
	for _, dir := range f.folders() {
		for _, name := range f.list(dir).names {
			if e, ok := f.entryAt(filepath.Join(dir, name), false); ok {
				entries = append(entries, e)
			}
		}
	}
	return append(entries, f.inSubfolders()...)
}

// inSubfolders lists the files with related names one folder down, where logrotate's olddir often is.
func (f *Follower) inSubfolders() (entries []entry) {
	for _, dir := range f.folders() {
		for _, sub := range f.list(dir).subfolders {
			for _, live := range f.liveNames() {
				for _, name := range f.list(filepath.Join(dir, sub)).startingWith(rotated.Stem(live)) {
					if e, ok := f.entryAt(filepath.Join(dir, sub, name), false); ok {
						entries = append(entries, e)
					}
				}
			}
		}
	}
	return entries
}

// search calls look with a listing, and again with a new one for as long as files are renamed meanwhile.
func search(list func() []entry, look func([]entry)) {
	const tries = 20 // a folder that never holds still gets the last look
	isSame := func(a, b entry) bool { return a.path == b.path && os.SameFile(a.info, b.info) }
	before := list()
	for range tries {
		look(before)
		after := list()
		if slices.EqualFunc(before, after, isSame) {
			return
		}
		before = after
	}
}

// learnFolder remembers where one of the feed's files has turned up, since the next will go there too.
func (f *Follower) learnFolder(path string) {
	name, dir := filepath.Base(path), filepath.Dir(path)
	isKnown := slices.ContainsFunc(f.folders(), func(known string) bool { return sameFile(known, dir) })
	if f.isRelated(name) && name != filepath.Base(f.cursor.Home) && !isKnown {
		f.cursor.OldDir = dir
	}
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}
