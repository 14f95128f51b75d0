// Package rules decides who a user's friends are to them. It is pure: it has no clock, store or
// network, and its answers depend on the set of meetings that it is given, not on their order.
//
// The rules and their reasons are in docs/rules.md.
package rules

import (
	"math"
	"slices"

	"github.com/golang/geo/s2"
)

// A UserID names a user. Zero is an id like any other.
type UserID int64

// A Person is what is known of a user, apart from their meetings.
type Person struct {
	ID      UserID
	Friends []UserID // whom this user lists, which alone does not make a friend
	Home    *Point   // nil if unknown
	Places  []Point  // other places of their own, such as school and work

	Invented bool // made up by the generator, which may therefore replace them
}

// People are persons by id.
type People map[UserID]Person

// AreFriends reports whether a and b are both known, and each lists the other.
func (p People) AreFriends(a, b UserID) bool {
	return slices.Contains(p[a].Friends, b) && slices.Contains(p[b].Friends, a)
}

// UnknownIn returns a user of the meeting who is not among the people, if there is one.
func (p People) UnknownIn(m Meeting) (user UserID, found bool) {
	for _, user := range []UserID{m.User1, m.User2} {
		if _, known := p[user]; !known {
			return user, true
		}
	}
	return 0, false
}

// A Point is a place on the globe, in degrees.
type Point struct {
	Lat, Lng float64
}

// earthRadius is the mean radius, in metres.
const earthRadius = 6_371_008.8

// OnGlobe reports whether both coordinates are numbers within their range.
func (p Point) OnGlobe() bool {
	return math.Abs(p.Lat) <= 90 && math.Abs(p.Lng) <= 180
}

// MetresTo returns the great-circle distance to q.
func (p Point) MetresTo(q Point) float64 {
	return earthRadius * s2.LatLngFromDegrees(p.Lat, p.Lng).Distance(s2.LatLngFromDegrees(q.Lat, q.Lng)).Radians()
}
