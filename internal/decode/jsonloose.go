package decode

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
)

// This file has what the general decoder reads beyond plain JSON: bare NaN, objects inside strings,
// and the wrappers of MongoDB's Extended JSON.

// decodeLeniently is decode, but takes the bare NaN and Infinity that Python writes for null.
func (j *jsonDecoder) decodeLeniently(line []byte, v *values) bool {
	j.unquoted = j.unquoted[:0]
	return j.decodeLenientlyAt(nil, line, v)
}

func (j *jsonDecoder) decodeLenientlyAt(path, line []byte, v *values) bool {
	before := *v
	if j.decodeAt(path, line, v) {
		return true
	}
	if j.err == nil || !mentionsNaN(line) {
		return false
	}
	*v = before
	ok := j.decodeAt(path, withoutNaN(line), v)
	j.plain = false
	return ok
}

func mentionsNaN(line []byte) bool {
	return bytes.Contains(line, []byte("NaN")) || bytes.Contains(line, []byte("Infinity"))
}

var stringOrNaN = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|NaN|-?Infinity`)

// withoutNaN returns a line with null for each NaN and Infinity that is outside a string.
func withoutNaN(line []byte) []byte {
	return stringOrNaN.ReplaceAllFunc(line, func(match []byte) []byte {
		if match[0] == '"' {
			return match
		}
		return []byte("null")
	})
}

// hasFieldBelow reports whether the path of some field starts with the current path and a dot.
func (j *jsonDecoder) hasFieldBelow() bool {
	n := len(j.path)
	return slices.ContainsFunc(j.wanted, func(w Wanted) bool {
		return len(w.Name) > n && w.Name[n] == '.' && strings.EqualFold(w.Name[:n], string(j.path))
	})
}

// decodeEmbedded decodes the object that a string holds, as Docker's logs do, and reports whether it holds one.
func (j *jsonDecoder) decodeEmbedded(raw []byte, v *values) bool {
	j.plain = false
	text := bytes.TrimSpace(j.unquote(raw))
	if j.skipPrefix {
		text = text[prefixLength(text):]
	}
	if len(text) == 0 || text[0] != '{' {
		return false
	}
	if j.inner == nil {
		j.inner = &jsonDecoder{wanted: j.wanted, skipPrefix: j.skipPrefix, comma: j.comma}
	}
	j.inner.visit = j.visit
	// The values of an earlier string may point into this buffer, so it must not be used again.
	j.inner.unquoted = nil
	found := *v
	if !j.inner.decodeLenientlyAt(j.path, text, &found) {
		return false
	}
	*v = found
	return true
}

// cutWrapper returns a path without its last step, if that only names the type of a value, as in amount.$numberInt.
// Mongo chooses the type for each value, so one field may have several.
func cutWrapper(path []byte) (outer []byte, isWrapped bool) {
	dot := bytes.LastIndexByte(path, '.')
	switch string(path[dot+1:]) {
	case "$numberInt", "$numberLong", "$numberDouble", "$numberDecimal", "$date", "$oid", "$uuid":
		return path[:max(dot, 0)], dot > 0
	}
	return nil, false
}

// Unwrapped returns a path without the steps at its end that only name a type.
func Unwrapped(path []byte) []byte {
	for {
		outer, isWrapped := cutWrapper(path)
		if !isWrapped {
			return path
		}
		path = outer
	}
}

// wrapsFraction reports whether the string at a path is a number that may have a fraction.
func wrapsFraction(path []byte) bool {
	return bytes.HasSuffix(path, []byte(".$numberDouble")) || bytes.HasSuffix(path, []byte(".$numberDecimal"))
}
