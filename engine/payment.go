package engine

import (
	"errors"
	"strconv"
	"time"
)

// A Time is a number of whole seconds since the Unix epoch.
type Time int64

// UTC returns t as a [time.Time].
func (t Time) UTC() time.Time { return time.Unix(int64(t), 0).UTC() }

// String returns t in RFC 3339.
func (t Time) String() string { return t.UTC().Format(time.RFC3339) }

// MarshalText returns t in RFC 3339.
func (t Time) MarshalText() ([]byte, error) { return []byte(t.String()), nil }

// UnmarshalText reads a time in RFC 3339, and drops its fraction.
func (t *Time) UnmarshalText(text []byte) error {
	parsed, err := time.Parse(time.RFC3339, string(text))
	*t = Time(parsed.Unix())
	return err
}

// A Payment is one transfer from Actor to Target. Names are compared byte for byte.
type Payment struct {
	Time          Time
	Actor, Target string
	Line          int64 // where the caller found it; only handed back in reports
}

// The reasons for which a payment is invalid. It then changes nothing.
var (
	ErrNoName      = errors.New("actor or target is empty")
	ErrSelfPayment = errors.New("actor and target are the same")
)

// An Outcome is what a valid payment did to the graph.
type Outcome uint8

// Late and Ahead payments are ignored: they leave the graph as it was.
const (
	NewEdge Outcome = iota // the two users had no edge
	Repeat                 // they had one
	Late                   // the payment was already out of the window
	Ahead                  // its date was taken to be wrong: see [Rules.MaxSkew] and [Graph.Ignore]
)

// Ignored reports whether the payment was left out of the graph.
func (o Outcome) Ignored() bool { return o >= Late }

// String returns "new edge", "repeat", "late" or "ahead".
func (o Outcome) String() string { return [...]string{"new edge", "repeat", "late", "ahead"}[o] }

// A Median is a median degree, counted in halves so that it is exact: 3 is 1.50.
type Median uint32

// Float64 returns the median degree.
func (m Median) Float64() float64 { return float64(m) / 2 }

// String returns the median degree with two decimals.
func (m Median) String() string {
	return strconv.FormatUint(uint64(m/2), 10) + [...]string{".00", ".50"}[m%2]
}

// A Result is the outcome of one payment, and the median after it.
type Result struct {
	Median  Median
	Outcome Outcome
}
