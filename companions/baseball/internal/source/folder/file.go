package folder

import (
	"bufio"
	"compress/gzip"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"baseball/internal/lahman"
)

// A File is the CSV file of one table.
type File struct {
	Header []string

	path      string
	table     lahman.Table
	layout    lahman.Layout
	separator rune
	encoding  string // as Spark names it
}

func openFile(ctx context.Context, path string, table lahman.Table) (*File, error) {
	f := &File{path: path, table: table}
	hasRows := false
	err := f.EachRow(ctx, func([]string) error {
		hasRows = true
		return nil
	})
	if err != nil {
		return nil, err
	}
	if !hasRows {
		return nil, fmt.Errorf("%s: it has a header, but no rows", path)
	}
	return f, nil
}

// EachRow calls use with the trimmed cells of each row that is not blank. The slice
// is valid only during the call. A row that does not suit the table is an error.
func (f *File) EachRow(ctx context.Context, use func(cells []string) error) error {
	file, err := os.Open(f.path)
	if err != nil {
		return err
	}
	defer file.Close()

	rows, err := f.readHeader(file)
	if err != nil {
		return fmt.Errorf("%s: %w", f.path, err)
	}
	for ctx.Err() == nil {
		cells, err := f.readRow(rows)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return fmt.Errorf("%s: %w", f.path, err)
		}
		if err := use(cells); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// readHeader notes how the file is laid out, and returns a reader of its rows.
func (f *File) readHeader(r io.Reader) (*csv.Reader, error) {
	if strings.HasSuffix(f.path, ".gz") {
		unzipped, err := gzip.NewReader(r)
		if err != nil {
			return nil, fmt.Errorf("it is not gzipped: %w", err)
		}
		r = unzipped
	}
	buffered := bufio.NewReader(r)
	start, _ := buffered.Peek(buffered.Size()) // a failure comes again with the first Read
	f.separator = separatorOf(string(start))
	f.encoding = encodingOf(string(start))
	if firstLineEndsInCR.Match(start) {
		return nil, errors.New("its lines end in CR alone; save it with LF or CRLF")
	}

	rows := csv.NewReader(transform.NewReader(buffered, unicode.BOMOverride(transform.Nop)))
	rows.Comma = f.separator
	rows.FieldsPerRecord = -1 // a blank row may have any number of cells
	rows.ReuseRecord = true
	rows.TrimLeadingSpace = f.separator != '\t'
	header, err := rows.Read()
	if errors.Is(err, io.EOF) {
		return nil, errors.New("it is empty")
	}
	if err != nil {
		return nil, err
	}
	f.Header = slices.Clone(trim(header))
	f.layout, err = f.table.Locate(f.Header)
	if err != nil {
		return nil, fmt.Errorf("in its first line, %w", err)
	}
	return rows, nil
}

// firstLineEndsInCR allows for the zero bytes that UTF-16 puts between CR and LF.
var firstLineEndsInCR = regexp.MustCompile(`^[^\n]*\r\x00*[^\x00\r\n]`)

// separatorOf returns the first comma, semicolon or tab. Lahman's column names have none of them.
func separatorOf(start string) rune {
	if i := strings.IndexAny(start, ",;\t"); i >= 0 {
		return rune(start[i])
	}
	return ','
}

func encodingOf(start string) string {
	if strings.HasPrefix(start, "\xff\xfe") || strings.HasPrefix(start, "\xfe\xff") {
		return "UTF-16"
	}
	return "UTF-8"
}

func (f *File) readRow(rows *csv.Reader) ([]string, error) {
	for {
		cells, err := rows.Read()
		if errors.Is(err, io.ErrUnexpectedEOF) {
			return nil, errors.New("it is cut short")
		}
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(trim(cells), func(cell string) bool { return cell != "" }) {
			continue
		}
		if err := f.check(cells); err != nil {
			line, _ := rows.FieldPos(0)
			return nil, fmt.Errorf("line %d: %w", line, err)
		}
		return cells, nil
	}
}

func (f *File) check(cells []string) error {
	if len(cells) != len(f.Header) {
		return fmt.Errorf("the header has %d cells, and this row has %d", len(f.Header), len(cells))
	}
	for _, column := range f.table.Columns {
		at, ok := f.layout[column.Name]
		if !ok {
			continue
		}
		if err := CheckEncoding(column.Name, cells[at]); err != nil {
			return err
		}
		if err := column.Check(cells[at]); err != nil {
			return err
		}
	}
	return nil
}

// CheckEncoding returns an error if a cell is not UTF-8. Spark would read all
// such bytes as one and the same character, and so could take two players for one.
func CheckEncoding(column, cell string) error {
	if !utf8.ValidString(cell) {
		return fmt.Errorf("%s is %.40q, which is not UTF-8; save the file as UTF-8", column, cell)
	}
	return nil
}

func trim(cells []string) []string {
	for i, cell := range cells {
		cells[i] = strings.Trim(cell, lahman.Blanks)
	}
	return cells
}
