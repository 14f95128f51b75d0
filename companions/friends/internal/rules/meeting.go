package rules

import "time"

const (
	// longestMeeting is the most that a valid meeting lasts.
	longestMeeting = 31 * Day
	// ClockSlack is how long after it is loaded a valid meeting may end, since a phone's clock may be fast.
	ClockSlack = Day
)

// A Meeting is two users together at a place. Which of them is User1 does not matter.
type Meeting struct {
	User1, User2 UserID
	Span
	Place Point
}

// A Reason says why a meeting is invalid. Its text appears in metrics and dead letters.
type Reason string

// The reasons for which a meeting is invalid.
const (
	Unparsable  Reason = "unparsable"
	SameUser    Reason = "same_user"
	NoDuration  Reason = "no_duration"
	TooLong     Reason = "too_long"
	InTheFuture Reason = "in_the_future"
	OffTheGlobe Reason = "off_the_globe"
	UnknownUser Reason = "unknown_user" // not found by Check, which knows no people
)

// Reasons lists every Reason.
var Reasons = []Reason{Unparsable, SameUser, NoDuration, TooLong, InTheFuture, OffTheGlobe, UnknownUser}

// Invalid is what is wrong with a meeting: a reason for programs, and a detail for people.
type Invalid struct {
	Reason Reason
	Detail string
}

// Check returns what is wrong with a meeting that is loaded now, or nil if it is valid.
func (m Meeting) Check(now time.Time) *Invalid {
	switch {
	case m.User1 == m.User2:
		return &Invalid{SameUser, "it has one user twice"}
	case m.End <= m.Start:
		return &Invalid{NoDuration, "it does not end after it starts"}
	case m.Seconds() > longestMeeting:
		return &Invalid{TooLong, "it lasts over 31 days"}
	case m.End > now.Unix()+ClockSlack:
		return &Invalid{InTheFuture, "it ends over a day from now"}
	case !m.Place.OnGlobe():
		return &Invalid{OffTheGlobe, "its place lies off the globe"}
	}
	return nil
}

// A Visit is a meeting, or a part of one, as one of its two users sees it.
type Visit struct {
	Friend UserID
	Span
	Place Point
}

// Totals are the seconds that one user spent with each other user. None is zero.
type Totals map[UserID]int64

// TimeTogether returns the length of the union of each friend's visits, so that a repeat or an
// overlap adds nothing.
func TimeTogether(visits []Visit) Totals {
	spans := make(map[UserID][]Span)
	for _, v := range visits {
		spans[v.Friend] = append(spans[v.Friend], v.Span)
	}
	totals := make(Totals, len(spans))
	for friend := range spans {
		for _, s := range union(spans[friend]) {
			totals[friend] += s.Seconds()
		}
	}
	return totals
}
