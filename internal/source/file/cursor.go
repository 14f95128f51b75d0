package file

import (
	"bytes"
	"encoding/json"
	"errors"
	"hash/crc32"

	"paygraph/internal/source"
	"paygraph/internal/source/file/content"
	"paygraph/internal/source/file/follow"
)

// parsed is a cursor in both its forms.
type parsed struct {
	saved  source.Cursor
	cursor follow.Cursor
}

// parse reads the JSON of a cursor. The nil cursor is the input's start, which is zero until that is known.
func (in *input) parse(saved source.Cursor) (follow.Cursor, error) {
	first := in.first.Load()
	if saved == nil && first != nil {
		return *first, nil
	}
	known := in.known.Load()
	if known != nil && bytes.Equal(known.saved, saved) {
		return known.cursor, nil
	}
	var c struct {
		follow.Cursor
		Ended [2]int64 `json:"ended"` // see migratePacked
	}
	if saved != nil && json.Unmarshal(saved, &c) != nil {
		return follow.Cursor{}, errors.New("the saved cursor is damaged")
	}
	if c.Home == "" && c.Offset > 0 {
		return in.migratePacked(c.Offset, c.Tail, c.Ended != [2]int64{}), nil
	}
	return c.Cursor, nil
}

// migratePacked returns the cursor in a packed file that a state of version 1 or 2 stands for. Those had the length
// that was read, the CRC-32 of all of it, and the file's size and time if that was its end.
func (in *input) migratePacked(length int64, sum uint32, ended bool) follow.Cursor {
	// If the file no longer has that text, this is the cursor of one that is nowhere.
	c := follow.Cursor{Home: in.path, Prefix: content.Prefix{Offset: length}, Whole: ended, Behind: !ended}
	c.ID.Born = 1
	f, err := content.Open(in.path, in.options.Packing)
	if err != nil {
		return c
	}
	defer f.Close()
	var sample content.Sample
	var found uint32
	buf := make([]byte, 64<<10)
	for offset := int64(0); offset < length; {
		n, _ := f.ReadAt(buf[:min(int64(len(buf)), length-offset)], offset)
		if n == 0 {
			return c
		}
		sample.Extend(buf[:n])
		found = crc32.Update(found, crc32.IEEETable, buf[:n])
		offset += int64(n)
	}
	if found == sum {
		more, err := f.ReadAt(buf[:1], length)
		c.Identity = follow.Identity{ID: f.ID, Modified: f.Modified()}
		c.Prefix = sample.Prefix(length)
		c.Whole = more == 0 && err == nil
	}
	return c
}
