package engine

import (
	"errors"
	"math"
	"time"
)

// Rules say which payments count.
type Rules struct {
	// Window is how long a payment counts: whole seconds, from one second to 100 years of 365 days.
	// Or else it is [Forever].
	Window time.Duration

	// Inclusive keeps a payment that is exactly one window old.
	Inclusive bool

	// MaxSkew guards the clock against a wrong date, if it is not zero. A payment
	// more than MaxSkew ahead of the clock is ignored. But three such payments in a
	// row show a real gap, and the third counts. A payment that is more than MaxSkew
	// earlier than the one before it starts a new row.
	MaxSkew time.Duration
}

// Forever is the window in which nothing expires, and no payment is late. It is the longest duration of whole seconds.
const Forever time.Duration = math.MaxInt64 - math.MaxInt64%time.Second

const (
	// maxWindow is the longest of the others. The age of an edge must fit a stamp.
	maxWindow = 100 * 365 * 24 * time.Hour

	// foreverLifetime is millions of years, and yet a caller can add a few of it to a time without overflow.
	foreverLifetime Time = 1 << 48
)

func (r Rules) validate() error {
	isTooLong := r.Window > maxWindow && r.Window != Forever
	if r.Window < time.Second || isTooLong || r.Window%time.Second != 0 {
		return errors.New("the window must be whole seconds, from 1s to 100y")
	}
	if r.MaxSkew < 0 || r.MaxSkew%time.Second != 0 {
		return errors.New("the maximum skew must be whole seconds, and not negative")
	}
	return nil
}

// Lifetime returns the age at which a payment leaves the window. Under [Forever] that is millions of years.
func (r Rules) Lifetime() Time {
	if r.Window == Forever {
		return foreverLifetime
	}
	if r.Inclusive {
		return Time(r.Window/time.Second) + 1
	}
	return Time(r.Window / time.Second)
}

// realGapRun is how many payments in a row must be far ahead of the clock to show that the gap is real.
const realGapRun = 3

// A skewGuard remembers the run of payments that are far ahead of the clock.
type skewGuard struct {
	run  int64
	last Time
}

// doubts reports whether a payment at t must be ignored under [Rules.MaxSkew].
func (s *skewGuard) doubts(t, clock, maxSkew Time) bool {
	if t-clock > maxSkew {
		if s.last-t > maxSkew {
			s.run = 0
		}
		s.run++
		s.last = t
		if s.run < realGapRun {
			return true
		}
	}
	s.run = 0
	return false
}
