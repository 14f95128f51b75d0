package follow

import (
	"paygraph/internal/source/file/content"
	"paygraph/internal/source/file/rotated"
)

// This file tells a catalog how much of a new file the members of a group have.

// A Share is how much of a file's text the members of a group have read, or will.
type Share struct {
	Of          *Member // the one that has most
	Length      int64   // of the start that it has
	All         bool    // no line is left
	Part        bool    // it is taken for the start of that member's text, which no fingerprint can make sure of
	Provisional bool    // the answer may change while the file does not
}

// orBetter returns the share that leaves less of the file to read, or that is surer of it.
func (s Share) orBetter(other Share) Share {
	if other.rank() > s.rank() || other.rank() == s.rank() && other.Length > s.Length {
		return other
	}
	return s
}

func (s Share) rank() int {
	switch {
	case !s.All:
		return 0
	case s.Provisional:
		return 1
	case s.Part:
		return 2
	}
	return 3
}

// A Survey decides which files become members. Meanwhile no follower goes to another file.
type Survey struct{ group *Group }

// Survey calls a function with the group's lock held.
func (g *Group) Survey(look func(Survey)) {
	g.mu.Lock()
	defer g.mu.Unlock()
	look(Survey{g})
}

// Add adds a member that starts with some files, of which the last may be the live one at its path.
func (s Survey) Add(path string, queue []Queued, o Options) *Member {
	f := &Follower{member: s.group.add(path, Cursor{}, o), path: path, options: o}
	if len(queue) == 0 {
		return f.member
	}
	f.cursor = Cursor{Home: f.resolve(), Total: 1, Queue: queue}
	f.cursor.Modified = queue[len(queue)-1].Modified
	live, _ := f.openLive() // the follower reports it
	defer live.Close()
	f.skipOldCopies(live)
	f.publish()
	return f.member
}

// AddRead adds a member that has read all of a file already, and has retired.
func (s Survey) AddRead(file *content.File, o Options) *Member {
	past := Finished{ID: file.ID, Prefix: file.Whole(), Modified: file.Modified()}
	return s.group.add(file.Path, Cursor{Home: file.Path, Total: 1, Retired: true, Past: []Finished{past}}, o)
}

// ShareOf returns how much of a file the members have. It counts those whose path and latest file pass a test.
func (s Survey) ShareOf(file *content.File, counts func(path string, id content.ID) bool) Share {
	var share Share
	for _, m := range s.group.index.find(file) {
		c := m.claims.Load()
		if counts(m.path, c.last().ID) {
			share = share.orBetter(m.shareOf(file, c))
		}
	}
	return share
}

// last returns the latest text that the member knows of, and where that was found.
func (c *claims) last() Queued {
	if len(c.Queue) > 0 {
		return c.Queue[len(c.Queue)-1]
	}
	return Queued{c.at, Identity{ID: c.ID, Seen: c.known(), Modified: c.Modified}}
}

func (m *Member) shareOf(file *content.File, c *claims) Share {
	share := Share{Of: m}
	for _, past := range c.Past {
		if past.Skipped {
			continue
		}
		if past.ID == file.ID && file.IsPacked() && file.HasModTime(past.Modified) {
			return Share{Of: m, All: true}
		}
		share = share.orBetter(m.shareOfRead(file, past.Prefix, past.Modified, m.path))
	}
	if c.inFile() {
		share = share.orBetter(m.shareOfUnread(file, Queued{c.at, Identity{ID: c.ID, Seen: c.known()}}))
		share = share.orBetter(m.shareOfRead(file, c.Prefix, 0, c.at))
	}
	for _, q := range c.Queue {
		share = share.orBetter(m.shareOfUnread(file, q))
	}
	if !share.All && rotated.IsCopy(file.Path, m.path) {
		share = share.orBetter(m.shareOfCopy(file, c))
	}
	return share
}

// shareOfRead returns how much of a file is a text that was read. That text may still be at some path.
func (m *Member) shareOfRead(file *content.File, read content.Prefix, modified int64, at string) Share {
	switch file.RelationTo(read, modified) {
	case content.Same:
		return Share{Of: m, All: true}
	case content.Longer:
		return Share{Of: m, Length: read.Offset}
	case content.Part: // which goes by the first KiB alone, so the text itself has the last word
		original := m.openHolding(at, read)
		defer original.Close()
		switch {
		case original == nil:
			mayGrow := file.IsFresh() && !m.options.Once
			return Share{Of: m, All: true, Provisional: mayGrow, Part: !mayGrow}
		case file.IsStartOf(original):
			return Share{Of: m, All: true}
		}
	case content.Unrelated:
	}
	return Share{}
}

// shareOfUnread returns how much of a file is a text that the member has not finished, by comparing the two.
func (m *Member) shareOfUnread(file *content.File, text Queued) Share {
	allForNow := Share{Of: m, All: true, Provisional: true}
	if file.ID == text.ID && file.HasStart(text.Seen) {
		return allForNow
	}
	// All that is known of the text may be a header or half a line. Then only the comparison can tell.
	isRelated := file.RelationTo(text.Seen, 0) != content.Unrelated
	if !isRelated && (text.Seen.Offset == 0 || !file.HasStart(text.Seen)) {
		return Share{}
	}
	original := m.openHolding(text.Path, text.Seen)
	defer original.Close()
	switch {
	case original == nil && !isRelated:
		return Share{}
	case original == nil: // it has moved, and the member has yet to find it
		return allForNow
	case file.IsStartOf(original):
		return allForNow
	case file.RelationTo(original.Whole(), 0) != content.Longer:
		return Share{}
	case original.IsFresh() && !m.options.Once: // it may catch up
		return allForNow
	}
	return Share{Of: m, Length: original.Whole().Offset}
}

// shareOfCopy returns all of a file that is named like a rotated copy, if it is one that the member has forgotten or
// may yet read. It cannot be a later one while the member's latest text is still at its path.
func (m *Member) shareOfCopy(file *content.File, c *claims) Share {
	unreadable := len(file.Head()) == 0
	if file.Info.Size() == 0 || file.Modified() <= c.forgottenUpTo() || unreadable && c.hasFinished(file) {
		return Share{Of: m, All: true}
	}
	willPassOver := c.hasFinished(file) || m.isClaimedByOther(file) || hasPlainTwin(file.Path)
	if c.Retired || c.Home == "" || willPassOver {
		return Share{}
	}
	last := c.last()
	live, _ := content.Open(m.path, m.options.Packing) // the follower reports it
	defer live.Close()
	same := live != nil && live.ID == last.ID
	inPlace := false
	if same {
		evidence, _ := live.Holds(last.Seen, new(content.Sample))
		inPlace = evidence == content.Strong || evidence == content.Weak && live.Modified() == last.Modified
	}
	// Until the member has met a truncation, an older file may be its copy too.
	isTruncated := same && !m.options.Once
	mayBeRead := !inPlace && (isTruncated || file.Modified() >= last.Modified)
	isBackup := file.IsStartOf(live) && !unreadable
	if isBackup || mayBeRead {
		return Share{Of: m, All: true, Provisional: true}
	}
	return Share{}
}

// openHolding opens the file at path if it has a text, and otherwise returns nil.
func (m *Member) openHolding(path string, text content.Prefix) *content.File {
	file, err := content.Open(path, m.options.Packing)
	if err != nil {
		return nil
	}
	if !file.HasStart(text) {
		file.Close()
		return nil
	}
	return file
}
