package engine

// A tally counts, by user id, how many of a list of edges each user has. It is all zero between uses.
type tally []struct{ edges, paid uint32 }

// leaders finds the users who have most of the edges. A tie goes to the user
// of higher degree, and then to the one who comes first.
func (t *tally) leaders(u *users, edges []pair) leaders {
	if len(edges) == 0 {
		return leaders{}
	}
	if len(*t) < len(u.keys) {
		*t = make(tally, cap(u.keys))
	}
	best := t.count(u, edges)
	found, ids := t.rankAndReset(u, edges, best)
	for i := range found {
		if found[i].Edges > 0 {
			name := u.name(ids[i])
			found[i].Name = name.String()
		}
	}
	return found
}

// count fills the tally, and returns the user who has most of the edges.
func (t tally) count(u *users, edges []pair) (best userID) {
	var most uint32
	for _, e := range edges {
		t[e.actor].paid++
		for _, id := range [...]userID{e.actor, e.target} {
			t[id].edges++
			n := t[id].edges
			if n > most || n == most && u.degree[id] > u.degree[best] {
				best, most = id, n
			}
		}
	}
	return best
}

// rankAndReset returns the best user and the runners-up, with their ids and without their names.
// It resets each count as it reads it, so no user is ranked twice.
func (t tally) rankAndReset(u *users, edges []pair, best userID) (found leaders, ids [len(leaders{})]userID) {
	ids[0] = best
	found[0] = Leader{Edges: int(t[best].edges), Paid: int(t[best].paid)}
	least := max(1, len(edges)/30)
	for _, e := range edges {
		for _, id := range [...]userID{e.actor, e.target} {
			n := int(t[id].edges)
			beats := func(rank int) bool {
				return n > found[rank].Edges || n == found[rank].Edges && u.degree[id] > u.degree[ids[rank]]
			}
			rank := len(found) - 1
			if n >= least && id != best && beats(rank) {
				for rank > 1 && beats(rank-1) {
					ids[rank] = ids[rank-1]
					found[rank] = found[rank-1]
					rank--
				}
				ids[rank] = id
				found[rank] = Leader{Edges: n, Paid: int(t[id].paid)}
			}
			t[id].edges, t[id].paid = 0, 0
		}
	}
	return found, ids
}
