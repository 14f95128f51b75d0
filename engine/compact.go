package engine

// mostlyEmpty reports whether a burst has left tables far larger than the graph. By then there have been so many
// evictions that a rebuild adds only constant time to each.
func (g *Graph) mostlyEmpty() bool {
	const worthKeeping = 1 << 14
	return len(g.edges.all) > worthKeeping && g.edges.index.count < len(g.edges.all)/8
}

// compact builds the same graph in new tables, so that the old ones can be freed.
func (g *Graph) compact() {
	oldUsers, oldEdges, oldCalendar := g.users, g.edges, g.calendar
	g.empty()

	var oldIDs []userID // by new id
	move := func(old userID) userID {
		var long []byte
		if oldUsers.keys[old].long() {
			long = oldUsers.long.appendTo(nil, old)
		}
		id := g.users.intern(&oldUsers.keys[old], oldUsers.hashes[old], long)
		if int(id) == len(oldIDs) {
			oldIDs = append(oldIDs, old)
		}
		return id
	}
	for filed, t := range oldCalendar.takeUpTo(g.clock) {
		for _, id := range filed {
			if e := oldEdges.all[id]; e.stamp == stamp(t) {
				e.actor, e.target = move(e.actor), move(e.target)
				g.link(e, t)
			}
		}
	}
	if g.watch != nil {
		g.watch.renumbered(oldIDs)
	}
}
