package output

import (
	"os"
	"path/filepath"
	"slices"
	"time"

	"paygraph/internal/source/file/rotated"
)

// A rotatedCopy is a file beside an output that is named like a rotated copy of it.
type rotatedCopy struct {
	path   string
	info   os.FileInfo
	packed *rotatedCopy // what it is being compressed to, if anything
}

// listCopies returns the copies that were changed after a time, newest first.
// It returns none for the zero time, which is that of a mark from a state of version 1.
func listCopies(path string, after time.Time) []rotatedCopy {
	if after.IsZero() {
		return nil
	}
	var all []rotatedCopy
	for _, sibling := range siblings(path) {
		if isSetAside(sibling) {
			continue
		}
		info, err := os.Stat(sibling)
		if err == nil && info.Mode().IsRegular() {
			all = append(all, rotatedCopy{path: sibling, info: info})
		}
	}
	var copies []rotatedCopy
	for _, c := range all { // by name, so a plain copy comes before its packed one
		plain := slices.IndexFunc(copies, func(p rotatedCopy) bool { return p.path == rotated.Unpacked(c.path) })
		if plain >= 0 {
			copies[plain].packed = &c
		} else {
			copies = append(copies, c)
		}
	}
	copies = slices.DeleteFunc(copies, func(c rotatedCopy) bool { return !c.info.ModTime().After(after) })
	slices.SortStableFunc(copies, func(a, b rotatedCopy) int { return b.info.ModTime().Compare(a.info.ModTime()) })
	return copies
}

// siblings returns the files beside an output that have its name with a number or a date, in the order of their names.
func siblings(path string) (paths []string) {
	path = Resolve(path)
	folder, err := os.Open(filepath.Dir(path))
	if err != nil {
		return nil // a folder that cannot be listed holds no copy that we could find
	}
	defer folder.Close()
	names, _ := folder.Readdirnames(0)
	for _, name := range names {
		if _, ok := rotated.StampOf(name, filepath.Base(path)); ok {
			paths = append(paths, filepath.Join(filepath.Dir(path), name))
		}
	}
	slices.Sort(paths)
	return paths
}

func (c rotatedCopy) isSame(other rotatedCopy) bool {
	return c.path == other.path && os.SameFile(c.info, other.info) && (c.packed == nil) == (other.packed == nil)
}

// isBeingPacked reports whether a compressor is still at work on the copy.
func (c rotatedCopy) isBeingPacked() bool {
	const longestSilence = 5 * time.Second
	return c.packed != nil && time.Since(c.packed.info.ModTime()).Abs() < longestSilence
}
