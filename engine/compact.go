package engine

// mostlyEmpty reports whether a burst has left tables far larger than the graph.
// The evictions that emptied them have paid for the rebuild.
func (g *Graph) mostlyEmpty() bool {
	const worthKeeping = 1 << 14
	return len(g.edges.all) > worthKeeping && g.edges.index.count < len(g.edges.all)/8
}

// compact builds the same graph in new tables, so that the old ones can be freed.
func (g *Graph) compact() {
	oldUsers, oldEdges, pages := g.users, g.edges, g.calendar.oldest
	g.empty()

	var oldIDs []userID // by new id
	move := func(old userID) userID {
		var long []byte
		if oldUsers.keys[old].long() {
			long = []byte(oldUsers.long[old])
		}
		id := g.users.intern(&oldUsers.keys[old], oldUsers.hashes[old], long)
		if int(id) == len(oldIDs) {
			oldIDs = append(oldIDs, old)
		}
		return id
	}
	for _, p := range pages {
		for _, id := range p.edges {
			if e := oldEdges.all[id]; e.stamp == stamp(p.time) {
				e.actor, e.target = move(e.actor), move(e.target)
				g.link(e, p.time)
			}
		}
	}
	if g.watch != nil {
		g.watch.renumbered(oldIDs)
	}
}
