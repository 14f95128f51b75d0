package state

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"slices"

	"github.com/gofrs/flock"

	"paygraph/internal/output"
	"paygraph/internal/text"
)

// Version is the newest format that this release reads, and the one it writes.
const Version = 2

const firstLine = "paygraph state %d\n"

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// A File is a state file that this process has to itself.
type File struct {
	path     string
	lock     *flock.Flock
	settings Settings
}

// Open locks the state at path, and returns it too, or nil if there is none yet.
// It refuses one that was saved under other settings.
func Open(path string, settings Settings) (*File, *State, error) {
	if info, err := os.Stat(path); path == output.Stdout || err == nil && !info.Mode().IsRegular() {
		return nil, nil, fmt.Errorf("--state %s is not a regular file", path)
	}
	f := &File{path, flock.New(output.Resolve(path) + ".lock"), settings}
	if locked, err := f.lock.TryLock(); err != nil {
		return nil, nil, text.Cannot("write", path, err)
	} else if !locked {
		return nil, nil, fmt.Errorf("another paygraph is using the state %s", path)
	}
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return f, nil, nil
	}
	var s *State
	if err == nil {
		s, err = parse(data)
	}
	if err == nil {
		err = s.Settings.compare(settings)
	}
	if err != nil {
		f.Close()
		return nil, nil, text.Cannot("resume from", path, err)
	}
	return f, s, nil
}

// ErrDamaged is the error for a state that is not as it was written.
var ErrDamaged = errors.New("it is damaged, or no paygraph state; remove it to start over")

func parse(data []byte) (*State, error) {
	var version int
	if _, err := fmt.Sscanf(string(data[:min(len(data), 32)]), firstLine, &version); err != nil || version < 1 {
		return nil, ErrDamaged
	}
	if version > Version {
		return nil, fmt.Errorf("it has version %d, from a newer paygraph; this one reads up to version %d", version, Version)
	}
	body, sum := data[:len(data)-crc32.Size], data[len(data)-crc32.Size:]
	if crc32.Checksum(body, castagnoli) != binary.LittleEndian.Uint32(sum) {
		return nil, ErrDamaged
	}
	parts := bytes.SplitN(body, []byte{'\n'}, 3)
	if len(parts) < 3 {
		return nil, ErrDamaged
	}
	s, err := unmarshal(version, parts[1])
	if err != nil || slices.ContainsFunc(s.Inputs, func(in Input) bool { return in.Lines.Seam < 0 || in.Lines.Seam > len(in.Lines.Half) }) {
		return nil, ErrDamaged
	}
	s.Graph = parts[2]
	return s, nil
}

// unmarshal reads the line of JSON in a file of any version.
func unmarshal(version int, line []byte) (*State, error) {
	if version == 1 {
		var old version1
		err := json.Unmarshal(line, &old)
		return old.migrate(), err
	}
	s := new(State)
	return s, json.Unmarshal(line, s)
}

// Save replaces the stored state with s, or leaves it whole.
func (f *File) Save(s *State) error {
	out, err := output.ReplacePrivate(f.path)
	if err != nil {
		return err
	}
	s.Settings = f.settings
	var sum uint32
	for _, part := range [][]byte{fmt.Appendf(nil, firstLine, Version), text.JSON(s, ""), s.Graph} {
		sum = crc32.Update(sum, castagnoli, part)
		out.Put(part)
	}
	out.Put(binary.LittleEndian.AppendUint32(nil, sum))
	return out.Commit()
}

// Close releases the lock. Its file stays, since removing it would let two processes lock two files.
func (f *File) Close() { _ = f.lock.Close() }
