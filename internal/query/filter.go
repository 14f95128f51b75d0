package query

import (
	"bytes"

	"paygraph/internal/text/names"
)

// A Filter matches the names that contain it, in any spelling and letter case. The empty one matches all.
type Filter string

// Matches reports whether any of the texts contains the filter.
func (f Filter) Matches(texts ...string) bool {
	match := f.Matcher()
	for _, s := range texts {
		if match == nil || match([]byte(s)) {
			return true
		}
	}
	return false
}

// IsAllOf reports whether the filter is the whole of a name.
func (f Filter) IsAllOf(name string) bool {
	return names.AnyCase.Fold(name) == names.AnyCase.Fold(string(f))
}

// Matcher returns a test that is quick enough for millions of names, or nil for the empty filter.
func (f Filter) Matcher() func([]byte) bool {
	if f == "" {
		return nil
	}
	want := []byte(names.AnyCase.Fold(string(f)))
	folder := names.Folder{Folding: names.AnyCase}
	return func(name []byte) bool { return bytes.Contains(folder.Fold(name), want) }
}
