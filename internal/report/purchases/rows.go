package purchases

import (
	"bytes"
	"math/bits"

	"paygraph/internal/decode/lines"
	"paygraph/internal/report"
)

// add takes a line of the sheet. It fails only if that has no header.
func (s *Sheet) add(line *report.Line) error {
	if len(s.held) == 0 && !line.TooLong {
		a, b, isPlain := plainNumbers(line.Text, &s.layout)
		if isPlain {
			s.use(a, b, line)
			return nil
		}
	}
	quotes := bytes.Count(line.Text, []byte{'"'})
	mayGoOn := quotes%2 == 1 && s.layout.Columns != nil && !line.TooLong
	if len(s.held) == 0 && !mayGoOn {
		return s.addRow(line)
	}
	s.held = append(s.held, line.Text...)
	s.held = append(s.held, '\n')
	s.heldLines = append(s.heldLines, line.Number)

	// A line without a quote cannot close one. So that a long cell is not scanned
	// again with each such line, that is done only when their number has doubled.
	doubled := bits.OnesCount(uint(len(s.heldLines))) == 1
	if quotes > 0 || doubled {
		return s.release(false)
	}
	return nil
}

// release adds the rows among the held lines whose ends are known. If final is set, no more lines will come.
func (s *Sheet) release(final bool) error {
	for len(s.held) > 0 {
		size := s.layout.RowLength(s.held, s.isRow, final)
		if size == 0 {
			return nil
		}
		row := &report.Line{Number: s.heldLines[0], Text: s.held[:size-1], TooLong: size-1 > lines.Max}
		s.heldLines = s.heldLines[bytes.Count(s.held[:size], []byte{'\n'}):]
		s.held = s.held[size:]
		if err := s.addRow(row); err != nil {
			return err
		}
	}
	return nil
}

// isRow reports whether a line by itself has both numbers.
func (s *Sheet) isRow(line []byte) bool {
	if s.row.SplitBy(line, &s.layout) != nil {
		return false
	}
	_, okA := wholeNumber(s.cell(0))
	_, okB := wholeNumber(s.cell(1))
	return okA && okB
}
