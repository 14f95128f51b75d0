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

// advance follows a move of the clock, and starts a new period if the clock has come into one.
func (g *growth) advance(degree []uint32, from, to Time) {
	if periods := to/g.period - from/g.period; periods != 0 {
		g.rebase(degree, to, periods == 1 && from != 0)
	}
}

// rebase starts a period. If keep is set, growth is now measured from the start of the period that ends.
// Otherwise it is measured from this moment.
func (g *growth) rebase(degree []uint32, clock Time, keep bool) {
	const older, newer = 0, 1
	if keep {
		g.since[older] = g.since[newer]
		g.base[older], g.base[newer] = g.base[newer], g.base[older]
	} else {
		g.since[older] = clock
		g.base[older] = append(g.base[older][:0], degree...)
	}
	g.since[newer] = clock
	g.base[newer] = append(g.base[newer][:0], degree...)
}

// entered gives a new user a base of zero, in place of that of the user who had the id before.
func (g *growth) entered(id userID) {
	for _, base := range g.base {
		if int(id) < len(base) {
			base[id] = 0
		}
	}
}

// of returns the growth of a user who now has this degree.
func (g *growth) of(id userID, degree uint32) int {
	if int(id) < len(g.base[0]) {
		return int(degree) - int(g.base[0][id])
	}
	return int(degree)
}

// renumber follows a compaction. oldIDs has each user's old id, by the new one.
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
