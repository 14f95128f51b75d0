package decode

import (
	"errors"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"paygraph/internal/batch"
)

// A Format is a way to write a payment, by the name that --format and a state have for it.
type Format string

// The formats that other code asks for by name. A table's header shows its delimiter, so CSV stands for any table.
// The first line shows how JSON is laid out, so JSONLines stands for any JSON.
const (
	JSONLines Format = "jsonl"
	CSV       Format = "csv"
	Parquet   Format = "parquet"
	XLSX      Format = "xlsx"
)

// formats is the table of all formats. The first is that of a file whose name implies none.
var formats = []*format{&jsonFormat, &tableFormat, &parquetFormat, &xlsxFormat}

// A format is what the rest of the package needs to know of one.
type format struct {
	name    Format
	aliases []string // other values of --format, and other ends of a file's name, that mean it
	framing framing

	// stored says that a file holds rows and no text. Its source writes them as text, in UTF-8 and with standard times.
	stored bool

	// decode adds a row to a batch for each record of a chunk. With one record a line, it calls
	// [Decoder.decodeLine] until no text is left. The value of the field d.wanted[i] goes in v[i].
	decode func(*Decoder, Chunk, *batch.Batch)

	// reread finds the values of an invalid line again, to explain it. If one is missing, or the reason
	// was one of the format's own, it says why.
	reread func(d *Decoder, line []byte, v *values) (whyMissing string)
}

// A framing says where the records of a format end.
type framing uint8

const (
	oneALine   framing = iota
	tableRows          // at a newline outside quotes
	jsonValues         // as the first line shows: at a newline, or at the end of an object
)

// FormatNames returns what --format takes.
func FormatNames() (names []string) {
	for _, f := range formats {
		names = append(names, string(f.name))
	}
	return names
}

// ParseFormat returns the format that a flag's value or a file's extension names.
func ParseFormat(name string) (Format, error) {
	name = strings.ToLower(name)
	for _, f := range formats {
		if name == string(f.name) || slices.Contains(f.aliases, name) {
			return f.name, nil
		}
	}
	return formats[0].name, errors.New("the formats are " + strings.Join(FormatNames(), ", ") + " and tsv")
}

// notOfTheFormat matches what compression and rotation add to a file's name.
var notOfTheFormat = regexp.MustCompile(`(\.gz|\.zst|\.zstd|\.bz2|[0-9.-])*$`)

// FormatOf returns the format that a file's name implies: feed.csv, feed.tsv.gz, feed.csv.1.
func FormatOf(path string) Format {
	name := notOfTheFormat.ReplaceAllString(strings.ToLower(path), "")
	format, _ := ParseFormat(strings.TrimPrefix(filepath.Ext(name), "."))
	return format
}

// IsTable reports whether the format has rows of cells, under a header or not.
func (name Format) IsTable() bool { return name.entry().framing == tableRows }

// entry returns the format's entry in the table.
func (name Format) entry() *format {
	i := slices.IndexFunc(formats, func(f *format) bool { return f.name == name })
	return formats[max(i, 0)]
}
