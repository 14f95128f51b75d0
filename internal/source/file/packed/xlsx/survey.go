package xlsx

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"paygraph/internal/text"
)

// A survey is what the first rows of a sheet show.
type survey struct {
	sheet  sheet
	width  int // of the widest row
	named  int // the most of the wanted columns that one row names
	header int // the number of the first row that names them all, or zero
}

// fitness says how likely the sheet is to be the one that is wanted.
func (s survey) fitness() int {
	const narrowestTable = 3
	return s.named*(narrowestTable+1) + min(s.width, narrowestTable)
}

// surveyAll surveys the sheets that the options allow. There is at least one.
func (w *workbook) surveyAll(o Options) (surveys []survey, _ error) {
	var names []string
	for _, s := range w.sheets {
		names = append(names, s.name)
		if o.Sheet != "" && !strings.EqualFold(s.name, o.Sheet) {
			continue
		}
		found, err := w.survey(s, o.Columns)
		if err != nil {
			return nil, err
		}
		surveys = append(surveys, found)
	}
	switch {
	case len(surveys) > 0:
		return surveys, nil
	case o.Sheet != "":
		return nil, fmt.Errorf("--member %s is not a sheet of the workbook, which has: %s",
			text.Quote(o.Sheet), text.List(names))
	}
	return nil, errors.New("the workbook has no sheet of cells")
}

func (w *workbook) survey(s sheet, columns []string) (survey, error) {
	const enoughRows = 200
	found := survey{sheet: s}
	rows := rowReader{book: w, sheet: s}
	for filled := 0; filled < enoughRows; {
		err := rows.next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return found, err
		}
		if len(rows.cells) > 0 {
			filled++
		}
		found.width = max(found.width, len(rows.cells))
		if named := countNamed(rows.cells, columns); named > found.named {
			found.named = named
			if named == len(columns) {
				found.header = rows.number
			}
		}
	}
	return found, nil
}

// countNamed returns how many of some names are among some cells.
func countNamed(cells, names []string) (n int) {
	for _, name := range names {
		if slices.ContainsFunc(cells, func(c string) bool { return strings.EqualFold(strings.TrimSpace(c), name) }) {
			n++
		}
	}
	return n
}

func isColumnNumber(name string) bool { return strings.Trim(name, "0123456789") == "" }
