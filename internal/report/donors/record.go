package donors

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math/bits"
	"time"

	"paygraph/internal/report"
	"paygraph/internal/text"
)

// Where the fields are in a record.
const (
	recipientAt = 0
	nameAt      = 7
	zipAt       = 10
	dateAt      = 13
	amountAt    = 14
	otherAt     = 15
	fields      = 21
)

const zipDigits = 5

// The reasons for skipping a record that have an example.
const (
	wrongFields = "not 21 fields"
	badAmount   = "amount is no number"
	badDate     = "date is not real"
	badZip      = "zip is not five digits"
)

// A gift is a record that counts. It shares the line's memory.
type gift struct {
	recipient, name, zip, yearText []byte
	year                           uint16
	amount                         cents
}

// A record is a line, and where its first fields end.
type record struct {
	line []byte
	ends [otherAt + 1]int
}

// split reports whether the line has its 21 fields, and after them nothing but empty ones.
func (r *record) split(line []byte) bool {
	r.line = line
	// Fields are short, so one pass over eight bytes at a time is quicker than a search for each.
	found := 0
	for at := 0; at < len(line) && found < len(r.ends); at += 8 {
		for bars := barsIn(line[at:]); bars != 0 && found < len(r.ends); bars &= bars - 1 {
			r.ends[found] = at + bits.TrailingZeros64(bars)/8
			found++
		}
	}
	if found < len(r.ends) {
		return false
	}
	rest := line[r.ends[otherAt]:]
	const want = fields - len(r.ends)
	bars := bytes.Count(rest, []byte{'|'})
	if bars > want {
		return bytes.Count(bytes.TrimRight(rest, "| "), []byte{'|'}) <= want
	}
	return bars == want
}

// barsIn looks at the first eight bytes of a text. Its result has the high bit of a byte set where the text has a |.
func barsIn(text []byte) uint64 {
	const ones, lows = 0x0101010101010101, 0x7f7f7f7f7f7f7f7f
	if len(text) < 8 {
		var padded [8]byte
		copy(padded[:], text)
		text = padded[:]
	}
	w := binary.LittleEndian.Uint64(text) ^ '|'*ones
	return ^(w&lows + lows | w | lows)
}

func (r *record) field(i int) []byte {
	if i == 0 {
		return bytes.TrimSpace(r.line[:r.ends[0]])
	}
	return bytes.TrimSpace(r.line[r.ends[i-1]+1 : r.ends[i]])
}

// parse returns a record's gift, or the reason for skipping it.
func parse(line *report.Line) (g gift, reason string) {
	var r record
	if line.TooLong {
		return g, "too long"
	}
	if !r.split(line.Text) {
		return g, wrongFields
	}
	g.recipient = r.field(recipientAt)
	g.name = r.field(nameAt)
	zip, date, amount := r.field(zipAt), r.field(dateAt), r.field(amountAt)
	var isAmount, isDate bool
	g.amount, isAmount = parseCents(amount)
	g.year, isDate = yearOf(date)
	_, isZip := number(zip[:min(len(zip), zipDigits)])
	switch {
	case len(r.field(otherAt)) > 0:
		return g, "other id is set"
	case len(g.recipient) == 0:
		return g, "no recipient"
	case len(g.name) == 0:
		return g, "no name"
	case len(amount) == 0:
		return g, "no amount"
	case !isAmount:
		return g, badAmount
	case !isDate:
		return g, badDate
	case len(zip) < zipDigits || !isZip:
		return g, badZip
	}
	g.zip = zip[:zipDigits]
	g.yearText = date[len("MMDD"):]
	return g, ""
}

// yearOf returns the year of a date in the form MMDDYYYY, if there was such a day.
func yearOf(date []byte) (uint16, bool) {
	n, ok := number(date)
	if !ok || len(date) != len("MMDDYYYY") {
		return 0, false
	}
	month, day, year := int(n/1e6), int(n/1e4%100), int(n%1e4)
	if year == 0 || month < 1 || month > 12 || day < 1 {
		return 0, false
	}
	return uint16(year), day <= 28 || time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC).Day() == day
}

// example quotes what was wrong with a record.
func example(reason string, line *report.Line) string {
	var r record
	r.split(line.Text)
	switch reason {
	case wrongFields:
		return fmt.Sprintf("it has %d, separated by |", bytes.Count(line.Text, []byte{'|'})+1)
	case badAmount:
		return text.Quote(string(r.field(amountAt))) + " is not dollars and cents, under a trillion"
	case badDate:
		return text.Quote(string(r.field(dateAt))) + " is not a day in the form MMDDYYYY"
	case badZip:
		return text.Quote(string(r.field(zipAt)))
	}
	return ""
}
