package follow

import (
	"cmp"
	"slices"
	"strings"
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
	sum   string // see [content.Prefix.Lines]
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
	keys := []key{{stem: rotated.PathStem(path)}}
	add := func(id content.ID, text content.Prefix) {
		keys = append(keys, key{id: id}, key{start: text.Start()})
		for sum := range strings.FieldsSeq(text.Lines) {
			keys = append(keys, key{sum: sum})
		}
	}
	add(c.ID, c.known())
	keys = append(keys, key{start: c.Start()})
	for _, past := range c.Past {
		add(past.ID, past.Prefix)
	}
	for _, q := range c.Queue {
		add(q.ID, q.Seen)
	}
	return slices.DeleteFunc(keys, func(k key) bool { return k == key{} })
}

// find returns the members whose texts start as a file's does, that have been in it,
// or that it is named like a copy of.
func (x *index) find(file *content.File) []*Member {
	head := file.Head()
	x.mu.Lock()
	defer x.mu.Unlock()
	found := slices.Concat(x.members[key{id: file.ID}], x.members[key{sum: file.LinesSum()}])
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
