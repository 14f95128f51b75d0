// Package content reads the text of a regular file, packed or not, and knows a text again by its fingerprint.
package content

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"time"

	"paygraph/internal/source/file/packed"
)

// A File is a regular file that was opened. Offsets count its text, even if it is packed.
type File struct {
	Path string
	Info os.FileInfo // as of the last [File.Refresh]
	ID   ID

	options packed.Options
	handle  *os.File // nil while it is closed
	kind    kind
	head    []byte // of its text, as of Info; nil until it is needed

	// How far a packed file has been unpacked. Going back means starting again.
	text   *packed.Text
	offset int64
	sample Sample // at offset
	err    error  // that ends the text at offset
}

// An ID tells files apart, as far as the system allows. It says nothing of their text, which may be written anew.
type ID struct {
	Inode uint64 `json:"inode"`
	Born  int64  `json:"born,omitempty"` // Unix nanoseconds; inodes are reused, and birth times are not
}

type kind uint8

const (
	unknown kind = iota // it was empty
	plain
	notPlain
)

// Open opens the file at path.
func Open(path string, o packed.Options) (*File, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() { // opening a named pipe would block
		return nil, errors.New("not a regular file")
	}
	handle, err := openShared(path)
	if err != nil {
		return nil, err
	}
	f := &File{Path: path, handle: handle, options: o}
	if err := f.Refresh(); err != nil {
		f.Close()
		return nil, err
	}
	f.ID = identify(handle, f.Info)
	return f, nil
}

// Refresh looks again at the file's size and time.
func (f *File) Refresh() error {
	info, err := f.handle.Stat()
	if err != nil {
		return err
	}
	if f.text != nil && !IsUnchanged(f.Info, info) {
		f.dropText() // it would end where the file did
	}
	f.Info = info
	f.head = nil
	if f.kind == unknown && info.Size() > 0 {
		f.kind = notPlain
		if f.options.IsPlain(f.handle) {
			f.kind = plain
		}
	}
	return nil
}

// Name returns the file's name without its folder.
func (f *File) Name() string { return filepath.Base(f.Path) }

// Modified returns the file's time in Unix nanoseconds.
func (f *File) Modified() int64 { return f.Info.ModTime().UnixNano() }

// HasModTime reports whether the file's time is one in Unix nanoseconds. Zero is no time.
func (f *File) HasModTime(modified int64) bool {
	return modified != 0 && KeepsTime(f.Modified(), modified)
}

// KeepsTime reports whether a file's time is that of its original, or its whole seconds, which is all that bzip2 keeps.
func KeepsTime(modified, original int64) bool {
	return modified == original || modified == original-original%int64(time.Second)
}

// IsPacked reports whether the file is other than plain text.
func (f *File) IsPacked() bool { return f.kind == notPlain }

// IsFresh is the function [IsFresh], as of the last [File.Refresh].
func (f *File) IsFresh() bool { return IsFresh(f.Info) }

// IsFresh reports whether a file was written to so lately that its writer may not have finished.
func IsFresh(info os.FileInfo) bool { return time.Since(info.ModTime()).Abs() < SettleTime }

// SettleTime is how long a file must be left alone before it is taken to be whole.
const SettleTime = 2 * time.Second

// HasChanged reports whether the open file's size or time differ from those of the last [File.Refresh].
func (f *File) HasChanged() bool {
	info, err := f.handle.Stat()
	return err != nil || !IsUnchanged(f.Info, info)
}

// IsUnchanged reports whether two looks found the same file, with the same size and time.
func IsUnchanged(a, b os.FileInfo) bool {
	return os.SameFile(a, b) && a.Size() == b.Size() && a.ModTime().Equal(b.ModTime())
}

// Where returns the path that the open file has now, if the system says and the file has not been deleted.
func (f *File) Where() (string, bool) { return pathOf(f.handle) }

// IsLinked reports whether the open file still had a name at the last [File.Refresh].
func (f *File) IsLinked() bool { return isLinked(f.Info) }

// ReadAt fills p with the text at an offset, or with as much as there is.
func (f *File) ReadAt(p []byte, offset int64) (n int, err error) {
	switch f.kind {
	case unknown:
	case plain:
		n, err = f.handle.ReadAt(p, offset)
	case notPlain:
		// If only the head was unpacked so far, the sample still has it. That spares starting again, which may mean
		// going through most of an archive.
		if f.text != nil && offset < f.offset && f.offset <= sampleSize {
			n = copy(p, f.sample.head[offset:])
		}
		if n == 0 || n < len(p) {
			err = f.seek(offset + int64(n))
		}
		for err == nil && n < len(p) {
			var more int
			more, err = f.unpack(p[n:])
			n += more
		}
	}
	if errors.Is(err, io.EOF) {
		return n, nil
	}
	return n, err
}

// HasMoreThan reports whether any text can be read after so many bytes.
func (f *File) HasMoreThan(length int64) bool {
	n, _ := f.ReadAt(make([]byte, 1), length)
	return n > 0
}

// seek unpacks the file up to an offset. It returns [io.EOF] if the text is shorter.
func (f *File) seek(offset int64) error {
	if f.text == nil || offset < f.offset {
		f.dropText()
		f.text, f.err = f.options.OpenFile(stored{f}, f.Info.Size())
		f.offset = 0
		f.sample = Sample{}
	}
	_, err := io.CopyN(io.Discard, readerFunc(f.unpack), offset-f.offset)
	return err
}

func (f *File) unpack(p []byte) (n int, _ error) {
	if f.err == nil {
		n, f.err = f.text.Read(p)
		f.offset += int64(n)
		f.sample.Extend(p[:n])
	}
	if f.err != nil {
		f.text.Close()
	}
	return n, f.err
}

type readerFunc func([]byte) (int, error)

func (read readerFunc) Read(p []byte) (int, error) { return read(p) }

// stored reads a file's bytes as they are, through whichever descriptor it has by then.
type stored struct{ file *File }

func (s stored) ReadAt(p []byte, offset int64) (int, error) { return s.file.handle.ReadAt(p, offset) }

// Packing returns the names of the file's packings, outermost first, and the member that is read of an archive.
func (f *File) Packing() (layers []string, member string) {
	if !f.IsPacked() {
		return nil, ""
	}
	_ = f.seek(0) // what is wrong with the file shows when it is read
	return f.text.Layers, f.text.Member
}

// Sheets returns the names of a workbook's sheets that have the fields. The one that is read comes first.
func (f *File) Sheets() []string {
	if layers, _ := f.Packing(); layers == nil {
		return nil
	}
	return f.text.Sheets
}

// Progress returns how many stored bytes hold the text before an offset that was just read to, and after it.
func (f *File) Progress(offset int64) (before, after int64) {
	switch {
	case !f.IsPacked():
		return offset, max(0, f.Info.Size()-offset)
	case f.text == nil:
		return 0, f.Info.Size()
	case f.err != nil:
		return f.text.Done, 0
	}
	return f.text.Done, max(0, f.text.Size-f.text.Done)
}

// Close gives up the descriptor, until [File.Reopen]. It takes a nil file too.
func (f *File) Close() {
	if f == nil || f.handle == nil {
		return
	}
	_ = f.handle.Close() // it was only read
	f.handle = nil
	// A decompressor is large, and near the start quickly made again. Most of many files wait there for their turn.
	const nearStart = 128 << 10
	if f.offset <= nearStart && f.err == nil {
		f.dropText()
	}
}

func (f *File) dropText() {
	if f.text != nil {
		f.text.Close()
		f.text = nil
	}
}

// Reopen opens the file again if it is closed. It reports false if the file is no longer at its path.
func (f *File) Reopen() bool {
	if f.handle != nil {
		return true
	}
	handle, err := openShared(f.Path)
	if err != nil {
		return false
	}
	info, err := handle.Stat()
	if err != nil || identify(handle, info) != f.ID {
		_ = handle.Close() // it was only read
		return false
	}
	f.handle = handle
	return true
}
