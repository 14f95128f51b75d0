package xlsx

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"
)

// Options say which sheet is read, and how.
type Options struct {
	Sheet        string   // if it is empty, the first that has the columns
	Columns      []string // their names, in any letter case
	DecimalComma bool     // text has its amounts so, and numbers are written to match
}

// A Table reads the text of one sheet.
type Table struct {
	Sheet  string
	Others []string // the sheets that have the columns too; none if the options named one
	Size   int64    // of what is read, as it is stored

	rows    rowReader
	survey  survey
	written int // lines
	text    bytes.Buffer
	writer  *csv.Writer
	cells   []string
	err     error // that comes after text
}

// Open chooses a sheet. If none has the columns it takes the nearest, and the decoder will say what that lacks.
func Open(archive *zip.Reader, o Options) (*Table, error) {
	book, err := openWorkbook(archive)
	if err != nil {
		return nil, err
	}
	o.Columns = slices.DeleteFunc(slices.Clone(o.Columns), isColumnNumber)
	surveys, err := book.surveyAll(o)
	if err != nil {
		return nil, err
	}
	best := slices.MaxFunc(surveys, func(a, b survey) int { return a.fitness() - b.fitness() })
	t := &Table{
		Sheet:  best.sheet.name,
		Size:   int64(best.sheet.part.CompressedSize64),
		rows:   rowReader{book: book, sheet: best.sheet, decimalComma: o.DecimalComma},
		survey: best,
	}
	t.writer = csv.NewWriter(&t.text)
	if book.strings.part != nil {
		t.Size += int64(book.strings.part.CompressedSize64)
	}
	for _, s := range surveys {
		if s.sheet != best.sheet && s.fitness() == best.fitness() && (s.header > 0 || len(o.Columns) == 0) {
			t.Others = append(t.Others, s.sheet.name)
		}
	}
	return t, nil
}

func (t *Table) Read(p []byte) (int, error) {
	for t.text.Len() < len(p) && t.err == nil {
		t.err = t.nextLine()
	}
	if t.text.Len() > 0 {
		return t.text.Read(p)
	}
	return 0, t.err
}

func (t *Table) nextLine() error {
	err := t.rows.next()
	if err == nil {
		t.writeRow()
	}
	if errors.Is(err, io.EOF) {
		if err := t.rows.book.strings.finish(); err != nil {
			return damaged(err)
		}
	}
	return err
}

var withoutNewlines = strings.NewReplacer("\r\n", " ", "\r", " ", "\n", " ")

// writeRow writes the row that was just read, on the line of its number. Every row gets the width of the survey, so
// that a remark beside the table does not look like a cell too many.
func (t *Table) writeRow() {
	for range t.rows.number - t.written - 1 { // the empty rows before it, which a sheet does not store
		t.text.WriteByte('\n')
	}
	t.written = t.rows.number
	if t.rows.number < t.survey.header && len(t.rows.cells) > 0 {
		t.text.WriteString("# ") // a title, however many cells it has
	}
	t.cells = append(t.cells[:0], make([]string, t.survey.width)...)
	for i := range min(len(t.cells), len(t.rows.cells)) {
		t.cells[i] = withoutNewlines.Replace(t.rows.cells[i])
	}
	_ = t.writer.Write(t.cells) // a buffer does not fail
	t.writer.Flush()
}
