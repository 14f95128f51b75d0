package engine

import (
	"slices"
	"sort"
)

// A User is a name in the graph.
type User struct {
	Name   string
	Degree int

	// Growth is the change in degree since [Snapshot.GrowthSince], or since the user
	// last entered the graph if that is later. It is zero unless the graph is watched.
	Growth int
}

// Top returns the n users of highest degree, and the n that grew most, of those
// that grew. Equals are ordered by name. If match is not nil, only the users whose
// name it accepts are ranked; it must not keep its argument.
//
// Top reads each user's degree once, and neither copies nor sorts the graph.
func (g *Graph) Top(n int, match func(name []byte) bool) (byDegree, byGrowth []User) {
	if n <= 0 {
		return nil, nil
	}
	degrees, growths := podium{size: n, least: 1}, podium{size: n, least: 1}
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
	return degrees.users, growths.users
}

// A podium keeps the best users offered to it, best first.
type podium struct {
	size   int
	least  int // no lower score can get a place
	users  []User
	scores []int
}

func (p *podium) offer(score int, name []byte, user User) {
	beats := func(i int) bool {
		return score > p.scores[i] || score == p.scores[i] && string(name) < p.users[i].Name
	}
	n := len(p.users)
	if score < p.least || n == p.size && !beats(n-1) {
		return
	}
	place := sort.Search(n, beats)
	user.Name = string(name)
	n = min(n, p.size-1)
	p.users, p.scores = slices.Insert(p.users[:n], place, user), slices.Insert(p.scores[:n], place, score)
	if len(p.users) == p.size {
		p.least = p.scores[p.size-1]
	}
}
