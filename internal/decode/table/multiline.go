package table

import (
	"bytes"

	"paygraph/internal/decode/lines"
)

// rowsThatRefute is how many whole rows, one after another, show that the quote before them was never closed.
const rowsThatRefute = 3

// RowLength returns the length of the first row in some whole lines, with its line ending.
// It returns zero if that depends on lines that have not come. With final set, no more lines will come.
//
// By RFC 4180 a row goes on past a newline while a quote is open. But a quote that was never meant
// to be open must not swallow the rows after it. So a row is only its first line if the quote is
// not properly closed within [lines.Max] bytes, or if isRow accepts the lines that follow.
func (l *Layout) RowLength(text []byte, isRow func(line []byte) bool, final bool) int {
	first, rest := lines.Next(text)
	alone := len(text) - len(rest)
	if bytes.Count(first, []byte{'"'})%2 == 0 {
		return alone
	}
	if open, _ := scanQuotes(lines.Clean(first), false, l.Delimiter); !open {
		return alone
	}
	// A first line that is whole as it stands needs only one row after it to show that its quote is text.
	firstIsWhole := l.wholeWithoutQuote(first)
	rows := 0 // how many lines in succession, up to this one, are rows
	for len(rest) > 0 {
		var line []byte
		line, rest = lines.Next(rest)
		open, proper := scanQuotes(line, true, l.Delimiter)
		if isRow(line) {
			rows++
		} else {
			rows = 0
		}
		length := len(text) - len(rest)
		refuted := firstIsWhole && rows > 0 || open && rows >= rowsThatRefute
		if !proper || length > lines.Max || refuted {
			return alone
		}
		if !open {
			return length
		}
	}
	if final {
		return alone
	}
	return 0
}

// wholeWithoutQuote reports whether a line that ends in an open quote looks like a whole row if that quote is text.
// A quote in the last cell says nothing either way, except between tabs, where quoting is rare.
func (l *Layout) wholeWithoutQuote(line []byte) bool {
	var row Row
	row.splitPlain(line, l.Delimiter)
	if len(row.Cells) != l.Width {
		return false
	}
	return l.Delimiter == '\t' || !bytes.HasPrefix(row.Cell(l.Width-1), []byte{'"'})
}

// scanQuotes reports whether a quote is open at the end of a line. If one was open at its start,
// it also reports whether that quote is proper: closed at the end of a cell, or still open.
func scanQuotes(line []byte, openAtStart bool, delimiter byte) (open, proper bool) {
	if openAtStart {
		after, closed := afterClosingQuote(line)
		if !closed {
			return true, true
		}
		if _, endsCell := closesAt(after, 0, delimiter); !endsCell {
			return false, false
		}
		line, _ = nextCell(after, delimiter)
	}
	for more := true; more; {
		start := skipSpaces(line, 0)
		if start < len(line) && line[start] == '"' {
			after, closed := afterClosingQuote(line[start+1:])
			if !closed {
				return true, true
			}
			line = after
		}
		line, more = nextCell(line, delimiter)
	}
	return false, true
}

// afterClosingQuote returns the text after the first quote that is not doubled, and reports whether there is one.
func afterClosingQuote(text []byte) (rest []byte, found bool) {
	for {
		_, after, found := bytes.Cut(text, []byte{'"'})
		if !found {
			return nil, false
		}
		afterPair, doubled := bytes.CutPrefix(after, []byte{'"'})
		if !doubled {
			return after, true
		}
		text = afterPair
	}
}

// nextCell returns the text after the first delimiter, and reports whether there is one.
func nextCell(text []byte, delimiter byte) (rest []byte, found bool) {
	return afterDelimiter(text[cellEnd(text, delimiter):], delimiter)
}
