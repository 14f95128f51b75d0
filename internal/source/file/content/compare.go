package content

import (
	"bytes"
	"hash/crc32"
	"strings"
)

// This file compares a file with the fingerprint of a text.

// Evidence is how well a file is shown to be some text.
type Evidence uint8

// The kinds of evidence, from the least to the most.
const (
	Differs Evidence = iota
	Weak             // it has all of a prefix, but that may be a mere header, or nothing
	Strong
)

// Holds reports whether the text starts with a prefix. If so it leaves the prefix's sample in s.
func (f *File) Holds(p Prefix, s *Sample) (Evidence, error) {
	if f.IsPacked() && !f.sharesHead(p) { // getting to the tail takes long
		return Differs, nil
	}
	longEnough, err := f.sampleAt(s, p.Offset)
	switch {
	case !longEnough || !s.matches(p):
		return Differs, err
	case p.Offset >= openingSize || hasPayment(s.head) || bytes.Count(s.tail, []byte{'\n'}) > 1:
		return Strong, nil
	}
	return Weak, nil
}

// HasStart reports whether the text starts with a prefix, however weak that evidence is.
func (f *File) HasStart(p Prefix) bool {
	evidence, _ := f.Holds(p, new(Sample)) // what cannot be read holds nothing
	return evidence != Differs
}

// IsStartOf reports whether all of the text is the start of another file's, which may be nil.
func (f *File) IsStartOf(other *File) bool {
	return other != nil && bytes.HasPrefix(other.Head(), f.Head()) && other.HasStart(f.Whole())
}

// A Relation is what a file is to a text that was read.
type Relation uint8

// The relations.
const (
	Unrelated Relation = iota
	Part               // it has a payment, is shorter than the text, and starts the same for up to a KiB
	Same
	Longer // it has the text, and more
)

// RelationTo returns what the file is to a text. If modified is not zero, it is the time that the text's own file had
// when it held just that text.
func (f *File) RelationTo(text Prefix, modified int64) Relation {
	sum := f.LinesSum()
	isShorter := int64(len(f.Head())) < text.Offset
	if sum != "" && isShorter && strings.Contains(text.Lines, sum) {
		return Part
	}
	if text.Offset == 0 || !f.sharesHead(text) {
		return Unrelated
	}
	conclusive := text.Offset > sampleSize && hasPayment(f.Head())
	if conclusive && f.IsPacked() && f.HasModTime(modified) {
		return Same // compressing keeps the time, and a large file is spared unpacking
	}
	var s Sample
	longEnough, _ := f.sampleAt(&s, text.Offset)
	if !longEnough && conclusive {
		return Part
	}
	evidence, _ := f.Holds(text, &s)
	hasMore := f.HasMoreThan(text.Offset)
	switch {
	case evidence != Differs && !hasMore:
		return Same
	case evidence == Strong:
		return Longer
	}
	return Unrelated
}

// sharesHead reports whether the text starts as a prefix does, as far as its head goes.
func (f *File) sharesHead(p Prefix) bool {
	head, n := f.Head(), min(p.Offset, sampleSize)
	return int64(len(head)) >= n && crc32.ChecksumIEEE(head[:n]) == p.Head
}
