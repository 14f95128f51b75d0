package rules

import "slices"

// A View is all that the rules need of one user at one moment.
type View struct {
	User    UserID
	People  People  // the user, and at least the friends met in the week and the most seen of all time
	Week    []Visit // cut to the week
	AllTime Totals
}

// Favourites returns the friends whose own views decide whether the user's love is mutual.
func (v View) Favourites() []UserID {
	var ids []UserID
	for _, a := range []*Answer{v.mostSeen(), v.mostSeenEver()} {
		if a != nil {
			ids = append(ids, a.ID)
		}
	}
	return slices.Compact(ids)
}

func (v View) mostSeen() *Answer     { return v.top(TimeTogether(v.Week)) }
func (v View) mostSeenEver() *Answer { return v.top(v.AllTime) }

// top returns the friend with the greatest total, or nil if no friend has one.
func (v View) top(totals Totals) *Answer {
	var best *Answer
	for id, seconds := range totals {
		a := Answer{ID: id, Seconds: seconds}
		if a.beats(best) && v.People.AreFriends(v.User, id) {
			best = &a
		}
	}
	return best
}
