package state

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io"
	"slices"

	"paygraph/internal/text"
)

// Version is that of the newest envelope, which this release writes. A file of that version has:
//
//   - the line "paygraph state 3";
//   - an index: one line of JSON with the name, the version and the size of each section;
//   - the sections, one after the other;
//   - the CRC-32C of all that, in four little-endian bytes.
const Version = 3

const firstLine = "paygraph state %d\n"

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

type indexEntry struct {
	Name    string `json:"name"`
	Version int    `json:"version"`
	Size    int    `json:"size"`
}

// parts returns the index and the sections, which joined are the body of a file.
func (s State) parts() [][]byte {
	var index []indexEntry
	var sections [][]byte
	for _, section := range s {
		index = append(index, indexEntry{Name: section.Name, Version: section.Version, Size: len(section.Data)})
		sections = append(sections, section.Data)
	}
	return slices.Insert(sections, 0, text.JSON(index, ""))
}

// write hands the bytes of a file to put, part by part, since a graph is too large to copy.
func (s State) write(put func([]byte)) {
	var sum uint32
	putSummed := func(part []byte) {
		sum = crc32.Update(sum, castagnoli, part)
		put(part)
	}
	putSummed(fmt.Appendf(nil, firstLine, Version))
	for _, part := range s.parts() {
		putSummed(part)
	}
	put(binary.LittleEndian.AppendUint32(nil, sum))
}

// parse reads a file of any version.
func parse(file []byte) (State, error) {
	var version int
	start := string(file[:min(len(file), 32)])
	if _, err := fmt.Sscanf(start, firstLine, &version); err != nil || version < 1 {
		return nil, ErrDamaged
	}
	if version > Version {
		return nil, fmt.Errorf("it has version %d, from a newer paygraph; this one reads up to version %d",
			version, Version)
	}
	summed, sum := file[:len(file)-crc32.Size], file[len(file)-crc32.Size:]
	if crc32.Checksum(summed, castagnoli) != binary.LittleEndian.Uint32(sum) {
		return nil, ErrDamaged
	}
	_, body, _ := bytes.Cut(summed, []byte{'\n'})
	if version < Version {
		return migrate(version, body)
	}
	return parseBody(body)
}

func parseBody(body []byte) (State, error) {
	line, rest, _ := bytes.Cut(body, []byte{'\n'})
	index, err := ParseJSON[[]indexEntry](line)
	if err != nil {
		return nil, err
	}
	var s State
	for _, entry := range *index {
		if entry.Size < 0 || entry.Size > len(rest) {
			return nil, ErrDamaged
		}
		s = append(s, Encoded{Label{entry.Name, entry.Version}, rest[:entry.Size:entry.Size]})
		rest = rest[entry.Size:]
	}
	return s, nil
}

// A Packed is a small state that a section keeps inside itself, such as a checkpoint: the body of a file, deflated.
type Packed []byte

// Pack packs the state.
func (s State) Pack() Packed {
	var packed bytes.Buffer
	w, _ := flate.NewWriter(&packed, flate.BestSpeed) // the level is valid, and a buffer takes every write
	_, _ = w.Write(slices.Concat(s.parts()...))
	_ = w.Close()
	return packed.Bytes()
}

// Unpack is the reverse of [State.Pack].
func (p Packed) Unpack() (State, error) {
	body, err := io.ReadAll(flate.NewReader(bytes.NewReader(p)))
	if err != nil {
		return nil, ErrDamaged
	}
	return parseBody(body)
}
