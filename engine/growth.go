package engine

// growth remembers each user's degree at the start of this period of the clock
// and of the one before. Growth is measured from the older, so it always spans
// between one period and two. Copying the degrees once a period is amortised
// constant time, since a payment keeps a user for six periods or so.
type growth struct {
	period Time
	since  [2]Time     // older, newer
	base   [2][]uint32 // by id; an id past the end had degree zero
}

func growthPeriod(lifetime Time) Time { return (lifetime + 5) / 6 }

func (g *growth) advance(degree []uint32, from, to Time) {
	if periods := to/g.period - from/g.period; periods != 0 {
		g.rebase(degree, to, periods == 1 && from != 0)
	}
}

// rebase starts a period. The one that ends becomes the older, if keep is set.
func (g *growth) rebase(degree []uint32, clock Time, keep bool) {
	if keep {
		g.since[0], g.base[0], g.base[1] = g.since[1], g.base[1], g.base[0]
	} else {
		g.since[0], g.base[0] = clock, append(g.base[0][:0], degree...)
	}
	g.since[1], g.base[1] = clock, append(g.base[1][:0], degree...)
}

// entered clears what an earlier holder of the id left.
func (g *growth) entered(id userID) {
	for _, base := range g.base {
		if int(id) < len(base) {
			base[id] = 0
		}
	}
}

func (g *growth) of(id userID, degree uint32) int {
	if int(id) < len(g.base[0]) {
		return int(degree) - int(g.base[0][id])
	}
	return int(degree)
}

func (g *growth) renumber(oldIDs []userID) {
	for i, old := range g.base {
		g.base[i] = make([]uint32, len(oldIDs))
		for id, oldID := range oldIDs {
			if int(oldID) < len(old) {
				g.base[i][id] = old[oldID]
			}
		}
	}
}
