package jsonl

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"friends/internal/rules"
)

// A scalar is the text of a JSON value, less any quotes, since exports put them around 64-bit ids.
// It is empty if the value is missing or null.
type scalar string

func (s *scalar) UnmarshalJSON(value []byte) error {
	if value[0] == '"' || string(value) == "null" {
		return json.Unmarshal(value, (*string)(s))
	}
	*s = scalar(value)
	return nil
}

// fields reads the fields of one record, and remembers the first that is missing or wrong.
type fields struct {
	err error
}

func (f *fields) fail(name string, text scalar, want string) {
	switch {
	case f.err != nil:
	case text == "":
		f.err = fmt.Errorf("%q is missing", name)
	default:
		f.err = fmt.Errorf("%q is %.60q: want %s", name, text, want)
	}
}

func (f *fields) id(name string, text scalar) rules.UserID {
	// A data frame with a gap in a column writes all of it as 1.0, 2.0 and so on.
	id, err := strconv.ParseInt(strings.TrimSuffix(string(text), ".0"), 10, 64)
	if err != nil {
		f.fail(name, text, "a whole number of up to 64 bits")
	}
	return rules.UserID(id)
}

func (f *fields) degrees(name string, text scalar) float64 {
	degrees, err := strconv.ParseFloat(string(text), 64)
	if err != nil {
		f.fail(name, text, "degrees")
	}
	return degrees
}

func (f *fields) point(p point[scalar]) rules.Point {
	return rules.Point{Lat: f.degrees("lat", p.Lat), Lng: f.degrees("lng", p.Lng)}
}

func (f *fields) pointOnGlobe(name string, p point[scalar]) rules.Point {
	place := f.point(p)
	if !place.OnGlobe() {
		f.fail(name, p.Lat+", "+p.Lng, "a lat within ±90 and a lng within ±180")
	}
	return place
}

func (f *fields) seconds(name string, text scalar) int64 {
	t, err := ParseTime(string(text))
	if err != nil {
		f.fail(name, text, timeExample)
	}
	return t.Unix()
}

// timeExample tells a person what ParseTime takes.
const timeExample = "a time with its zone, such as 2017-11-14T21:00:00Z"

// timeLayouts are RFC 3339, and the shorter offsets of strftime and PostgreSQL.
var timeLayouts = []string{time.RFC3339, "2006-01-02T15:04:05Z0700", "2006-01-02T15:04:05Z07"}

// ParseTime reads a time with its zone. Like RFC 3339, it allows a space for the T, and lower case.
func ParseTime(text string) (time.Time, error) {
	text = strings.Replace(strings.ToUpper(strings.TrimSpace(text)), " ", "T", 1)
	for _, layout := range timeLayouts {
		t, err := time.Parse(layout, text)
		if year := t.UTC().Year(); err == nil && 1 <= year && year <= 9999 { // the range of protobuf's times
			return t, nil
		}
	}
	return time.Time{}, errors.New("want " + timeExample)
}

// A point is read as scalars, and written as numbers.
type point[Degrees scalar | float64] struct {
	Lat Degrees `json:"lat"`
	Lng Degrees `json:"lng"`
}
