package monitor

import (
	"cmp"
	"slices"
	"strconv"

	"paygraph/engine"
	"paygraph/internal/text"
)

// A Rejected is a line that was left out of the graph, in words.
type Rejected struct {
	Line    int64
	Clock   engine.Time // when it was read
	Reason  string      // "late", "ahead", or why it is invalid
	Why     string      // the reason, with how far off the payment was
	Payment engine.Payment
	Text    string // of an invalid line; then Payment is zero
}

// Who returns the two users of a payment, or the text of an invalid line.
func (r Rejected) Who() string {
	if r.Text != "" {
		return r.Text
	}
	return r.Payment.Actor + " → " + r.Payment.Target
}

// LastRejected returns the last ignored payments and the last invalid lines together, newest first.
func (m *Moment) LastRejected() []Rejected {
	var all []Rejected
	for _, p := range m.LastIgnored {
		why := "late, " + text.Seconds(p.Clock-p.Time) + " old"
		if p.Outcome == engine.Ahead {
			why = "ahead by " + text.Seconds(p.Time-p.Clock)
		}
		all = append(all, Rejected{Line: p.Line, Clock: p.Clock, Reason: p.Outcome.String(), Why: why, Payment: p.Payment})
	}
	for _, l := range m.LastInvalid {
		all = append(all, Rejected{Line: l.Line, Clock: l.Clock, Reason: string(l.Reason), Why: string(l.Reason), Text: l.Text})
	}
	slices.SortFunc(all, func(a, b Rejected) int { return cmp.Compare(b.Line, a.Line) })
	return all
}

// A Bucket is the users whose degree lies in a range.
type Bucket struct {
	Low, High int // degrees that some user has
	Users     int
	Median    bool // a middle user is in it
}

// Label returns "3" or "4-7".
func (b Bucket) Label() string {
	if b.Low == b.High {
		return strconv.Itoa(b.Low)
	}
	return strconv.Itoa(b.Low) + "-" + strconv.Itoa(b.High)
}

// Buckets fits the histogram into at most n rows. It merges the neighbours that lose least
// by it: those with few users and close degrees, and last of all the median's.
func (m *Moment) Buckets(n int) []Bucket {
	var buckets []Bucket
	below := 0
	for _, bin := range m.Histogram {
		middle := below <= m.Users/2 && (m.Users-1)/2 < below+bin.Users
		buckets = append(buckets, Bucket{bin.Degree, bin.Degree, bin.Users, middle})
		below += bin.Users
	}
	loss := func(i int) float64 {
		a, b := buckets[i], buckets[i+1]
		spread := float64(b.High-a.Low) / float64(a.Low)
		if a.Median || b.Median {
			spread *= 8
		}
		return spread * (float64(a.Users+b.Users)/float64(m.Users) + 0.02)
	}
	for len(buckets) > max(n, 1) {
		best, least := 0, loss(0)
		for i := 1; i < len(buckets)-1; i++ {
			if l := loss(i); l < least {
				best, least = i, l
			}
		}
		a, b := buckets[best], buckets[best+1]
		buckets = slices.Replace(buckets, best, best+2, Bucket{a.Low, b.High, a.Users + b.Users, a.Median || b.Median})
	}
	return buckets
}
