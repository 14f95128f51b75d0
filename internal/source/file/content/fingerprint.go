package content

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"iter"
	"math"
	"strings"
	"time"
)

// A Prefix is the fingerprint of a text up to an offset. Prefixes are stored, so the JSON names must stay.
type Prefix struct {
	Offset int64  `json:"offset"`
	Head   uint32 `json:"head"` // CRC-32 of the first bytes
	Tail   uint32 `json:"tail"` // and of the last

	// Lines has a word for each payment in the head: the checksum of the text up to that line's end.
	// A copy that was made while the text was shorter than a head is known by it.
	Lines string `json:"lines,omitempty"`
}

const (
	sampleSize  = 1024     // of a prefix's head, and of its tail
	openingSize = 16 << 10 // see [File.Opening]
)

// A Start is the fingerprint of the first bytes of a text, by which it can be looked up. The zero value is none.
type Start struct {
	length int
	sum    uint32
}

// Start returns the start of any text that has the prefix.
func (p Prefix) Start() Start { return Start{int(min(p.Offset, sampleSize)), p.Head} }

// Starts returns each start that a text with a head has.
func Starts(head []byte) iter.Seq[Start] {
	return func(yield func(Start) bool) {
		var sum uint32
		for i := range head {
			sum = crc32.Update(sum, crc32.IEEETable, head[i:i+1])
			if !yield(Start{i + 1, sum}) {
				return
			}
		}
	}
}

// A Sample is the first and the last bytes before some offset of a text.
type Sample struct{ head, tail []byte }

// Extend moves the sample past more bytes.
func (s *Sample) Extend(more []byte) {
	s.head = append(s.head, more[:min(len(more), sampleSize-len(s.head))]...)
	s.tail = append(s.tail, more[max(0, len(more)-sampleSize):]...)
	s.tail = append(s.tail[:0], s.tail[max(0, len(s.tail)-sampleSize):]...)
}

// Prefix returns the prefix that has this sample at an offset.
func (s *Sample) Prefix(offset int64) Prefix {
	var words []string
	length := 0
	for line := range bytes.Lines(s.head) {
		length += len(line)
		if hasPayment(s.head[:length]) {
			words = append(words, wordFor(s.head[:length]))
		}
	}
	return Prefix{offset, crc32.ChecksumIEEE(s.head), crc32.ChecksumIEEE(s.tail), strings.Join(words, " ")}
}

// wordFor returns the word in [Prefix.Lines] for some lines. The last one need not have its ending.
func wordFor(lines []byte) string {
	return fmt.Sprintf("%08x", crc32.ChecksumIEEE(bytes.TrimRight(lines, "\r\n")))
}

func (s *Sample) matches(p Prefix) bool {
	return crc32.ChecksumIEEE(s.head) == p.Head && crc32.ChecksumIEEE(s.tail) == p.Tail
}

// hasPayment reports whether the start of a text is more than a header, which every file of a feed may have.
func hasPayment(start []byte) bool {
	first, rest, _ := bytes.Cut(start, []byte{'\n'})
	isJSON := bytes.HasPrefix(first, []byte("{")) && bytes.HasSuffix(bytes.TrimSpace(first), []byte("}"))
	return isJSON || bytes.Contains(rest, []byte{'\n'})
}

// sampleAt reads into s the sample at an offset, and reports whether the text is that long.
func (f *File) sampleAt(s *Sample, offset int64) (bool, error) {
	var err error
	switch {
	case offset == 0:
		*s = Sample{s.head[:0], s.tail[:0]}
	case f.IsPacked():
		err = f.seek(offset)
		s.head = append(s.head[:0], f.sample.head...)
		s.tail = append(s.tail[:0], f.sample.tail...)
	default:
		n := min(offset, sampleSize)
		s.head = append(s.head[:0], make([]byte, n)...)
		s.tail = append(s.tail[:0], make([]byte, n)...)
		_, err = f.handle.ReadAt(s.head, 0)
		if err == nil {
			_, err = f.handle.ReadAt(s.tail, offset-n)
		}
	}
	if errors.Is(err, io.EOF) {
		return false, nil
	}
	return err == nil, err
}

// Head returns the first bytes of the text: as many as a sample has, or all that can be read.
func (f *File) Head() []byte {
	if f.head == nil {
		head := make([]byte, sampleSize)
		n, _ := f.ReadAt(head, 0) // what cannot be read matches nothing, and fails when its turn comes
		f.head = head[:n]
	}
	return f.head
}

// sharesHead reports whether the text starts as a prefix does, as far as its head goes.
func (f *File) sharesHead(p Prefix) bool {
	head, n := f.Head(), min(p.Offset, sampleSize)
	return int64(len(head)) >= n && crc32.ChecksumIEEE(head[:n]) == p.Head
}

// Word returns the word by which [Prefix.Lines] would know the text, or "" if that fills a head.
func (f *File) Word() string {
	if len(f.Head()) == sampleSize {
		return ""
	}
	return wordFor(f.Head())
}

// Opening returns a prefix by which a text that has not been read is known. It is long enough to pass any header.
func (f *File) Opening() Prefix { return f.prefixUpTo(openingSize) }

// Whole returns the prefix of all the text that can be read.
func (f *File) Whole() Prefix { return f.prefixUpTo(math.MaxInt64) }

func (f *File) prefixUpTo(most int64) Prefix {
	if f.IsPacked() {
		_ = f.seek(most) // it stops where the text does
		return f.sample.Prefix(f.offset)
	}
	var s Sample
	offset := min(most, f.Info.Size())
	if ok, _ := f.sampleAt(&s, offset); !ok {
		return Prefix{}
	}
	return s.Prefix(offset)
}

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
	long, err := f.sampleAt(s, p.Offset)
	switch {
	case !long || !s.matches(p):
		return Differs, err
	case p.Offset >= openingSize || hasPayment(s.head) || bytes.Count(s.tail, []byte{'\n'}) > 1:
		return Strong, nil
	}
	return Weak, nil
}

// HasStart is Holds, for a caller that any evidence will do for.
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

// Against returns what the file is to a text, whose own file had some time when it had no more than that. Zero is none.
func (f *File) Against(text Prefix, modified int64) Relation {
	word := f.Word()
	if word != "" && int64(len(f.Head())) < text.Offset && strings.Contains(text.Lines, word) {
		return Part
	}
	if text.Offset == 0 || !f.sharesHead(text) {
		return Unrelated
	}
	conclusive := text.Offset > sampleSize && hasPayment(f.Head())
	if conclusive && f.IsPacked() && f.HasTime(modified) {
		return Same // compressing keeps the time, and a large file is spared unpacking
	}
	var s Sample
	long, _ := f.sampleAt(&s, text.Offset)
	if !long && conclusive {
		return Part
	}
	evidence, _ := f.Holds(text, &s)
	more, _ := f.ReadAt(make([]byte, 1), text.Offset)
	switch {
	case evidence != Differs && more == 0:
		return Same
	case evidence == Strong:
		return Longer
	}
	return Unrelated
}

// HasTime reports whether the file has a time in Unix nanoseconds, or its whole seconds, which is all that bzip2 keeps.
func (f *File) HasTime(modified int64) bool {
	return modified != 0 && (f.Modified() == modified || f.Modified() == modified-modified%int64(time.Second))
}
