package file

import (
	"path/filepath"

	"paygraph/internal/source"
	"paygraph/internal/source/file/content"
	"paygraph/internal/source/file/follow"
	"paygraph/internal/text"
)

// shared is what the regular files of one catalog have in common.
type shared struct {
	options Options
	only    bool // there is one input for good, so all that --rotated matches is its own

	group       follow.Group
	watcher     follow.Watcher
	descriptors descriptors
}

// newInput returns the input at path, whose member the caller must set. For listed, see [follow.Options].
func (s *shared) newInput(path string, listed func(string) bool) *input {
	in := &input{path: path, shared: s, access: source.Seekable}
	if f, err := content.Open(path, s.options.packing()); err == nil {
		if f.IsPacked() {
			in.access = source.Sequential
		}
		if sheets := f.Sheets(); len(sheets) > 1 {
			in.notice = path + " has the fields in " + text.List(sheets) + "; only the first is read, " +
				"and --member chooses another"
		}
		f.Close()
	}
	cannotGrow := in.access == source.Sequential && listed == nil // a packed file that is named by itself
	in.options = follow.Options{
		Packing: s.options.packing(),
		Once:    !s.options.Follow || cannotGrow,
		Rotated: s.rotatedPattern(),
		Listed:  listed,
	}
	// A bare * would take in the copies of any other file in that folder.
	in.options.AllOurs = s.only && filepath.Base(in.options.Rotated) != "*"
	return in
}

// rotatedPattern returns [Options.Rotated] as a pattern, even if it is a folder.
func (s *shared) rotatedPattern() string {
	arg := s.options.Rotated
	if arg == "" {
		return ""
	}
	if hasWildcard(arg) && !isFolder(arg) {
		return filepath.Clean(arg)
	}
	return filepath.Join(escapeWildcards(arg), "*")
}
