package engine

// A userID stands for a name while that user has an edge. Then it is used again.
type userID uint32

// users is the table of the users in the graph.
type users struct {
	index  index
	keys   []key    // by id; a freed id keeps its name until it is used again
	degree []uint32 // by id; apart from the keys, because eviction needs nothing else
	hashes []uint32 // by id
	long   longNames
	free   []userID
}

func newUsers() users { return users{index: newIndex(), long: longNames{longer: map[userID]string{}}} }

// is reports whether id stands for the user with this key. It is always false for a long name.
func (u *users) is(id userID, k *key) bool {
	return !k.long() && int(id) < len(u.keys) && u.keys[id].equal(k) && u.degree[id] > 0
}

// intern returns the id of a name, whose text is given too if it is long.
// A name that is new gets an id of degree zero.
func (u *users) intern(k *key, hash uint32, long []byte) userID {
	id, known := u.find(k, hash, long)
	if known {
		return id
	}
	return u.insert(k, hash, long)
}

func (u *users) find(k *key, hash uint32, long []byte) (userID, bool) {
	x := &u.index
	i := x.home(hash)
	for range len(x.groups) {
		g := &x.groups[i]
		for s := g.candidates(hash); s != 0; s = s.rest() {
			id := userID(g.ids[s.first()])
			if long == nil && u.keys[id].equal(k) || long != nil && u.long.is(id, long) {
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

func (u *users) insert(k *key, hash uint32, long []byte) userID {
	var id userID
	if n := len(u.free); n > 0 {
		id = u.free[n-1]
		u.free = u.free[:n-1]
	} else {
		// With no id free, every key belongs in the index.
		if u.index.crowded() {
			u.index.grow(func(id int) uint32 { return u.hashes[id] })
		}
		id = userID(len(u.keys))
		u.keys = extended(u.keys)
		u.degree = extended(u.degree)
		u.hashes = extended(u.hashes)
	}
	u.keys[id] = *k
	u.hashes[id] = hash
	u.long.set(id, long)
	u.index.insert(hash, uint32(id))
	return id
}

// forget frees the id of a user who has lost their last edge.
func (u *users) forget(id userID) {
	u.index.remove(u.hashes[id], uint32(id))
	u.free = append(u.free, id)
}

func (u *users) name(id userID) name {
	if u.keys[id].long() {
		return name{u.keys[id], u.long.text(id)}
	}
	return name{key: u.keys[id]}
}

func (u *users) appendName(buf []byte, id userID) []byte {
	if u.keys[id].long() {
		return u.long.appendTo(buf, id)
	}
	var text [maxShort]byte
	u.keys[id].put(&text)
	return append(buf, text[:u.keys[id].shortSize()]...)
}
