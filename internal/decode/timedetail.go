package decode

import (
	"regexp"
	"slices"
	"strings"

	"paygraph/internal/text"
)

var (
	dayAndMonth = regexp.MustCompile(`^\d{1,2}[/.-]\d{1,2}[/.-]\d{2,4}\b`)
	dateAlone   = regexp.MustCompile(`^(\d+[/.-]\d+[/.-]\d+|20\d{6})$`)
	zoneName    = regexp.MustCompile(`\d [A-Z]{3,5}$`)
	timeParts   = regexp.MustCompile(`^(\d{1,4})([/.-])\d{1,2}[/.-](\d{1,4})(T|,? +)\d{1,2}:\d\d(:\d\d)?( ?)([AP]M)?$`)
)

// timeDetail says why a value is no time, and which --time-format would read it.
func timeDetail(format, value string) string {
	quoted := text.Quote(value)
	if format != "" {
		return quoted + " does not fit --time-format '" + format + "'"
	}
	fitting, ambiguous := formatsFor(value), dayAndMonth.MatchString(value)
	_, numeric := number([]byte(value))
	switch {
	case dateAlone.MatchString(value):
		return quoted + " is a date without a time of day"
	case ambiguous && len(fitting) == 0:
		return quoted + " does not say which is the day and which the month; add a --time-format such as '%m/%d/%Y %H:%M:%S'"
	case ambiguous:
		return quoted + " does not say which is the day and which the month; add --time-format '" + strings.Join(fitting, "' or '") + "'"
	case len(fitting) > 0:
		return quoted + " is not in RFC 3339; add --time-format '" + fitting[0] + "'"
	case numeric:
		return quoted + " is not a likely epoch time; if a spreadsheet counted days, format the column as a date and time; if these are seconds, add --time-format '%s'"
	case zoneName.MatchString(value) && !strings.HasSuffix(value, "UTC"):
		return quoted + " names a zone, which can mean several offsets; write the offset, such as -07:00"
	}
	return quoted + " is not a real time in RFC 3339, epoch seconds or milliseconds; --time-format reads other forms"
}

// formatsFor returns the usual layouts that read a value.
func formatsFor(value string) []string {
	formats := []string{"%Y%m%d%H%M%S", "%Y%m%d%H%M"}
	if m := timeParts.FindStringSubmatch(value); m != nil {
		first, mark, last, between, seconds, space, half := m[1], m[2], m[3], m[4], m[5], m[6], m[7]
		year, clock := "%Y", "%H:%M"
		if len(last) == 2 {
			year = "%y"
		}
		if seconds != "" {
			clock += ":%S"
		}
		if half != "" {
			clock = strings.Replace(clock, "%H", "%I", 1) + space + "%p"
		}
		layout := func(date ...string) string { return strings.Join(date, mark) + between + clock }
		formats = []string{layout("%m", "%d", year), layout("%d", "%m", year)}
		if len(first) == 4 {
			formats = []string{layout("%Y", "%m", "%d")}
		}
	}
	return slices.DeleteFunc(formats, func(format string) bool {
		_, err := parseWith(format, value)
		return err != nil
	})
}
