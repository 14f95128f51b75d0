// Package output writes result files: whole or not at all, as they grow, or on from where a run stopped.
//
// It does not use renameio, which has nothing for Windows.
package output

import (
	"bufio"
	"cmp"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"paygraph/internal/text"
)

// Stdout is the path that stands for standard output.
const Stdout = "-"

// A File is a buffered output. A write that fails is reported by the next Flush
// or Commit. A device or a pipe is always written to, and never replaced.
type File struct {
	buffer *bufio.Writer
	name   string
	file   *os.File
	target string // what the file becomes at Commit, if it is a temporary one
	closed bool
}

const bufferSize = 64 << 10

func newFile(name string, file *os.File) *File {
	w := io.Writer(file)
	info, err := file.Stat()
	if err == nil && !info.Mode().IsRegular() {
		w = stallable{file}
	}
	return &File{buffer: bufio.NewWriterSize(w, bufferSize), name: name, file: file}
}

func isStandard(file *os.File) bool { return file == os.Stdout || file == os.Stderr }

// Direct opens an output that is not a file of ours, such as a pipe. It returns nil if path names none.
func Direct(path string) (*File, error) {
	if path == Stdout {
		return newFile("standard output", os.Stdout), nil
	}
	info, err := os.Stat(path)
	if err != nil {
		return nil, nil //nolint:nilerr // creating the file will report it
	}
	// /dev/stdout may lead to a file that the shell holds open, perhaps for appending.
	for _, std := range []*os.File{os.Stdout, os.Stderr} {
		stdInfo, err := std.Stat()
		if err == nil && os.SameFile(info, stdInfo) {
			return newFile(path, std), nil
		}
	}
	if info.Mode().IsRegular() {
		return nil, nil
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return nil, text.Cannot("write", path, err)
	}
	return newFile(path, file), nil
}

// Replace writes beside path, and leaves what is there until [File.Commit].
// It follows a symlink, and keeps the permissions of the old file.
func Replace(path string) (*File, error) {
	removeLeftovers(Resolve(path))
	var mode fs.FileMode
	if old, err := os.Stat(path); err == nil {
		mode = old.Mode().Perm()
	}
	return replace(path, fmt.Sprintf(".%08x.tmp", rand.Uint32()), mode)
}

// ReplacePrivate is Replace for a file that only its owner may read. The caller must hold a lock on path,
// since the temporary file has a fixed name: what a killed process left is used again.
func ReplacePrivate(path string) (*File, error) { return replace(path, ".tmp", 0o600) }

// replace writes to a temporary file with a suffix. A mode of zero is the default.
func replace(path, suffix string, mode fs.FileMode) (*File, error) {
	direct, err := Direct(path)
	if direct != nil || err != nil {
		return direct, err
	}
	if err := Writable(path); err != nil {
		return nil, err
	}
	target := Resolve(path)
	file, err := create(tempPrefix(target)+suffix, os.O_WRONLY|os.O_TRUNC, mode)
	if err != nil {
		return nil, text.Cannot("write", path, err)
	}
	markInUse(file)
	f := newFile(path, file)
	f.target = target
	return f, nil
}

// create makes a file with a mode, whatever the umask is. A mode of zero is the default.
func create(path string, flags int, mode fs.FileMode) (*os.File, error) {
	file, err := os.OpenFile(path, flags|os.O_CREATE, cmp.Or(mode, 0o666))
	if err == nil && mode != 0 {
		_ = file.Chmod(mode) // some file systems have no permissions
	}
	return file, err
}

// tempPrefix returns how the paths of a target's temporary files start. A long name is clipped, to leave room for a
// suffix. Its checksum then keeps it apart from other names that start the same.
func tempPrefix(target string) string {
	name := filepath.Base(target)
	short := text.Clip(name, 50)
	if short != name {
		short += fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(name)))
	}
	return filepath.Join(filepath.Dir(target), "."+short)
}

var tempSuffix = regexp.MustCompile(`^\.[0-9a-f]{8}\.tmp$`)

// removeLeftovers removes the temporary files that killed runs have left beside a target.
func removeLeftovers(target string) {
	prefix := tempPrefix(target)
	entries, _ := os.ReadDir(filepath.Dir(target)) // creating the file will report it
	for _, e := range entries {
		path := filepath.Join(filepath.Dir(target), e.Name())
		suffix, ok := strings.CutPrefix(path, prefix)
		if ok && tempSuffix.MatchString(suffix) && e.Type().IsRegular() {
			removeUnused(path)
		}
	}
}

// WriteAll replaces the file at path with data.
func WriteAll(path string, data []byte) error {
	f, err := Replace(path)
	if err != nil {
		return err
	}
	f.Put(data)
	return f.Commit()
}

// Put writes p.
func (f *File) Put(p []byte) { _, _ = f.buffer.Write(p) }

// Write is Put for code that wants an [io.Writer].
func (f *File) Write(p []byte) (int, error) {
	n, err := f.buffer.Write(p)
	return n, text.Cannot("write", f.name, err)
}

// Flush hands what was written to the system.
func (f *File) Flush() error { return text.Cannot("write", f.name, f.buffer.Flush()) }

// Commit ends a file that is complete.
func (f *File) Commit() error {
	defer f.Abandon()
	if err := f.Flush(); err != nil {
		return err
	}
	if f.target == "" {
		return f.close()
	}
	if err := f.file.Sync(); err != nil {
		return text.Cannot("write", f.name, err)
	}
	if err := f.close(); err != nil {
		return err
	}
	if err := os.Rename(f.file.Name(), f.target); err != nil {
		return text.Cannot("write", f.name, err)
	}
	folder := filepath.Dir(f.target)
	f.target = ""
	syncFolder(folder)
	return nil
}

// Abandon ends a file that is not complete. What it was to replace stays. After Commit it does nothing.
func (f *File) Abandon() {
	if f.target == "" && !f.closed {
		_ = f.Flush() // the run has failed already
	}
	_ = f.close()
	if f.target != "" {
		_ = os.Remove(f.file.Name())
	}
}

func (f *File) close() error {
	if f.closed || isStandard(f.file) {
		return nil
	}
	f.closed = true
	return text.Cannot("write", f.name, f.file.Close())
}

// syncFolder makes a new name in a folder survive a power cut, where the system can.
func syncFolder(path string) {
	if folder, err := os.Open(path); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
}
