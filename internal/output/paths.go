package output

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/charmbracelet/x/term"

	"paygraph/internal/text"
)

// Resolve follows the symlinks in a path, also to a file that does not exist yet.
func Resolve(path string) string {
	const mostLinks = 40
	for range mostLinks {
		dir, name := filepath.Split(path)
		if resolved, err := filepath.EvalSymlinks(dir + "."); err == nil {
			dir, path = resolved, filepath.Join(resolved, name)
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
	type known struct {
		Role
		info os.FileInfo // nil for a file yet to be made
		abs  string
	}
	var seen []known
	for i, role := range append(inputs[:len(inputs):len(inputs)], outputs...) {
		k, isOutput := known{Role: role}, i >= len(inputs)
		switch {
		case role.Path == "":
			continue
		case role.Path == Stdout && isOutput:
			k.info, _ = os.Stdout.Stat()
			k.abs = Stdout
		case role.Path == Stdout:
			k.info, _ = os.Stdin.Stat()
			k.abs = "standard input"
		default:
			k.info, _ = os.Stat(role.Path)
			k.abs, _ = filepath.Abs(Resolve(role.Path))
		}
		for _, other := range seen {
			same := k.abs == other.abs && (k.info == nil || k.abs == Stdout) ||
				k.info != nil && other.info != nil && k.info.Mode().IsRegular() && os.SameFile(k.info, other.info)
			if same && isOutput {
				return fmt.Errorf("%s and %s are the same file, %s", other.Name, k.Name, k.Path)
			}
		}
		seen = append(seen, k)
	}
	return nil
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
