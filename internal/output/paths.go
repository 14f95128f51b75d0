package output

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/charmbracelet/x/term"

	"paygraph/internal/text"
)

// Resolve follows the symlinks in a path, also to a file that does not exist yet.
func Resolve(path string) string {
	const mostLinks = 40
	for range mostLinks {
		dir, name := filepath.Split(path)
		if resolved, err := filepath.EvalSymlinks(dir + "."); err == nil {
			dir = resolved
			path = filepath.Join(resolved, name)
		}
		link, err := os.Readlink(path)
		if err != nil {
			break
		}
		path = link
		if !filepath.IsAbs(link) {
			path = filepath.Join(dir, link)
		}
	}
	return path
}

// A Role is a path, and what a command uses it for: "the input", "--rejects".
type Role struct{ Name, Path string }

// Distinct refuses an output that is an input or another output, under any name.
// Empty paths are not in use, and devices may be shared.
func Distinct(inputs, outputs []Role) error {
	var seen []usedFile
	for _, role := range inputs {
		if role.Path != "" {
			seen = append(seen, fileOf(role, os.Stdin))
		}
	}
	for _, role := range outputs {
		if role.Path == "" {
			continue
		}
		file := fileOf(role, os.Stdout)
		if i := slices.IndexFunc(seen, file.clashesWith); i >= 0 {
			return fmt.Errorf("%s and %s are the same file, %s", seen[i].Name, role.Name, role.Path)
		}
		seen = append(seen, file)
	}
	return nil
}

// A usedFile is what the path of a role leads to.
type usedFile struct {
	Role
	info   os.FileInfo // nil for a file yet to be made
	abs    string      // the path without symlinks, unless it is a stream
	stream *os.File    // standard input or output, if it is one of them
}

// fileOf returns the file of a role, in which "-" stands for a stream.
func fileOf(role Role, stream *os.File) usedFile {
	f := usedFile{Role: role}
	if role.Path == Stdout {
		f.stream = stream
		f.info, _ = stream.Stat()
	} else {
		f.info, _ = os.Stat(role.Path)
		f.abs, _ = filepath.Abs(Resolve(role.Path))
	}
	return f
}

func (f usedFile) clashesWith(other usedFile) bool {
	switch {
	case f.stream != nil && f.stream == other.stream:
		return true
	case f.info == nil:
		return f.stream == other.stream && f.abs == other.abs
	}
	return other.info != nil && f.info.Mode().IsRegular() && os.SameFile(f.info, other.info)
}

// Writable reports the usual reasons for which path cannot be written, without changing it.
func Writable(path string) error {
	info, err := os.Stat(path)
	switch {
	case path == Stdout:
		return nil
	case errors.Is(err, fs.ErrNotExist):
		_, err = os.Stat(filepath.Dir(Resolve(path)))
	case err == nil && (info.Mode().IsRegular() || info.IsDir()):
		var file *os.File
		file, err = os.OpenFile(path, os.O_WRONLY, 0)
		if err == nil {
			err = file.Close()
		}
	}
	return text.Cannot("write", path, err)
}

// IsTerminal reports whether path leads to the terminal that standard output is.
func IsTerminal(path string) bool {
	if !term.IsTerminal(os.Stdout.Fd()) {
		return false
	}
	info, err := os.Stat(path)
	stdout, stdoutErr := os.Stdout.Stat()
	return path == Stdout || path == "/dev/tty" || err == nil && stdoutErr == nil && os.SameFile(info, stdout)
}
