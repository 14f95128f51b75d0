package table

import "bytes"

// quotesSeen is what the earlier cells of a row had.
type quotesSeen struct {
	opening bool // a cell began with a quote
	stray   bool // such a cell had a quote inside that was not doubled
}

// cell reads the first cell of a text that may have quotes, and returns where it ends.
func (r *Row) cell(text []byte, delimiter byte, seen *quotesSeen) (cell []byte, end int, err error) {
	end = cellEnd(text, delimiter)
	cell = text[:end]
	start := skipSpaces(text, 0)
	opens := start < end && text[start] == '"'
	if opens || bytes.HasPrefix(text[start:end], []byte(textFormula)) {
		quote := start + bytes.IndexByte(text[start:], '"')
		inside, after, strays := r.unquote(text, quote+1, delimiter)
		if after > 0 && strays == noStray {
			seen.opening = true
			r.enclosed = append(r.enclosed, len(r.Cells))
			return withoutFormula(inside), after, nil
		}
	}
	quotes := bytes.Count(cell, []byte{'"'})
	if quotes == 0 || delimiter == '\t' {
		return cell, end, nil
	}

	paired := quotes%2 == 0
	endsInQuote := bytes.HasSuffix(bytes.TrimSpace(cell), []byte{'"'})
	mayEndEarlierCell := seen.opening && !opens && !paired && endsInQuote // as in "the "big", one"
	if seen.stray || mayEndEarlierCell {
		return nil, 0, ErrStrayQuote
	}
	if !opens {
		return cell, end, nil
	}

	seen.opening, seen.stray = true, true
	if paired && !endsInQuote && !bytes.Contains(cell, []byte(`\"`)) {
		return cell, end, nil // as in "Al" Ng
	}
	return r.cellWithStrays(text, start+1, delimiter)
}

// textFormula starts a cell such as ="007", by which an export keeps a spreadsheet from taking text for a number.
const textFormula = `="`

// withoutFormula returns the text of such a formula if a cell is one, and else the cell.
func withoutFormula(cell []byte) []byte {
	rest, opens := bytes.CutPrefix(cell, []byte(textFormula))
	if opens && len(rest) > 0 && bytes.IndexByte(rest, '"') == len(rest)-1 {
		return rest[:len(rest)-1]
	}
	return cell
}

// cellWithStrays reads a quoted cell that has quotes inside which are not doubled. Its text starts at text[i].
func (r *Row) cellWithStrays(text []byte, i int, delimiter byte) (cell []byte, end int, err error) {
	cell, end, strays := r.unquote(text, i, delimiter)
	if end == 0 {
		return nil, 0, ErrOpenQuote
	}
	if strays == strayAfterDelimiter { // it may open a later cell, after one that was never closed
		return nil, 0, ErrStrayQuote
	}
	r.enclosed = append(r.enclosed, len(r.Cells))
	return cell, end, nil
}

// A stray is the worst quote in a cell that was neither doubled nor the cell's end.
type stray uint8

const (
	noStray stray = iota
	strayInText
	strayAfterDelimiter
)

// unquote reads a cell from text[i], just after its opening quote. It returns where the delimiter
// after the closing quote is, or zero if no quote closes the cell.
func (r *Row) unquote(text []byte, i int, delimiter byte) (cell []byte, end int, worst stray) {
	start := len(r.unquoted)
	for {
		n := bytes.IndexByte(text[i:], '"')
		if n < 0 {
			return nil, 0, worst
		}
		r.unquoted = append(r.unquoted, text[i:i+n]...)
		i += n + 1
		if end, closes := closesAt(text, i, delimiter); closes {
			return r.unquoted[start:], end, worst
		}
		before := bytes.TrimRight(r.unquoted[start:], " ")
		switch {
		case text[i] == '"':
			i++
		case len(before) > 0 && before[len(before)-1] == delimiter:
			worst = strayAfterDelimiter
		default:
			worst = max(worst, strayInText)
		}
		r.unquoted = append(r.unquoted, '"')
	}
}

// closesAt reports whether the quote before text[i] ends its cell, and where the delimiter after it is.
// Blanks may come between the two. Some banks put a tab there, so that a spreadsheet takes the cell for text.
func closesAt(text []byte, i int, delimiter byte) (end int, closes bool) {
	for delimiter != Blanks && i < len(text) && text[i] != delimiter && (text[i] == ' ' || text[i] == '\t') {
		i++
	}
	return i, cellEnd(text[i:min(i+1, len(text))], delimiter) == 0
}

func skipSpaces(text []byte, i int) int {
	for i < len(text) && text[i] == ' ' {
		i++
	}
	return i
}
