package donors

import (
	"fmt"
	"math/bits"
	"regexp"
	"strconv"
	"strings"

	"paygraph/internal/text"
)

// A Percentile is a number above 0 and up to 100, held exactly: it counts steps of 10⁻¹⁵ percent.
type Percentile uint64

// Percent is the percentile 1.
const Percent Percentile = 1e15

var percentileForm = regexp.MustCompile(`^\+?0*(\d{0,3})(?:\.(\d{0,15})0*)?$`)

// ParsePercentile reads 30 or 99.9.
func ParsePercentile(s string) (Percentile, error) {
	if m := percentileForm.FindStringSubmatch(strings.TrimSpace(s)); m != nil {
		const decimals = 15
		n, _ := strconv.ParseUint(m[1]+m[2]+strings.Repeat("0", decimals-len(m[2])), 10, 64) // 18 digits fit
		if p := Percentile(n); p > 0 && p <= 100*Percent {
			return p, nil
		}
	}
	return 0, fmt.Errorf("the percentile must be a number above 0 and up to 100, such as 30 or 99.9, not %s",
		text.Quote(s))
}

// rank returns ⌈p·n/100⌉.
func (p Percentile) rank(n int) int {
	high, low := bits.Mul64(uint64(p), uint64(n))
	rank, rest := bits.Div64(high, low, uint64(100*Percent))
	return int(rank + min(rest, 1))
}
