package output

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"time"
)

// A Mark is a point in a [Growing] file from which a later run can go on. The zero Mark stands for no earlier run.
// Marks are stored in the state, so the JSON names must stay.
type Mark struct {
	// Flag and Table are the caller's: which output this is, such as --rejects, and whether it is CSV.
	Flag  string `json:"flag"`
	Table bool   `json:"table,omitempty"`

	// The last piece has at least Length bytes, and Tail is the CRC-32 of the last of those.
	Length int64  `json:"length"`
	Tail   uint32 `json:"tail"`

	// Owed is the output between Length and the mark. The piece may have all of it, a part, or none.
	Owed []byte `json:"owed,omitempty"`

	Skip

	// These find the piece after a rotation, and make the next. A state of version 1 has none of them.
	Name  string      `json:"name,omitempty"` // without its folder
	Began time.Time   `json:"began,omitzero"` // no earlier piece was changed after this
	Mode  fs.FileMode `json:"mode,omitempty"`
}

// A Skip is output that must not be written again, because a piece that cannot be cut back has it already.
// It counts lines, since a line that was written as a run stopped may be longer the next time.
type Skip struct {
	Lines int64 `json:"skip_lines,omitempty"`
	Bytes int   `json:"skip_bytes,omitempty"` // of the line after those
}

// Write adds p to what is skipped.
func (s *Skip) Write(p []byte) (int, error) {
	if last := bytes.LastIndexByte(p, '\n'); last >= 0 {
		s.Lines += int64(bytes.Count(p, []byte{'\n'}))
		s.Bytes = len(p) - (last + 1)
	} else {
		s.Bytes += len(p)
	}
	return len(p), nil
}

// drop returns some whole lines without what is skipped of them, and counts that as done.
func (s *Skip) drop(lines []byte) []byte {
	for s.Lines > 0 && len(lines) > 0 {
		_, lines, _ = bytes.Cut(lines, []byte{'\n'})
		s.Lines--
	}
	if s.Bytes > 0 && len(lines) > 0 {
		first, _, _ := bytes.Cut(lines, []byte{'\n'})
		lines = lines[min(s.Bytes, len(first)):]
		s.Bytes = 0
	}
	return lines
}

const tailSize = 1024

// tailOf returns the [Mark.Tail] of a piece that ends in some bytes.
func tailOf(end []byte) uint32 { return crc32.ChecksumIEEE(end[max(0, len(end)-tailSize):]) }

// Check reports why the file at path cannot be continued from the mark. It changes nothing.
func (m Mark) Check(path string) error {
	info, err := os.Stat(path)
	if path == Stdout || err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a regular file, so a run cannot be resumed in it", path)
	}
	_, err = m.findPiece(path)
	return err
}

// isStart reports whether no piece had begun at the mark, so that nothing on the disk belongs to it.
func (m Mark) isStart() bool { return m.Length == 0 && m.Began.IsZero() }

// end returns the length of a piece that ends at the mark.
func (m Mark) end() int64 { return m.Length + int64(len(m.Owed)) }

// tailStart returns where the bytes begin that Tail sums.
func (m Mark) tailStart() int64 { return max(0, m.Length-tailSize) }

// matches reads a file from tailStart to the mark at most, and reports whether it is the mark's piece.
// If so, it also returns how many bytes of Owed the file has.
func (m Mark) matches(r io.Reader) (owed int, ok bool) {
	found, err := io.ReadAll(io.LimitReader(r, m.end()-m.tailStart()))
	tail := int(m.Length - m.tailStart())
	if err != nil || len(found) < tail {
		return 0, false
	}
	return len(found) - tail, tailOf(found[:tail]) == m.Tail && bytes.HasPrefix(m.Owed, found[tail:])
}

// matchesFile is matches for a plain file.
func (m Mark) matchesFile(f *os.File) bool {
	_, ok := m.matches(io.NewSectionReader(f, m.tailStart(), m.end()))
	return ok
}
