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

// ParseDuration is [time.ParseDuration] with weeks and days in front: 2w, 30d, 1d12h. It refuses a negative.
func ParseDuration(s string) (time.Duration, error) {
	errForm := errors.New("write a number and a unit, such as 60s, 5m, 1h30m, 7d or 2w")
	var days uint64
	for _, unit := range []struct {
		name string
		days uint64
	}{{"w", 7}, {"d", 1}} {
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

// Seconds returns a span in its two largest units: 45s, 2m5s, 3h, 50y12d.
func Seconds[T ~int64](seconds T) string {
	units := []struct {
		name string
		size int64
	}{
		{"y", 365 * 86400},
		{"d", 86400},
		{"h", 3600},
		{"m", 60},
		{"s", 1},
	}
	n := int64(seconds)
	for i, unit := range units[:len(units)-1] {
		if n < unit.size {
			continue
		}
		s := strconv.FormatInt(n/unit.size, 10) + unit.name
		if next := units[i+1]; n%unit.size >= next.size {
			s += strconv.FormatInt(n%unit.size/next.size, 10) + next.name
		}
		return s
	}
	return strconv.FormatInt(n, 10) + "s"
}

// Duration is [Seconds] for a [time.Duration].
func Duration(d time.Duration) string { return Seconds(int64(d / time.Second)) }
