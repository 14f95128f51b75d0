package follow

import (
	"cmp"
	"slices"
	"sync"

	"paygraph/internal/source/file/content"
	"paygraph/internal/source/file/rotated"
)

// An index finds, among thousands of members, the few that may have a file's text.
type index struct {
	mu      sync.Mutex // guards members, and each member's keys
	members map[key][]*Member
}

// A key has one of its fields set.
type key struct {
	start content.Start
	id    content.ID
	stem  string // of a member's path; see [rotated.PathStem]
}

// set files a member under the keys of its claims, or under none if those are nil.
func (x *index) set(m *Member, c *claims) {
	x.mu.Lock()
	defer x.mu.Unlock()
	for _, k := range m.keys {
		x.members[k] = slices.DeleteFunc(x.members[k], func(other *Member) bool { return other == m })
		if len(x.members[k]) == 0 {
			delete(x.members, k)
		}
	}
	m.keys = nil
	if c == nil {
		return
	}
	m.keys = keysOf(m.path, c)
	if x.members == nil {
		x.members = map[key][]*Member{}
	}
	for _, k := range m.keys {
		x.members[k] = append(x.members[k], m)
	}
}

func keysOf(path string, c *claims) []key {
	keys := []key{
		{stem: rotated.PathStem(path)},
		{start: c.Start()},
		{start: c.Seen.Start()},
		{start: content.FirstPayment(c.head)},
		{id: c.ID},
	}
	for _, past := range c.Past {
		keys = append(keys, key{start: past.Start()}, key{id: past.ID})
	}
	for _, q := range c.Queue {
		keys = append(keys, key{start: q.Seen.Start()}, key{id: q.ID})
	}
	return slices.DeleteFunc(keys, func(k key) bool { return k == key{} })
}

// find returns the members whose texts start as a file's does, that have been in it,
// or that it is named like a copy of.
func (x *index) find(file *content.File) []*Member {
	head := file.Head()
	x.mu.Lock()
	defer x.mu.Unlock()
	found := slices.Clone(x.members[key{id: file.ID}])
	for start := range content.Starts(head) {
		found = append(found, x.members[key{start: start}]...)
	}
	for _, stem := range rotated.Stems(file.Path) {
		for _, m := range x.members[key{stem: stem}] {
			if len(m.path) < len(file.Path) && rotated.IsCopy(file.Path, m.path) {
				found = append(found, m)
			}
		}
	}
	slices.SortFunc(found, func(a, b *Member) int { return cmp.Compare(a.number, b.number) })
	return slices.Compact(found)
}
