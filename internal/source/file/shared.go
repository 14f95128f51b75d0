package file

import (
	"os"
	"path/filepath"
	"strings"
	"sync"

	"paygraph/internal/source"
	"paygraph/internal/source/file/content"
	"paygraph/internal/source/file/follow"
)

// shared is what the regular files of one catalog have in common.
type shared struct {
	options Options
	only    bool // there is one input for good, so all that --rotated matches is its own

	group       follow.Group
	watcher     follow.Watcher
	descriptors descriptors
}

// newInput returns the input at path, but for its member. For listed, see [follow.Options].
func (s *shared) newInput(path string, listed func(string) bool) *input {
	in := &input{path: path, shared: s, access: source.Seekable}
	if f, err := content.Open(path, s.options.packing()); err == nil {
		if f.IsPacked() {
			in.access = source.Sequential
		}
		f.Close()
	}
	in.options = follow.Options{
		Packing: s.options.packing(),
		Once:    !s.options.Follow || in.access == source.Sequential && listed == nil,
		Rotated: s.rotatedPattern(),
		Listed:  listed,
	}
	// A bare * would take in the copies of any other file in that folder.
	in.options.AllOurs = s.only && filepath.Base(in.options.Rotated) != "*"
	return in
}

func (s *shared) rotatedPattern() string {
	arg := s.options.Rotated
	if arg == "" {
		return ""
	}
	if info, err := os.Stat(arg); err == nil && info.IsDir() || !strings.ContainsAny(arg, wildcards) {
		return filepath.Join(arg, "*")
	}
	return filepath.Clean(arg)
}

// So many readers hold their files open. Each further one opens its file for a read at a time, and so many at once.
const (
	heldOpen   = 64
	openAtOnce = 16
)

// descriptors shares out the right to have a file open. The zero value is ready.
type descriptors struct {
	once        sync.Once
	held, turns chan struct{}
}

// take waits for the right to open a file. It reports whether that may stay open, until [descriptors.give] is called.
func (d *descriptors) take() (held bool) {
	d.once.Do(func() {
		d.held = make(chan struct{}, heldOpen)
		d.turns = make(chan struct{}, openAtOnce)
	})
	select {
	case d.held <- struct{}{}:
		return true
	default:
		d.turns <- struct{}{}
		return false
	}
}

// give hands back what take returned.
func (d *descriptors) give(held bool) {
	if held {
		<-d.held
	} else {
		<-d.turns
	}
}
