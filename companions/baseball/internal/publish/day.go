package publish

import (
	"fmt"
	"time"
)

// A Day is a date, as in 2017-03-01. Days sort as strings do.
type Day string

// ParseDay reads a date.
func ParseDay(text string) (Day, error) {
	if _, err := time.Parse(time.DateOnly, text); err != nil {
		return "", fmt.Errorf("%q is not a date such as 2017-03-01", text)
	}
	return Day(text), nil
}

// Today returns the date in UTC.
func Today() Day { return dayOf(time.Now()) }

// AfterTomorrow tells whether the day has not begun anywhere: no time zone is a whole day ahead of UTC.
func (d Day) AfterTomorrow() bool { return d > dayOf(time.Now().Add(24*time.Hour)) }

func dayOf(t time.Time) Day { return Day(t.UTC().Format(time.DateOnly)) }
