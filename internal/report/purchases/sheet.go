package purchases

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"paygraph/internal/decode/table"
	"paygraph/internal/decode/times"
	"paygraph/internal/report"
	"paygraph/internal/text"
	"paygraph/internal/text/tally"
)

// A Sheet is a table of which two columns of whole numbers matter.
type Sheet struct {
	Rows    int64 // that counted
	Skipped tally.Tally

	names  []string                            // of the two columns
	use    func(a, b uint64, row *report.Line) // takes the numbers of each good row
	row    table.Row
	layout table.Layout // without columns until the header is found
	search headerSearch

	// withoutHeader returns the layout of a first row that needs no header. It is nil if there must be one.
	withoutHeader func(*table.Row) (table.Layout, bool)

	held      []byte  // lines of a row that may go on, because a quote is open
	heldLines []int64 // their numbers
}

// A headerSearch is what the lines before a header have shown.
type headerSearch struct {
	titles  int    // how many there were
	problem string // what is wrong with the one that was most like a header
	lacking int    // how many of the names that one lacks
	named   bool   // one had names for its columns, so they cannot be taken by their positions
}

// maxTitles is how many lines may come before the header.
const maxTitles = 100

// addRow takes a whole row, which may be the header or a title. It fails only if the sheet has no header.
func (s *Sheet) addRow(line *report.Line) error {
	if table.Empty(line.Text) && !line.TooLong {
		return nil
	}
	if s.layout.Columns == nil && !s.startsWithoutHeader(line) {
		return s.seekHeader(line)
	}
	splitErr := s.row.SplitBy(line.Text, &s.layout)
	switch {
	case line.TooLong:
		s.skip("too long", line, nil)
	case splitErr != nil:
		s.skip(splitErr.Error(), line, nil)
	case s.row.Overflows(&s.layout):
		s.skip("extra cells", line, nil)
	default:
		s.useCells(line)
	}
	return nil
}

// useCells passes on the two numbers of the row that was just split, or skips it.
func (s *Sheet) useCells(line *report.Line) {
	a, okA := wholeNumber(s.cell(0))
	b, okB := wholeNumber(s.cell(1))
	switch {
	case okA && okB:
		s.use(a, b, line)
	case len(s.lacks()) == 0:
		// It is the header again, in files that were joined.
	case !okA:
		s.skipBadCell(0, line)
	default:
		s.skipBadCell(1, line)
	}
}

// cell returns the row's cell in the column of s.names[i].
func (s *Sheet) cell(i int) []byte { return s.row.Cell(s.layout.Columns[i]) }

func (s *Sheet) skipBadCell(i int, line *report.Line) {
	s.skip("bad "+s.names[i], line, func() string { return notANumber(s.cell(i)) })
}

func (s *Sheet) skip(reason string, line *report.Line, example func() string) {
	line.Skip(&s.Skipped, reason, example)
}

func (s *Sheet) startsWithoutHeader(line *report.Line) bool {
	if s.withoutHeader == nil || s.search.named {
		return false
	}
	delimiter := s.row.Guess(line.Text, table.Delimiters)
	layout, ok := s.withoutHeader(&s.row)
	if ok {
		layout.Delimiter = delimiter
		s.layout = layout
	}
	return ok
}

func (s *Sheet) seekHeader(line *report.Line) error {
	for _, delimiter := range []byte(table.Delimiters) {
		if s.row.Split(line.Text, delimiter) == nil && len(s.lacks()) == 0 {
			columns := []int{s.column(s.names[0]), s.column(s.names[1])}
			s.layout = table.Layout{Delimiter: delimiter, Columns: columns, Width: len(s.row.Cells)}
			return nil
		}
	}
	s.row.Guess(line.Text, table.Delimiters)
	lacks := s.lacks()
	isFirstNamed := !s.search.named && namesColumns(&s.row)
	s.search.named = s.search.named || isFirstNamed
	if s.search.problem == "" || len(lacks) < s.search.lacking || isFirstNamed {
		s.search.lacking = len(lacks)
		s.search.problem = fmt.Sprintf("no column is named %s; line %d has: %s",
			strings.Join(lacks, " or "), line.Number, text.List(s.row.Filled()))
		if !utf8.Valid(line.Text) {
			s.search.problem += "; it is not UTF-8, so name its encoding with --encoding"
		}
	}
	s.search.titles++
	if s.search.titles > maxTitles {
		return s.Check()
	}
	return nil
}

// column returns the first cell of the row that has the letters of a name, as Department Id and departmentId have
// those of department_id. It returns -1 if none has.
func (s *Sheet) column(name string) int {
	return slices.IndexFunc(s.row.Cells, func(cell []byte) bool {
		return strings.EqualFold(lettersOf(string(cell)), lettersOf(name))
	})
}

func lettersOf(name string) string {
	isFiller := func(r rune) bool { return unicode.IsSpace(r) || unicode.IsPunct(r) }
	return strings.Join(strings.FieldsFunc(name, isFiller), "")
}

// lacks returns the names that no cell of the row has.
func (s *Sheet) lacks() []string {
	return slices.DeleteFunc(slices.Clone(s.names), func(name string) bool { return s.column(name) >= 0 })
}

// namesColumns reports whether a row is more like a header than a title: it has three cells or more, and no number.
func namesColumns(row *table.Row) bool {
	cells := row.Filled()
	return len(cells) >= 3 && !slices.ContainsFunc(cells, times.IsNumber)
}

// Check ends a file of the sheet, and reports one that has no header. Another file may follow, with its own.
func (s *Sheet) Check() error {
	defer func() {
		s.layout = table.Layout{}
		s.search = headerSearch{}
	}()
	if err := s.release(true); err != nil {
		return err
	}
	if s.layout.Columns != nil {
		return nil
	}
	if s.search.problem != "" {
		return errors.New(s.search.problem)
	}
	return errors.New("it is empty, and needs a header with " + strings.Join(s.names, " and "))
}
