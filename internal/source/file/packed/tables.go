package packed

import (
	"archive/zip"
	"bufio"
	"bytes"
	"errors"
	"io"

	"paygraph/internal/source/file/packed/parquet"
	"paygraph/internal/source/file/packed/xlsx"
)

// These packings hold rows and not text. Each is given as text with one line for each row.
const (
	Parquet = "Parquet" // as JSON Lines
	XLSX    = "xlsx"    // as CSV
)

// Fields say what is wanted of a file that holds rows.
type Fields struct {
	Needed, Optional []string // columns, or dotted paths
	Only             bool     // the text need have no others
	DecimalComma     bool
}

// ErrNoColumn is in the error for a file that lacks a needed field.
var ErrNoColumn = parquet.ErrNoColumn

// needFile refuses a kind of file that is read from its end, if it comes from a pipe or from inside another packing.
func (t *Text) needFile(kind string) error {
	if t.file == nil || len(t.Layers) > 1 {
		return errors.New(kind + " has its index at its end, so it cannot come from a pipe or from another packing")
	}
	return nil
}

func openParquet(t *Text, _ *bufio.Reader) (io.Reader, error) {
	if err := t.needFile("a Parquet file"); err != nil {
		return nil, err
	}
	if t.options.Member != "" {
		return nil, errors.New("--member chooses a file in an archive or a sheet in a workbook, and this is Parquet")
	}
	f := t.options.Fields
	rows, err := parquet.Open(t.file, t.Size, parquet.Options{Needed: f.Needed, Optional: f.Optional, All: !f.Only})
	if err != nil {
		return nil, err
	}
	t.Size = rows.Size
	t.Done = 0
	return rows, nil
}

// openWorkbook takes over from openZip, for an archive that has turned out to be a workbook.
func openWorkbook(t *Text, archive *zip.Reader) (io.Reader, error) {
	t.Layers[len(t.Layers)-1] = XLSX
	f := t.options.Fields
	t.Done = 0
	options := xlsx.Options{Sheet: t.options.Member, Columns: f.Needed, DecimalComma: f.DecimalComma}
	table, err := xlsx.Open(archive, options)
	if err != nil {
		return nil, err
	}
	t.Member = table.Sheet
	t.Sheets = append([]string{table.Sheet}, table.Others...)
	t.Size = t.Done + table.Size
	return table, nil
}

// refuseCompound names what is in Microsoft's older container: a locked workbook, or one from before 2007.
func refuseCompound(_ *Text, r *bufio.Reader) (io.Reader, error) {
	const enough = 64 << 20
	start, err := io.ReadAll(io.LimitReader(r, enough))
	if err != nil {
		return nil, err
	}
	// The container lists its contents in UTF-16.
	if bytes.Contains(bytes.ReplaceAll(start, []byte{0}, nil), []byte("EncryptedPackage")) {
		return nil, errors.New("it is a workbook that is locked with a password; save a copy without one")
	}
	return nil, errors.New("it is an old .xls workbook, or another document of that time; save it as .xlsx or CSV")
}

// refuseRows returns the opener of a format that is known only to be refused.
func refuseRows(name string) opener {
	return func(*Text, *bufio.Reader) (io.Reader, error) {
		return nil, errors.New(name + " is not read; convert the file to Parquet or CSV")
	}
}
