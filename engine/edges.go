package engine

// An edgeID stands for an edge until it is evicted. Then it is used again.
type edgeID uint32

// An edge joins two users. Its direction and time are those of the first
// payment in its newest second.
type edge struct {
	actor, target userID // equal in an edge that was removed
	hash          uint32
	stamp         stamp
}

func (e *edge) removed() bool { return e.actor == e.target }

// joins reports whether e is between a and b. It has no branch on who paid, which cannot be predicted.
func (e *edge) joins(a, b userID) bool {
	return min(e.actor, e.target) == min(a, b) && e.actor^e.target == a^b
}

// A stamp is the low 32 bits of a Time, which are enough to tell apart any two times in one window.
// Under [Forever] they are not, and there the time of an edge does not matter.
type stamp uint32

// age returns how many seconds s lies before clock.
func (s stamp) age(clock Time) Time { return Time(stamp(clock) - s) }

// edges is the table of the edges in the graph.
type edges struct {
	index index
	all   []edge // by id
	free  []edgeID
}

func newEdges() edges { return edges{index: newIndex()} }

// find returns the edge between two users, whichever of them paid.
func (es *edges) find(hash uint32, a, b userID) (edgeID, bool) {
	x := &es.index
	i := x.home(hash)
	for range len(x.groups) {
		g := &x.groups[i]
		for s := g.candidates(hash); s != 0; s = s.rest() {
			id := edgeID(g.ids[s.first()])
			if es.all[id].joins(a, b) {
				return id, true
			}
		}
		if !g.overflowed() {
			break
		}
		i = x.after(i)
	}
	return 0, false
}

func (es *edges) insert(e edge) edgeID {
	var id edgeID
	if n := len(es.free); n > 0 {
		id = es.free[n-1]
		es.free = es.free[:n-1]
	} else {
		// With no id free, every edge belongs in the index.
		if es.index.crowded() {
			es.index.grow(func(id int) uint32 { return es.all[id].hash })
		}
		id = edgeID(len(es.all))
		es.all = extended(es.all)
	}
	es.all[id] = e
	es.index.insert(e.hash, uint32(id))
	return id
}

func (es *edges) remove(id edgeID) {
	e := &es.all[id]
	es.index.remove(e.hash, uint32(id))
	e.target = e.actor
	es.free = append(es.free, id)
}
