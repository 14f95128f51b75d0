package query

import (
	"slices"
	"strconv"
)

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

// Buckets fits the histogram into at most n rows. It merges neighbouring rows, starting with those
// that have few users and close degrees. It avoids merging the row of the median.
func (m *Moment) Buckets(n int) []Bucket {
	var buckets []Bucket
	below := 0
	for _, bin := range m.Histogram {
		middle := below <= m.Users/2 && (m.Users-1)/2 < below+bin.Users
		buckets = append(buckets, Bucket{Low: bin.Degree, High: bin.Degree, Users: bin.Users, Median: middle})
		below += bin.Users
	}
	loss := func(i int) float64 { return mergeLoss(buckets[i], buckets[i+1], m.Users) }
	for len(buckets) > max(n, 1) {
		best, least := 0, loss(0)
		for i := 1; i < len(buckets)-1; i++ {
			if l := loss(i); l < least {
				best, least = i, l
			}
		}
		a, b := buckets[best], buckets[best+1]
		merged := Bucket{Low: a.Low, High: b.High, Users: a.Users + b.Users, Median: a.Median || b.Median}
		buckets = slices.Replace(buckets, best, best+2, merged)
	}
	return buckets
}

// mergeLoss estimates how much detail a histogram of so many users loses if two neighbouring rows become one.
func mergeLoss(a, b Bucket, users int) float64 {
	spread := float64(b.High-a.Low) / float64(a.Low)
	if a.Median || b.Median {
		spread *= 8
	}
	share := float64(a.Users+b.Users) / float64(users)
	return spread * (share + 0.02) // so that the spread counts even between rows with hardly any users
}
