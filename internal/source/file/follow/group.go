package follow

import (
	"slices"
	"sync"
	"sync/atomic"

	"paygraph/internal/source/file/content"
)

// A Group is the followers of one run, and so all the texts that it has read or will. Each text is one member's,
// whatever files it turns up in. The zero value is empty.
type Group struct {
	mu      sync.Mutex // held from asking whose a text is until it is claimed; it guards added
	added   int
	index   index
	folders folders
}

// A Member is one input of a group: the files that are at a path, one after the other.
type Member struct {
	group   *Group
	path    string
	options Options
	claims  atomic.Pointer[claims]
	number  int
	keys    []key // under which the index has it
}

// claims are the texts of a member, as of its last read.
type claims struct {
	Cursor
	at string // where the current text was found
}

// Add adds a member, which has the texts of a cursor.
func (g *Group) Add(path string, at Cursor, o Options) *Member {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.add(path, at, o)
}

func (g *Group) add(path string, at Cursor, o Options) *Member {
	g.added++
	m := &Member{group: g, path: path, options: o, number: g.added}
	m.claim(&claims{Cursor: at})
	return m
}

// Remove forgets a member, and so its texts.
func (g *Group) Remove(m *Member) { g.index.set(m, nil) }

func (m *Member) claim(c *claims) {
	old := m.claims.Swap(c)
	isAsIndexed := old != nil && old.Start() == c.Start() && old.ID == c.ID && old.Seen == c.Seen &&
		len(old.Queue) == len(c.Queue) && slices.Equal(old.Past, c.Past)
	if !isAsIndexed {
		m.group.index.set(m, c)
	}
}

// Path returns where the member's live file is.
func (m *Member) Path() string { return m.path }

// Cursor returns how far the member has been read.
func (m *Member) Cursor() Cursor { return m.claims.Load().Cursor }

// Open starts to read at a cursor, or at the beginning if that is zero.
func (m *Member) Open(from Cursor) (*Follower, error) {
	return m.open(&Follower{cursor: from, options: m.options})
}

// Reopen reads again what came after a cursor, and never waits for more.
func (m *Member) Reopen(from Cursor) (*Follower, error) {
	f := &Follower{cursor: from, options: m.options, rereads: true}
	f.options.Once = true
	return m.open(f)
}

func (m *Member) open(f *Follower) (*Follower, error) {
	f.member = m
	f.path = m.path
	if !f.rereads && f.cursor.Home != "" && f.cursor.Total == 0 {
		// The cursor is from a state of version 1 or 2.
		f.cursor.Forgotten = f.cursor.forgottenUpTo()
		f.cursor.Total = 1
	}
	if len(f.cursor.Past) > 0 && m.options.Listed == nil {
		f.watchForLateWrites()
	}
	if err := f.open(); err != nil {
		f.Close()
		return nil, err
	}
	return f, nil
}

// beginMove takes the group's lock, which a follower holds from choosing its next file to claiming it.
func (f *Follower) beginMove() { f.member.group.mu.Lock() }

// endMove claims the follower's texts, and releases the lock.
func (f *Follower) endMove() {
	f.publish()
	f.member.group.mu.Unlock()
}

// publish shows the group which texts the follower has.
func (f *Follower) publish() {
	if f.rereads {
		return
	}
	c := &claims{Cursor: f.cursor}
	if f.file != nil {
		c.at = f.file.Path
	}
	f.member.claim(c)
}

// isClaimedByOther reports whether a file has a text of another member.
func (m *Member) isClaimedByOther(file *content.File) bool {
	return slices.ContainsFunc(m.group.index.find(file), func(other *Member) bool {
		return other != m && other.claims.Load().isIn(file)
	})
}

// isIn reports whether a file starts with all that is known of one of the texts.
func (c *claims) isIn(file *content.File) bool {
	has := func(text content.Prefix, modified int64) bool {
		relation := file.RelationTo(text, modified)
		return relation == content.Same || relation == content.Longer
	}
	return has(c.known(), 0) ||
		slices.ContainsFunc(c.Queue, func(q Queued) bool { return has(q.Seen, 0) }) ||
		slices.ContainsFunc(c.Past, func(p Finished) bool { return !p.Skipped && has(p.Prefix, p.Modified) })
}
