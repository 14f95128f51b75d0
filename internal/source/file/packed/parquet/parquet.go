// Package parquet gives the rows of a Parquet file as JSON Lines, so that line 14 of the text is row 14 of the file.
//
// It holds one page of each chosen column at a time, and never touches the others.
package parquet

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	pq "github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/compress"

	"paygraph/internal/text"
)

// Options say which columns are read. Each name is a dotted path, as for JSON, in any letter case.
type Options struct {
	Needed   []string // a file that lacks one is refused
	Optional []string
	All      bool // the other columns are read too, except those of bulky values such as pictures
}

// Rows reads the text of a file's rows.
type Rows struct {
	Size int64 // of the chosen columns, as they are stored

	root   *node
	groups []pq.RowGroup // that are still to begin
	left   int64         // rows in the group that has begun
	done   int64         // rows so far
	text   bytes.Buffer  // that is made and not yet read
	err    error         // that comes after it

	made        int64 // bytes of text so far
	longestRead int
}

// ErrNoColumn is in the error for a file that lacks a needed column.
var ErrNoColumn = errors.New("no column is named")

var errEncrypted = errors.New("the Parquet file is encrypted; write it again without encryption")

// Open reads a file's index. It fails with [io.ErrUnexpectedEOF] if the file does not end in one.
func Open(file io.ReaderAt, size int64, o Options) (_ *Rows, err error) {
	defer recoverDamage(&err)
	end := make([]byte, len(magic))
	_, _ = file.ReadAt(end, size-int64(len(end))) // what cannot be read is no magic
	switch {
	case string(end) == encryptedMagic:
		return nil, errEncrypted
	case string(end) != magic:
		return nil, io.ErrUnexpectedEOF
	}
	f, err := pq.OpenFile(file, size, pq.SkipPageIndex(true), pq.SkipBloomFilters(true),
		pq.FileCompressionCodecs(lenientSnappy{&pq.Snappy}))
	if err != nil && strings.Contains(err.Error(), "DecryptionConfig") { // the library has no value for this error
		return nil, errEncrypted
	}
	if err != nil {
		return nil, damaged(err)
	}

	r := &Rows{root: structOf(f.Root()), groups: f.RowGroups()}
	if err := r.choose(f, o); err != nil {
		return nil, err
	}
	r.root.prune()
	for _, c := range r.root.columns {
		stored, _ := c.sizeIn(f)
		r.Size += stored
	}
	return r, nil
}

const (
	magic          = "PAR1"
	encryptedMagic = "PARE"
	bulky          = 64 << 10 // bytes in an average row of one column
	longestRow     = 1 << 20  // as for any line
)

// choose marks the columns to read.
func (r *Rows) choose(f *pq.File, o Options) error {
	var lacking []string
	for _, path := range o.Needed {
		if !r.root.choose(path) {
			lacking = append(lacking, text.Quote(path))
		}
	}
	if len(lacking) > 0 {
		return fmt.Errorf("%w %s; it has: %s", ErrNoColumn, strings.Join(lacking, " or "), text.List(r.root.paths("")))
	}
	for _, path := range o.Optional {
		r.root.choose(path)
	}
	for _, c := range r.root.columns {
		_, unpacked := c.sizeIn(f)
		bytesPerRow := unpacked / max(f.NumRows(), 1)
		if c.chosen && bytesPerRow > longestRow {
			return fmt.Errorf("%s has more in each row than the limit of 1 MiB", text.Quote(c.name))
		}
		c.chosen = c.chosen || o.All && bytesPerRow <= bulky
	}
	return nil
}

// A merge makes a few reads at the start of every part file, and most parts then wait for their turn. So the text for
// those reads is made at once, and the pages are released.
const readsAtStart = 4

// starting lets only a few files hold pages for their start at one time.
var starting = make(chan struct{}, 2)

func (r *Rows) Read(p []byte) (int, error) {
	r.longestRead = max(r.longestRead, len(p))
	restOfStart := int64(readsAtStart*r.longestRead) - r.made
	switch {
	case r.text.Len() > 0 || r.err != nil:
	case restOfStart > 0:
		const lastRow = 4 << 10 // room for it to overshoot, so that the buffer need not double
		r.text.Grow(int(restOfStart) + lastRow)
		starting <- struct{}{}
		r.err = r.fill(int(restOfStart))
		r.release()
		<-starting
	default:
		r.err = r.fill(len(p))
	}
	if r.text.Len() > 0 {
		return r.text.Read(p)
	}
	r.text = bytes.Buffer{}
	r.release()
	return 0, r.err
}

func (r *Rows) release() {
	for _, c := range r.root.columns {
		c.release()
	}
}

// fill makes whole rows until the text has some size.
func (r *Rows) fill(size int) (err error) {
	defer recoverDamage(&err)
	for r.text.Len() < size {
		for r.left <= 0 {
			if !r.nextGroup() {
				return io.EOF
			}
		}
		row := r.root.appendTo(r.text.AvailableBuffer())
		for _, c := range r.root.columns {
			if c.err != nil {
				return damaged(fmt.Errorf("%s, at row %d: %w", text.Quote(c.name), r.done+1, c.err))
			}
		}
		r.text.Write(row)
		r.text.WriteByte('\n')
		r.left--
		r.done++
		r.made += int64(len(row)) + 1
	}
	return nil
}

// nextGroup begins the next group of rows, and reports whether there is one.
func (r *Rows) nextGroup() bool {
	if len(r.groups) == 0 {
		return false
	}
	group := r.groups[0]
	r.groups = r.groups[1:]
	r.left = group.NumRows()
	for _, c := range r.root.columns {
		c.begin(group)
	}
	return true
}

// lenientSnappy takes no bytes for no values, as Spark writes a page that has only nulls.
type lenientSnappy struct{ compress.Codec }

func (s lenientSnappy) Decode(dst, src []byte) ([]byte, error) {
	if len(src) == 0 {
		return dst[:0], nil
	}
	return s.Codec.Decode(dst, src)
}

// damaged keeps only the words of an error, so that a short page does not pass for the end of the text.
func damaged(err error) error {
	return errors.New("the Parquet file is damaged, or in a form that is not read: " + text.Clip(err.Error(), 300))
}

// recoverDamage turns a panic into an error. The library trusts some of the sizes that a file states.
func recoverDamage(err *error) {
	if cause := recover(); cause != nil {
		*err = damaged(fmt.Errorf("%v", cause))
	}
}
