package output

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"paygraph/internal/text"
)

// CheckRoom says why the next write to an output would fail: its disk is full, or it is read-only or gone.
// It opens and changes nothing, so it may be called often, beside the writer.
func CheckRoom(path string) error {
	if path == Stdout {
		return nil
	}
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return Replaceable(path)
	case err == nil && info.Mode().IsRegular():
		err = takesWrites(path)
	}
	return text.Cannot("write", path, err)
}

// Replaceable says why making the file anew would fail. That depends on its folder, and not on the file.
func Replaceable(path string) error {
	return text.Cannot("write", path, takesWrites(filepath.Dir(Resolve(path))))
}
