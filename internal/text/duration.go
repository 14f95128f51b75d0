package text

import (
	"cmp"
	"errors"
	"math"
	"strconv"
	"strings"
	"time"
)

const day = 24 * time.Hour

// ParseDuration is [time.ParseDuration] with years of 365 days, weeks and days in front: 5y, 2w, 30d, 1d12h.
// It refuses a negative.
func ParseDuration(s string) (time.Duration, error) {
	errForm := errors.New("write a number and a unit, such as 60s, 5m, 1h30m, 7d, 2w or 3y")
	var days uint64
	for _, unit := range []struct {
		name string
		days uint64
	}{{"y", 365}, {"w", 7}, {"d", 1}} {
		if before, after, ok := strings.Cut(s, unit.name); ok {
			n, err := strconv.ParseUint(before, 10, 16)
			days += n * unit.days
			if err != nil || days > math.MaxUint16 {
				return 0, errForm
			}
			s = cmp.Or(after, "0s")
		}
	}
	rest, err := time.ParseDuration(s)
	total := time.Duration(days)*day + rest
	if err != nil || rest < 0 || total < 0 {
		return 0, errForm
	}
	return total, nil
}

// spanUnits are those that a span is written in, with their seconds.
var spanUnits = []struct {
	name string
	size int64
}{
	{"y", 365 * 86400},
	{"d", 86400},
	{"h", 3600},
	{"m", 60},
	{"s", 1},
}

// Seconds returns a span in its two largest units: 45s, 2m5s, 3h, 50y12d.
func Seconds[T ~int64](seconds T) string {
	n := int64(seconds)
	for i, unit := range spanUnits[:len(spanUnits)-1] {
		if n >= unit.size {
			return ExactSeconds(n - n%spanUnits[i+1].size)
		}
	}
	return strconv.FormatInt(n, 10) + "s"
}

// ExactSeconds returns a span that is not negative in all the units that it needs: 1h30m15s.
func ExactSeconds(seconds int64) string {
	var words strings.Builder
	for _, unit := range spanUnits {
		if seconds >= unit.size {
			words.WriteString(strconv.FormatInt(seconds/unit.size, 10) + unit.name)
		}
		seconds %= unit.size
	}
	return cmp.Or(words.String(), "0s")
}

// Duration is [Seconds] for a [time.Duration].
func Duration(d time.Duration) string { return Seconds(int64(d / time.Second)) }
