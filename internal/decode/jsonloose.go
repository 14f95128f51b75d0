package decode

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
)

// This file has what the general decoder reads beyond plain JSON: bare NaN, and objects inside strings.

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
