package engine

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math"
	"slices"
)

// The encoding is little-endian. It has, in this order:
//
//   - a version byte;
//   - the lifetime, the words of progress and the number of user ids, 64 bits each;
//   - for each id, the length of its name as a uvarint, and the name;
//   - if the graph is watched, the length of its detail as a uvarint, and the detail (see encodewatch.go);
//   - to the end, for each edge: the actor's id, the target's id and the age in seconds, 32 bits each.
const (
	plainEncoding   = 1
	watchedEncoding = 2

	encodedEdge = 12
)

var errEncoding = errors.New("not a saved graph with this window")

// words lists the fields in their stored order, which must never change.
func (p *progress) words() []*int64 {
	words := []*int64{
		(*int64)(&p.clock), &p.clockLine,
		&p.counts.NewEdges, &p.counts.Repeats, &p.counts.Late, &p.counts.Ahead, &p.counts.Evicted,
		&p.skew.run, (*int64)(&p.skew.last),
	}
	for _, j := range []*Jump{&p.lastJump, &p.worstJump} {
		words = append(words, &j.Line, (*int64)(&j.From), (*int64)(&j.To), &j.Late)
	}
	return words
}

// EstimateBinarySize returns about how many bytes [Graph.AppendBinary] would append.
// For usual names it errs on the high side.
func (g *Graph) EstimateBinarySize() int {
	const header, typicalName, moreForALongName = 256, 24, 32
	names := typicalName*len(g.users.keys) + moreForALongName*len(g.users.long.cells)
	size := header + names + encodedEdge*g.edges.index.count
	if g.watch != nil {
		size += g.watch.estimateSize(len(g.users.keys))
	}
	return size
}

// AppendBinary appends the graph's clock, counts and edges to buf, and the detail that [Graph.Watch] keeps.
// The error is always nil.
func (g *Graph) AppendBinary(buf []byte) ([]byte, error) {
	if size := len(buf) + g.EstimateBinarySize(); size > cap(buf) {
		buf = append(makeHuge[byte](0, size+size/8), buf...)
	}
	if g.watch == nil {
		buf = g.appendHead(append(buf, plainEncoding))
		return g.appendEdgesByID(buf), nil
	}
	buf = g.appendHead(append(buf, watchedEncoding))
	buf = appendSized(buf, g.watch.encode(len(g.users.keys)))
	return g.appendEdgesAsFiled(buf), nil
}

// appendHead appends all from the lifetime to the names.
func (g *Graph) appendHead(buf []byte) []byte {
	le := binary.LittleEndian
	buf = le.AppendUint64(buf, uint64(g.lifetime))
	for _, word := range g.words() {
		buf = le.AppendUint64(buf, uint64(*word))
	}
	buf = le.AppendUint64(buf, uint64(len(g.users.keys)))
	return g.users.appendTo(buf)
}

func (u *users) appendTo(buf []byte) []byte {
	var long []byte
	for id, degree := range u.degree {
		switch k := &u.keys[id]; {
		case degree == 0:
			buf = append(buf, 0)
		case k.long():
			long = u.long.appendTo(long[:0], userID(id))
			buf = appendSized(buf, long)
		default:
			at, size := len(buf), k.shortSize()
			buf = slices.Grow(buf, 1+maxShort)[:at+1+size]
			buf[at] = byte(size)
			k.put((*[maxShort]byte)(buf[at+1 : at+1+maxShort]))
		}
	}
	return buf
}

// appendEdgesByID takes one pass over the table, which is the quickest way.
func (g *Graph) appendEdgesByID(buf []byte) []byte {
	for i := range g.edges.all {
		if e := &g.edges.all[i]; !e.removed() {
			buf = e.appendTo(buf, g.clock)
		}
	}
	return buf
}

// appendEdgesAsFiled keeps the order in which the edges will be evicted, which a watcher can see.
func (g *Graph) appendEdgesAsFiled(buf []byte) []byte {
	if g.calendar.isIdle {
		return g.appendEdgesByID(buf)
	}
	for id, t := range g.calendar.all {
		if e := &g.edges.all[id]; e.stamp == stamp(t) {
			buf = e.appendTo(buf, g.clock)
		}
	}
	return buf
}

func (e *edge) appendTo(buf []byte, clock Time) []byte {
	buf = binary.LittleEndian.AppendUint64(buf, uint64(e.actor)|uint64(e.target)<<32)
	return binary.LittleEndian.AppendUint32(buf, uint32(e.stamp.age(clock)))
}

// appendSized appends some bytes after their length.
func appendSized(buf, field []byte) []byte {
	buf = binary.AppendUvarint(buf, uint64(len(field)))
	return append(buf, field...)
}

// cutSized takes what appendSized has written off the start of data.
func cutSized(data []byte) (field, rest []byte, ok bool) {
	size, n := binary.Uvarint(data)
	if n <= 0 || size > uint64(len(data)-n) {
		return nil, nil, false
	}
	return data[n:][:size], data[n:][size:], true
}

// UnmarshalBinary replaces the graph with one that [Graph.AppendBinary] saved under the same window, in this release
// or an earlier one. On an error the graph is unchanged.
//
// A graph that is watched stays so. It goes on from the saved detail, or else starts its detail from this moment.
func (g *Graph) UnmarshalBinary(data []byte) error {
	loaded := Graph{lifetime: g.lifetime, maxSkew: g.maxSkew}
	loaded.empty()
	names, rest, ok := loaded.readHead(data)
	var detail []byte
	if ok && data[0] == watchedEncoding {
		detail, rest, ok = cutSized(rest)
	}
	if !ok {
		return errEncoding
	}
	ids, ok := loaded.readEdges(rest, names)
	if !ok {
		return errEncoding
	}
	if g.watch != nil {
		loaded.Watch(g.watch.onSecond)
		if detail != nil && !loaded.watch.decode(detail, ids) {
			return errEncoding
		}
	}
	*g = loaded
	return nil
}

// readHead sets the graph's progress. It returns the names by their saved ids, and the data after them.
func (g *Graph) readHead(data []byte) (names [][]byte, rest []byte, ok bool) {
	var lifetime, users int64
	words := slices.Concat([]*int64{&lifetime}, g.words(), []*int64{&users})
	if len(data) < 1+8*len(words) || data[0] != plainEncoding && data[0] != watchedEncoding {
		return nil, nil, false
	}
	rest = data[1:]
	for _, word := range words {
		*word = int64(binary.LittleEndian.Uint64(rest))
		rest = rest[8:]
	}
	if Time(lifetime) != g.lifetime || users < 0 || users > int64(len(rest)) {
		return nil, nil, false
	}
	names = make([][]byte, users)
	for id := range names {
		names[id], rest, ok = cutSized(rest)
		if !ok {
			return nil, nil, false
		}
	}
	return names, rest, true
}

// noUser stands for a saved id that has no edge.
const noUser = userID(math.MaxUint32)

// readEdges adds the saved edges. It returns each user's new id, by the saved one.
func (g *Graph) readEdges(data []byte, names [][]byte) (ids []userID, ok bool) {
	le := binary.LittleEndian
	ids = slices.Repeat([]userID{noUser}, len(names))
	for record := range slices.Chunk(data, encodedEdge) {
		if len(record) < encodedEdge {
			return nil, false
		}
		actor := int64(le.Uint32(record))
		target := int64(le.Uint32(record[4:]))
		age := Time(le.Uint32(record[8:]))
		if max(actor, target) >= int64(len(names)) || age >= g.lifetime {
			return nil, false
		}
		linked, ok := g.relink(names[actor], names[target], g.clock-age)
		if !ok {
			return nil, false
		}
		ids[actor], ids[target] = linked.actor, linked.target
	}
	return ids, true
}

// relink adds a saved edge, and reports whether a graph could have held it.
func (g *Graph) relink(actor, target []byte, t Time) (pair, bool) {
	if len(actor) == 0 || len(target) == 0 || bytes.Equal(actor, target) || !g.started() {
		return pair{}, false
	}
	var hashes [2]uint32
	var ids [2]userID
	for i, name := range [...][]byte{actor, target} {
		var k key
		hashes[i] = k.set(slices.Clip(name))
		if !k.long() {
			name = nil
		}
		ids[i] = g.users.intern(&k, hashes[i], name)
	}
	hash := pairHash(hashes[0], hashes[1])
	if _, twice := g.edges.find(hash, ids[0], ids[1]); twice {
		return pair{}, false
	}
	g.link(edge{actor: ids[0], target: ids[1], hash: hash, stamp: stamp(t)}, t)
	return pair{ids[0], ids[1]}, true
}
