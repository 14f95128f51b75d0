package store

import (
	"context"
	"slices"

	"friends/internal/rules"
)

// HasPeople reports whether a store holds anyone.
func HasPeople(ctx context.Context, people People) (bool, error) {
	for ids, err := range people.IDs(ctx) {
		if err != nil {
			return false, err
		}
		if len(ids) > 0 {
			return true, nil
		}
	}
	return false, nil
}

// Named returns some persons' ids, and those in their lists of friends, each once.
func Named(people []rules.Person) []rules.UserID {
	var ids []rules.UserID
	for _, p := range people {
		ids = append(ids, p.ID)
		ids = append(ids, p.Friends...)
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// PeopleWithout returns the persons who are not in a set, with no one of the set among their friends.
func PeopleWithout(people []rules.Person, erased Users) []rules.Person {
	var kept []rules.Person
	for _, p := range people {
		if !erased[p.ID] {
			p.Friends = slices.DeleteFunc(slices.Clone(p.Friends), func(id rules.UserID) bool { return erased[id] })
			kept = append(kept, p)
		}
	}
	return kept
}
