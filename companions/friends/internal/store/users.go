package store

import (
	"slices"

	"friends/internal/rules"
)

// Users is a set.
type Users map[rules.UserID]bool

// UsersOf returns the set of some ids.
func UsersOf(ids []rules.UserID) Users {
	users := make(Users, len(ids))
	for _, id := range ids {
		users[id] = true
	}
	return users
}

// HasAny reports whether any of some users is in the set.
func (u Users) HasAny(ids ...rules.UserID) bool {
	return slices.ContainsFunc(ids, func(id rules.UserID) bool { return u[id] })
}

// UsersIn returns the users of some meetings, each once.
func UsersIn(meetings []rules.Meeting) []rules.UserID {
	ids := make([]rules.UserID, 0, 2*len(meetings))
	for _, m := range meetings {
		ids = append(ids, m.User1, m.User2)
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// MeetingsWithout returns the meetings in which no one of a set takes part.
func MeetingsWithout(meetings []rules.Meeting, erased Users) []rules.Meeting {
	return slices.DeleteFunc(slices.Clone(meetings), func(m rules.Meeting) bool {
		return erased.HasAny(m.User1, m.User2)
	})
}
