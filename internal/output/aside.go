package output

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"regexp"
	"time"
)

// A file that is in the way of an output is set aside: it gets the time and ".old" after its name.
// That is a name of a rotated copy too, so a folder of inputs leaves it out.
const asideLayout = ".20060102-150405.old"

var isSetAside = regexp.MustCompile(`\.\d{8}-\d{6}\.old$`).MatchString

// setAside moves the file at path out of the way, and returns its new path.
func setAside(path string) (string, error) {
	path = Resolve(path)
	for at := time.Now().UTC(); ; at = at.Add(time.Second) {
		aside := path + at.Format(asideLayout)
		_, err := os.Lstat(aside)
		if errors.Is(err, fs.ErrNotExist) {
			return aside, os.Rename(path, aside)
		}
		if err != nil {
			return "", err
		}
	}
}

// removeRewritten removes each file that was set aside and that the piece now begins with.
// A file is compared once, when the piece has become as long.
func (g *Growing) removeRewritten() {
	var longer []string
	for _, aside := range g.asides {
		info, err := os.Stat(aside)
		if err != nil {
			continue
		}
		if info.Size() > g.length {
			longer = append(longer, aside)
			continue
		}
		// The lines must be on the disk in the piece before their other file goes.
		if !beginsWith(g.file, aside) || g.Sync() != nil {
			continue
		}
		if os.Remove(aside) == nil {
			g.report("%s begins with all that %s held, so that is removed", g.path, aside)
		}
	}
	g.asides = longer
}

// beginsWith reports whether a file begins with all the bytes of the one at path.
func beginsWith(file *os.File, path string) bool {
	start, err := os.Open(path)
	if err != nil {
		return false
	}
	defer start.Close()
	want, got := make([]byte, bufferSize), make([]byte, bufferSize)
	for offset := int64(0); ; offset += bufferSize {
		n, wantErr := start.ReadAt(want, offset)
		_, err := file.ReadAt(got[:n], offset)
		if err != nil || !bytes.Equal(got[:n], want[:n]) {
			return false
		}
		if wantErr != nil {
			return errors.Is(wantErr, io.EOF)
		}
	}
}
