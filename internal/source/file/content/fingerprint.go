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
)

// A Prefix is the fingerprint of a text up to an offset. Prefixes are stored, so the JSON names must stay.
type Prefix struct {
	Offset int64  `json:"offset"`
	Head   uint32 `json:"head"` // CRC-32 of the first bytes
	Tail   uint32 `json:"tail"` // and of the last

	// Lines has a checksum for each payment in the head, of the text up to that line's end. Spaces separate them.
	// A copy that was made while the text was shorter than a head is known by one of them.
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
	var sums []string
	length := 0
	for line := range bytes.Lines(s.head) {
		length += len(line)
		if hasPayment(s.head[:length]) {
			sums = append(sums, linesSum(s.head[:length]))
		}
	}
	return Prefix{
		Offset: offset,
		Head:   crc32.ChecksumIEEE(s.head),
		Tail:   crc32.ChecksumIEEE(s.tail),
		Lines:  strings.Join(sums, " "),
	}
}

// linesSum returns the checksum in [Prefix.Lines] for some lines. The last one need not have its ending.
func linesSum(lines []byte) string {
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

// LinesSum returns the checksum by which [Prefix.Lines] would know the whole text, or "" if that fills a head.
func (f *File) LinesSum() string {
	if len(f.Head()) == sampleSize {
		return ""
	}
	return linesSum(f.Head())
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
