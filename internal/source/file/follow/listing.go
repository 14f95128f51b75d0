package follow

import (
	"io/fs"
	"os"
	"slices"
	"strings"
	"sync"
	"time"
)

// folders are the latest listings of some folders. Thousands of followers may share one.
type folders struct {
	mu       sync.Mutex // guards listings
	listings map[string]listing
}

// A listing is what a folder holds, in the order of the names. It never changes.
type listing struct {
	names, subfolders []string
	info              os.FileInfo // of the folder; nil if a later change might leave that as it is
}

// list returns what a folder holds now. One that cannot be listed holds no file that we could find.
func (all *folders) list(dir string) listing {
	all.mu.Lock()
	defer all.mu.Unlock()
	info, err := os.Stat(dir)
	if err != nil {
		return listing{}
	}
	last := all.listings[dir]
	if last.info != nil && os.SameFile(last.info, info) && last.info.ModTime().Equal(info.ModTime()) {
		return last
	}
	var l listing
	if time.Since(info.ModTime()).Abs() > clockTick(info) {
		l.info = info
	}
	entries, _ := os.ReadDir(dir)
	for _, e := range entries {
		l.names = append(l.names, e.Name())
		if e.IsDir() {
			l.subfolders = append(l.subfolders, e.Name())
		}
	}
	if all.listings == nil {
		all.listings = map[string]listing{}
	}
	all.listings[dir] = l
	return l
}

// clockTick returns more than the step of the clock that gave a file its time.
func clockTick(info fs.FileInfo) time.Duration {
	if info.ModTime().Nanosecond() == 0 {
		return 2 * time.Second
	}
	return 20 * time.Millisecond
}

// startingWith returns the names that have a prefix.
func (l listing) startingWith(prefix string) []string {
	from, _ := slices.BinarySearch(l.names, prefix)
	n, _ := slices.BinarySearchFunc(l.names[from:], prefix, func(name, prefix string) int {
		if strings.HasPrefix(name, prefix) {
			return -1
		}
		return 1
	})
	return l.names[from : from+n]
}
