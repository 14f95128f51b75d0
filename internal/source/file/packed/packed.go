// Package packed gets at the text in a file that is other than plain text: compressed, in an archive, in UTF-16,
// or stored as rows. It goes by the file's first bytes, and never by its name.
package packed

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/charmap"
)

// Options say which text is wanted.
type Options struct {
	Member  string // the file to read in an archive, or the sheet in a workbook
	Encoded bool   // the text's encoding is named, so UTF-16 is left to the decoder
	Fields  Fields
}

// A packing is one way in which a file is other than plain text.
type packing struct {
	name  string
	magic *regexp.Regexp // matched against the start, with each byte taken for one character
	open  opener
}

type opener func(*Text, *bufio.Reader) (io.Reader, error)

const utf16 = "UTF-16"

var packings = []packing{
	{"gzip", regexp.MustCompile(`^\x1f\x8b`), openGzip},
	{"zstd", regexp.MustCompile(`^(\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18)`), openZstd}, // or a skippable frame
	{"bzip2", regexp.MustCompile(`^BZh[1-9](1AY&SY|\x17rE8P)`), openBzip2},
	{"zip", regexp.MustCompile(`^PK(\x03\x04|\x05\x06)`), openZip},
	{"tar", regexp.MustCompile(`(?s)^.{257}ustar(\x00|  \x00)`), openTar},
	{utf16, regexp.MustCompile(`^(\xff\xfe|\xfe\xff)`), openUTF16},
	{Parquet, regexp.MustCompile(`(?s)^PAR[1E](\x15|.{0,3}\x00)`), openParquet}, // and a header, or its length
	{"xls", regexp.MustCompile(`^\xd0\xcf\x11\xe0`), refuseCompound},
	{"Arrow", regexp.MustCompile(`^ARROW1\x00`), refuseRows("Arrow (Feather)")},
	{"ORC", regexp.MustCompile(`^ORC[\x00-\x08\x0b\x0c\x0e-\x1f]`), refuseRows("ORC")},
	{"Avro", regexp.MustCompile(`^Obj\x01`), refuseRows("Avro")},
	refusedCompression("xz", `^\xfd7zXZ`, "xz -dc"),
	refusedCompression("lzma", `^\x5d\x00\x00`, "xz -dc"),
	refusedCompression("lz4", `^\x04\x22\x4d\x18`, "lz4 -dc"),
	refusedCompression("lzop", `^\x89LZO`, "lzop -dc"),
	refusedCompression("compress", `^\x1f\x9d`, "gzip -dc"),
}

// refusedCompression returns a packing that is known only to be refused, with the command that unpacks it.
func refusedCompression(name, magic, command string) packing {
	return packing{name, regexp.MustCompile(magic), func(*Text, *bufio.Reader) (io.Reader, error) {
		return nil, fmt.Errorf("%s is not read; pipe the file through %s", name, command)
	}}
}

// magicSize is enough of a file's start to know its packing.
const magicSize = 265

// packingOf returns the packing of a file that starts with some bytes, or nil if it is plain text.
func (o Options) packingOf(start []byte) *packing {
	characters, _ := charmap.ISO8859_1.NewDecoder().Bytes(start[:min(len(start), magicSize)]) // every byte has one
	for i := range packings {
		p := &packings[i]
		isLeftToDecoder := p.name == utf16 && o.Encoded
		if !isLeftToDecoder && p.magic.Match(characters) {
			return p
		}
	}
	return nil
}

// IsPlain reports whether the bytes of a file are the wanted text as they stand.
func (o Options) IsPlain(file io.ReaderAt) bool {
	start := make([]byte, magicSize)
	n, _ := file.ReadAt(start, 0) // a failure shows when the file is read
	return o.Member == "" && o.packingOf(start[:n]) == nil
}

// A Text is the text in a file or a pipe.
type Text struct {
	Layers []string // the names of the packings, outermost first
	Member string   // the file that was taken from an archive, or the sheet from a workbook
	Sheets []string // of a workbook: that one, and the others that have the fields

	// Of the stored bytes that hold the text, Done have been read. Size is zero for a pipe.
	Done, Size int64

	options  Options
	file     io.ReaderAt // nil for a pipe
	text     io.Reader
	decoders []*zstd.Decoder
}

// OpenFile returns the text in a file of some size. What it has found out is returned beside an error too.
func (o Options) OpenFile(file io.ReaderAt, size int64) (*Text, error) {
	t := &Text{options: o, Size: size}
	t.file = countedFile{file, &t.Done}
	return t, t.open(io.NewSectionReader(t.file, 0, size))
}

// OpenPipe returns the text in a pipe. It waits for the first line at most.
func (o Options) OpenPipe(pipe io.Reader) (*Text, error) {
	t := &Text{options: o}
	return t, t.open(countedPipe{pipe, &t.Done})
}

// open takes off one packing after the other.
func (t *Text) open(r io.Reader) error {
	const mostLayers = 4
	for len(t.Layers) <= mostLayers {
		buffered := bufio.NewReaderSize(r, 16<<10)
		start, err := t.peek(buffered)
		p := t.options.packingOf(start)
		switch {
		case err != nil && !errors.Is(err, io.EOF):
			return t.explain(err)
		case p == nil && t.options.Member != "" && t.Member == "":
			return errors.New("--member chooses a file in an archive, and this is none")
		case p == nil:
			t.text = buffered
			return nil
		}
		t.Layers = append(t.Layers, p.name)
		r, err = p.open(t, buffered)
		if err != nil {
			return t.explain(err)
		}
		if last := t.Layers[len(t.Layers)-1]; last == Parquet || last == XLSX {
			t.text = r
			return nil
		}
	}
	return fmt.Errorf("it is packed more than %d times over", mostLayers)
}

// peek returns the start of r. In a pipe it does not wait for more than a line, which may be all that comes for long.
func (t *Text) peek(r *bufio.Reader) (start []byte, err error) {
	for err == nil && len(start) < magicSize {
		isEnough := len(start) >= 2 && (t.options.packingOf(start) != nil || bytes.Contains(start, []byte{'\n'}))
		if isEnough && t.file == nil {
			break
		}
		start, err = r.Peek(max(len(start)+1, r.Buffered()))
	}
	return start, err
}

func (t *Text) Read(p []byte) (int, error) {
	n, err := t.text.Read(p)
	return n, t.explain(err)
}

// ErrCutShort is in the error for a file that ends too soon, as one does while it is being written.
var ErrCutShort = errors.New("cut short")

// explain puts an error of unpacking in words for the user. It returns any other as it is.
func (t *Text) explain(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return fmt.Errorf("the %s data is %w", strings.Join(t.Layers, " or "), ErrCutShort)
	}
	return explainZstd(err)
}

type countedFile struct {
	file io.ReaderAt
	done *int64
}

func (c countedFile) ReadAt(p []byte, offset int64) (int, error) {
	n, err := c.file.ReadAt(p, offset)
	*c.done += int64(n)
	return n, err
}

type countedPipe struct {
	pipe io.Reader
	done *int64
}

func (c countedPipe) Read(p []byte) (int, error) {
	n, err := c.pipe.Read(p)
	*c.done += int64(n)
	return n, err
}
