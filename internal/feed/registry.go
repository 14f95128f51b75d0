package feed

import (
	"cmp"
	"slices"
	"sync"

	"paygraph/internal/source"
)

// A registry is the inputs of a feed, and when each was absent. Feeds that read the past again share it.
type registry struct {
	mu       sync.Mutex // guards the rest, and each member's retirement
	members  []*member  // in the order of their ids; only ever added to, or replaced
	joined   int        // how many there have been, and so the next id
	active   int        // those that have not retired
	absences absences

	recent   int64     // bytes that the active members may keep between them
	warm     []*member // the retired ones that still keep some, oldest first
	warmSize int64
}

// A member is one input of a merged feed.
type member struct {
	*Single
	id      int // counts the inputs in the order in which they were found
	catalog int
	joined  *inputCursor // where it began
	retired *retirement  // nil until it has ended for good
}

// A retirement is where an input ended for good. It then has no lane and is in no later cursor.
// Its catalog still needs to know what it has read, and a rewind how to read that again.
type retirement struct {
	at    source.Cursor
	lines int64 // of the feed by then
}

// keptRetired is how many retired inputs are remembered, besides those that their catalogs cannot forget.
const keptRetired = 1000

func (r *registry) soFar() []*member {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clip(r.members)
}

// find returns the member with an id, or nil if it was forgotten.
func (r *registry) find(id int) *member {
	members := r.soFar()
	i, found := slices.BinarySearchFunc(members, id, func(m *member, id int) int { return cmp.Compare(m.id, id) })
	if !found {
		return nil
	}
	return members[i]
}

func (r *registry) countActive() int {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.active
}

// join adds an input that is new to the feed. It was absent from all the lines so far.
func (r *registry) join(m *member) {
	r.mu.Lock()
	defer r.mu.Unlock()
	m.id = r.joined
	m.joined = m.cursor.inputCursor
	r.joined++
	r.active++
	r.members = append(r.members, m)
	r.absences.begin(m.id, 1)
	m.KeepRecent(r.recent / int64(r.active))
	r.reshareRecent()
}

// retire notes that an input has ended for good, and lets go of what it took to read it.
func (r *registry) retire(m *member, at retirement) {
	r.mu.Lock()
	defer r.mu.Unlock()
	m.retired = &at
	m.reader = nil
	r.active--
	r.reshareRecent()

	// The newest keep their bytes, so that a rewind works in a file that was just deleted.
	r.warm = append(r.warm, m)
	r.warmSize += m.recent.size()
	for len(r.warm) > 0 && r.warmSize >= r.recent/2 {
		r.warmSize -= r.warm[0].recent.size()
		r.warm[0].recent.drop()
		r.warm = r.warm[1:]
	}
}

// surplus returns the members of a catalog that retired before the latest keptRetired of all.
func (r *registry) surplus(catalog int) []*member {
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.members)-r.active <= keptRetired {
		return nil
	}
	retired := slices.DeleteFunc(slices.Clone(r.members), func(m *member) bool { return m.retired == nil })
	slices.SortStableFunc(retired, func(a, b *member) int { return cmp.Compare(a.retired.lines, b.retired.lines) })
	return slices.DeleteFunc(retired[:len(retired)-keptRetired], func(m *member) bool { return m.catalog != catalog })
}

// forget drops some retired members. The lines up to their ends can then not be read again.
func (r *registry) forget(gone map[*member]bool) {
	if len(gone) == 0 {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.members = slices.DeleteFunc(slices.Clone(r.members), func(m *member) bool { return gone[m] })
	for m := range gone {
		r.absences.forget(m.id, m.retired.lines)
	}
}

func (r *registry) shareRecent() {
	for _, m := range r.members {
		if m.retired == nil {
			m.KeepRecent(r.recent / int64(r.active))
		}
	}
}

// reshareRecent is shareRecent, as often as the shares change by much.
func (r *registry) reshareRecent() {
	if r.recent > 0 && (r.active < 16 || r.active%16 == 0) {
		r.shareRecent()
	}
}

// lanesAt returns the point in each input that has lines after a cursor, in the order of their ids.
func (r *registry) lanesAt(c *mergedCursor) []laneCursor {
	lanes := slices.Clone(c.inputs)
	for _, m := range r.members {
		if m.id >= c.joined {
			lanes = append(lanes, laneCursor{member: m, position: startAt(m.joined)})
		}
	}
	return lanes
}
