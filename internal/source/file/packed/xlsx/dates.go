package xlsx

import (
	"math"
	"regexp"
	"strings"
	"time"
)

// A date is stored as a number of days. Only its cell's style says that it is one.

// readStyles notes which styles show a date or a time.
func (w *workbook) readStyles(name string) error {
	type numberFormat struct {
		ID   int    `xml:"numFmtId,attr"`
		Code string `xml:"formatCode,attr"`
	}
	var styles struct {
		Custom []numberFormat `xml:"numFmts>numFmt"`
		OfCell []numberFormat `xml:"cellXfs>xf"`
	}
	if err := w.decode(name, &styles); err != nil {
		return err
	}
	custom := map[int]bool{}
	for _, format := range styles.Custom {
		custom[format.ID] = showsDate(format.Code)
	}
	for _, style := range styles.OfCell {
		isDate, isCustom := custom[style.ID]
		w.isDate = append(w.isDate, isDate || !isCustom && isBuiltInDate(style.ID))
	}
	return nil
}

// isBuiltInDate reports whether a format that needs no code shows a date or a time, in some language.
func isBuiltInDate(id int) bool {
	for _, span := range [][2]int{{14, 22}, {27, 36}, {45, 47}, {50, 58}, {71, 81}} {
		if span[0] <= id && id <= span[1] {
			return true
		}
	}
	return false
}

// literals matches what a format's code shows as it is, and its colours, conditions and locales.
var literals = regexp.MustCompile(`"[^"]*"|[\\_*].|\[[^\]]*\]`)

// showsDate reports whether a format's code has a part of a date or a time, and no place for a plain number's digits.
func showsDate(code string) bool {
	code = strings.ToLower(literals.ReplaceAllString(code, ""))
	code = strings.ReplaceAll(code, "s.0", "s") // a fraction of a second
	return strings.ContainsAny(code, "ymdhs") && !strings.Contains(code, "general") &&
		!strings.Contains(code, "#") && !strings.Contains(code, "0.0")
}

// dateText returns the time that a count of days stands for, and reports whether it stands for one.
// A midnight is only a date, and less than a day only a time, so that --date-field can join the two.
func (w *workbook) dateText(days float64) (string, bool) {
	const (
		day     = 24 * time.Hour
		tooLate = 2_958_466 // the year 10000
		leapDay = 60        // of 1900, which spreadsheets count though it never was
	)
	if !(days >= 0 && days < tooLate) {
		return "", false
	}
	start := time.Date(1899, time.December, 30, 0, 0, 0, 0, time.UTC)
	switch {
	case w.from1904:
		start = time.Date(1904, time.January, 1, 0, 0, 0, 0, time.UTC)
	case days < leapDay:
		start = start.Add(day)
	}
	// A spreadsheet keeps milliseconds. What is finer is the error of the binary fraction.
	sinceStart := int64(math.Round(days * float64(day.Milliseconds())))
	t := time.UnixMilli(start.UnixMilli() + sinceStart).UTC()
	switch {
	case sinceStart < day.Milliseconds():
		return t.Format(time.TimeOnly), true
	case sinceStart%day.Milliseconds() == 0:
		return t.Format(time.DateOnly), true
	}
	return t.Format("2006-01-02T15:04:05"), true
}
