package state

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/gofrs/flock"

	"paygraph/internal/output"
	"paygraph/internal/text"
)

// A File is a state file that this process has to itself.
type File struct {
	path string
	lock *flock.Flock
}

// Open locks the state at path. It returns the state too, or nil if there is none yet.
func Open(path string) (*File, State, error) {
	info, err := os.Stat(path)
	if path == output.Stdout || err == nil && !info.Mode().IsRegular() {
		return nil, nil, fmt.Errorf("--state %s is not a regular file", path)
	}
	f := &File{path: path, lock: flock.New(output.Resolve(path) + ".lock")}
	locked, err := f.lock.TryLock()
	if err != nil {
		return nil, nil, text.Cannot("write", path, err)
	}
	if !locked {
		return nil, nil, fmt.Errorf("another paygraph is using the state %s", path)
	}
	s, err := read(path)
	if err != nil {
		f.Close()
		return nil, nil, text.Cannot("resume from", path, err)
	}
	return f, s, nil
}

func read(path string) (State, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return parse(data)
}

// Store replaces the stored state with s, or leaves it whole.
func (f *File) Store(s State) error {
	out, err := output.ReplacePrivate(f.path)
	if err != nil {
		return err
	}
	s.write(out.Put)
	return out.Commit()
}

// Close releases the lock. Its file stays, since removing it would let two processes lock two files.
func (f *File) Close() { _ = f.lock.Close() }
