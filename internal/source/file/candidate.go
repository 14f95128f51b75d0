package file

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"

	"paygraph/internal/source"
	"paygraph/internal/source/file/content"
	"paygraph/internal/source/file/rotated"
)

// A candidate is a path that may have lines which no input has.
type candidate struct {
	path string
	info os.FileInfo // nil if nothing is there

	file   *content.File // closed between uses; nil if it cannot be opened
	stamp  rotated.Stamp // if it is named like a copy of another candidate
	copies []*candidate  // those that are named like copies of it
	input  source.Input  // nil unless it has become one
}

func (f *candidate) isPacked() bool { return f.file != nil && f.file.IsPacked() }

func (f *candidate) size() int64 {
	if f.file == nil {
		return 0
	}
	return f.file.Info.Size()
}

// reopen opens the file again, and reports whether it could. [candidate.close] closes it.
func (f *candidate) reopen() bool { return f.file != nil && f.file.Reopen() }
func (f *candidate) close()       { f.file.Close() }

// groupByName gives each candidate those that are named like its copies, and returns the ones that are no copy.
func groupByName(files []*candidate) (lives []*candidate) {
	byStem := map[string][]*candidate{}
	for _, f := range files {
		if !f.isPacked() {
			stem := rotated.PathStem(f.path)
			byStem[stem] = append(byStem[stem], f)
		}
	}
	// A copy's name is longer than its file's. So in this order a file has its own copies first,
	// and then it is no copy.
	isCopy := map[*candidate]bool{}
	longestFirst := func(a, b *candidate) int { return cmp.Compare(len(b.path), len(a.path)) }
	for _, f := range slices.SortedStableFunc(slices.Values(files), longestFirst) {
		if len(f.copies) > 0 {
			continue
		}
		if live := f.findLive(byStem); live != nil {
			live.copies = append(live.copies, f)
			isCopy[f] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(files), func(f *candidate) bool { return isCopy[f] })
}

// findLive returns the candidate with the longest name of which f is named like a copy, and notes its stamp.
func (f *candidate) findLive(byStem map[string][]*candidate) (best *candidate) {
	for _, stem := range rotated.Stems(f.path) {
		for _, live := range byStem[stem] {
			if len(live.path) >= len(f.path) || best != nil && len(live.path) <= len(best.path) {
				continue
			}
			if stamp, ok := rotated.StampOf(filepath.Base(f.path), filepath.Base(live.path)); ok {
				best = live
				f.stamp = stamp
			}
		}
	}
	return best
}

// sharesText reports whether one of two files is the start of the other, and has more than a header.
func (f *candidate) sharesText(other *candidate) bool {
	if !other.reopen() {
		return false
	}
	defer other.close()
	short, long := f.file, other.file
	if !short.IsStartOf(long) {
		short, long = long, short
	}
	if !short.IsStartOf(long) {
		return false
	}
	evidence, _ := long.Holds(short.Opening(), new(content.Sample))
	return evidence == content.Strong
}

// oldestFirst sorts copies. The names come first, since copying a folder changes the times.
// Of a copy and its compressed twin, the plain one counts as the newer.
func oldestFirst(copies []*candidate) []*candidate {
	slices.SortStableFunc(copies, func(a, b *candidate) int {
		order := rotated.Compare(a.stamp, b.stamp)
		if order != 0 || a.info == nil || b.info == nil {
			return order
		}
		if rotated.Unpacked(a.path) == rotated.Unpacked(b.path) {
			return cmp.Compare(len(b.path), len(a.path))
		}
		return a.info.ModTime().Compare(b.info.ModTime())
	})
	return copies
}
