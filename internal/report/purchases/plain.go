package purchases

import "paygraph/internal/decode/table"

// maxDigits is how many a number may have, so that it fits a uint64.
const maxDigits = 19

// plainNumbers reads the usual row in one pass, which is quicker than splitting it. That row has the
// header's width and no quote, and its two numbers are digits alone. For any other, ok is false.
func plainNumbers(row []byte, l *table.Layout) (a, b uint64, ok bool) {
	if l.Columns == nil || l.Delimiter == table.Blanks {
		return 0, 0, false
	}
	i := 0
	for column := range l.Width {
		start := i
		var n uint64
		for ; i < len(row) && row[i]-'0' <= 9; i++ {
			n = n*10 + uint64(row[i]-'0')
		}
		digits := i - start
		for ; i < len(row) && row[i] != l.Delimiter; i++ {
			if row[i] == '"' {
				return 0, 0, false
			}
		}
		isNumber := digits == i-start && digits > 0 && digits <= maxDigits
		switch column {
		case l.Columns[0]:
			a, ok = n, isNumber
		case l.Columns[1]:
			b, ok = n, isNumber
		default:
			ok = true
		}
		if !ok || i > len(row) {
			return 0, 0, false
		}
		i++
	}
	return a, b, i > len(row)
}
