package rules

import (
	"cmp"
	"slices"
	"time"
)

// DefaultRadius is how near a place, in metres, a meeting must be to be at it.
const DefaultRadius = 100

// crushNights is the fewest nights in a week that make a crush.
const crushNights = 3

// Rules holds what the rules must be told about the world.
type Rules struct {
	Radius float64                    // in metres
	ZoneAt func(Point) *time.Location // the time zone of a home
}

// Answers are who a user's friends are to them. Each is nil if there is no one to name.
type Answers struct {
	MostSeen          *Answer
	BestFriend        *Answer
	Crush             *Answer
	MutualLove        *Answer
	MutualLoveAllTime *Answer
}

// An Answer names a friend, with the evidence.
type Answer struct {
	ID      UserID
	Seconds int64    // the time together that the rule counts; for a crush, all of it in the week
	Nights  []string // for a crush, their dates as YYYY-MM-DD, in order
}

// beats ranks answers by most nights, then most time, then lowest id. Any answer beats none.
func (a Answer) beats(b *Answer) bool {
	return b == nil || cmp.Or(
		cmp.Compare(len(a.Nights), len(b.Nights)),
		cmp.Compare(a.Seconds, b.Seconds),
		cmp.Compare(b.ID, a.ID),
	) > 0
}

// Answer applies the rules to a user's view. It needs the view of each of v.Favourites() too.
func (r Rules) Answer(v View, favourites map[UserID]View) Answers {
	mutual := func(favourite func(View) *Answer) *Answer {
		mine := favourite(v)
		if mine == nil {
			return nil
		}
		if theirs := favourite(favourites[mine.ID]); theirs == nil || theirs.ID != v.User {
			return nil
		}
		return mine
	}
	return Answers{
		MostSeen:          v.mostSeen(),
		BestFriend:        r.bestFriend(v),
		Crush:             r.crush(v),
		MutualLove:        mutual(View.mostSeen),
		MutualLoveAllTime: mutual(View.mostSeenEver),
	}
}

func (r Rules) bestFriend(v View) *Answer {
	user := v.People[v.User]
	out := slices.DeleteFunc(slices.Clone(v.Week), func(visit Visit) bool {
		here := func(place Point) bool { return r.at(visit.Place, place) }
		return user.Home != nil && here(*user.Home) || slices.ContainsFunc(user.Places, here)
	})
	return v.top(TimeTogether(out))
}

func (r Rules) crush(v View) *Answer {
	var best *Answer
	for id, seconds := range TimeTogether(v.Week) {
		mine, theirs := v.People[v.User].Home, v.People[id].Home
		if mine == nil || theirs == nil || r.at(*mine, *theirs) || !v.People.AreFriends(v.User, id) {
			continue
		}
		nights := append(r.nightsAt(*mine, id, v.Week), r.nightsAt(*theirs, id, v.Week)...)
		slices.Sort(nights)
		nights = slices.Compact(nights)
		a := Answer{ID: id, Seconds: seconds, Nights: nights}
		if len(nights) >= crushNights && a.beats(best) {
			best = &a
		}
	}
	return best
}

// nightsAt returns the dates of the nights that the visits with one friend make at one home.
func (r Rules) nightsAt(home Point, friend UserID, visits []Visit) []string {
	var stays []Span
	for _, v := range visits {
		if v.Friend == friend && r.at(v.Place, home) {
			stays = append(stays, v.Span)
		}
	}
	var dates []string
	for _, stay := range union(stays) {
		dates = append(dates, nightsIn(stay, r.ZoneAt(home))...)
	}
	return dates
}

func (r Rules) at(p, place Point) bool {
	return p.MetresTo(place) <= r.Radius
}
