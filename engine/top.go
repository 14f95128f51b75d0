package engine

import (
	"cmp"
	"slices"
)

// A User is a name in the graph.
type User struct {
	Name   string
	Degree int

	// Growth is the change in degree since [Snapshot.GrowthSince], or since the user
	// last entered the graph if that is later. It is zero unless the graph is watched.
	Growth int
}

// Degree returns that of the user with a name, or zero if they are not in the graph.
func (g *Graph) Degree(name []byte) int {
	if len(name) == 0 {
		return 0
	}
	var k key
	hash := k.set(slices.Clip(name))
	if !k.long() {
		name = nil
	}
	id, known := g.users.find(&k, hash, name)
	if !known {
		return 0
	}
	return int(g.users.degree[id])
}

// Top returns the n users of highest degree, and the n that grew most, of those
// that grew. Equals are ordered by name. If match is not nil, only the users whose
// name it accepts are ranked; it must not keep its argument.
//
// Top reads each user's degree once, and keeps no more than twice n of them at a time.
func (g *Graph) Top(n int, match func(name []byte) bool) (byDegree, byGrowth []User) {
	if n <= 0 {
		return nil, nil
	}
	degrees := topN{size: n, least: 1}
	growths := topN{size: n, least: 1}
	if match == nil {
		degrees.least = max(1, g.degrees.nth(n-1))
	}
	var name []byte
	for i, degree := range g.users.degree {
		user := User{Degree: int(degree)}
		if g.watch != nil {
			user.Growth = g.watch.of(userID(i), degree)
		}
		if user.Degree < degrees.least && user.Growth < growths.least {
			continue
		}
		name = g.users.appendName(name[:0], userID(i))
		if match == nil || match(name) {
			degrees.offer(user.Degree, name, user)
			growths.offer(user.Growth, name, user)
		}
	}
	return degrees.ranked(), growths.ranked()
}

// A topN keeps the users of highest score among those offered to it.
// It collects twice as many as it needs, and then drops the worse half.
type topN struct {
	size int
	kept []scoredUser

	// A user is refused for a score below least, or for that score and a name after lastName.
	least    int
	lastName string // empty until users have been dropped
}

type scoredUser struct {
	score int
	user  User
}

func (t *topN) offer(score int, name []byte, user User) {
	losesTie := score == t.least && t.lastName != "" && string(name) > t.lastName
	if score < t.least || losesTie {
		return
	}
	user.Name = string(name)
	t.kept = append(t.kept, scoredUser{score, user})
	if len(t.kept)/2 >= t.size {
		t.trim()
		worst := t.kept[t.size-1]
		t.least = worst.score
		t.lastName = worst.user.Name
	}
}

// trim sorts the users, best first, and drops those that are not needed.
func (t *topN) trim() {
	slices.SortFunc(t.kept, func(a, b scoredUser) int {
		return cmp.Or(b.score-a.score, cmp.Compare(a.user.Name, b.user.Name))
	})
	t.kept = t.kept[:min(len(t.kept), t.size)]
}

// ranked returns the best users, best first.
func (t *topN) ranked() (users []User) {
	t.trim()
	for _, scored := range t.kept {
		users = append(users, scored.user)
	}
	return users
}
