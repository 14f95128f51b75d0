package file

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"paygraph/internal/source/file/content"
	"paygraph/internal/source/file/follow"
	"paygraph/internal/source/file/rotated"
)

// This file decides which of a catalog's new files become inputs. Names propose, and the texts decide.

// admitAll makes inputs of the candidates that have lines to read.
func (c *Catalog) admitAll(s follow.Survey, found []*candidate) {
	var files []*candidate
	for _, f := range found {
		if IsPipe(f.path) {
			f.input = &pipe{f.path, c.shared.options.packing()}
			continue
		}
		f.file, _ = content.Open(f.path, c.shared.options.packing()) // its input reports that
		f.close()
		// A packed file that has appeared is likely an upload, which is best read when it is whole.
		if !c.listed || !f.isPacked() || !f.file.IsFresh() {
			files = append(files, f)
		}
	}
	queue := groupByName(files)
	slices.SortStableFunc(queue, plainAndLongerFirst)
	for len(queue) > 0 {
		others := c.admit(s, queue[0])
		queue = append(queue[1:], others...)
	}
}

// plainAndLongerFirst is the order of admission, and so decides which of two files with one text is read.
func plainAndLongerFirst(a, b *candidate) int {
	switch {
	case a.isPacked() && b.isPacked():
		return 0
	case a.isPacked():
		return 1
	case b.isPacked():
		return -1
	}
	return cmp.Compare(b.size(), a.size())
}

// admit makes an input of a file and its copies, as far as they have lines to read.
// It returns the copies that have turned out to be none, and so stand by themselves.
func (c *Catalog) admit(s follow.Survey, live *candidate) (others []*candidate) {
	defer live.close()
	in := c.newInput(live.path)
	var last []follow.Queued
	if live.reopen() {
		share := c.shareOf(s, live)
		if share.All {
			if share.Part {
				c.enterAsRead(s, live, in, share.Of)
			}
			return live.copies
		}
		last = []follow.Queued{follow.QueueOf(live.file)}
		last[0].Repeated = share.Length
		if share.Length > 0 {
			in.notice = live.path + " starts with what was read of " + share.Of.Path() + "; reading the rest"
		}
	}
	earlier, others := c.chooseCopies(s, live)
	queue := slices.Concat(earlier, last)
	if len(earlier) == 0 && live.info == nil && live.size() == 0 && !c.isNamed(live.path) {
		return others // it was awaited for copies that have nothing to read
	}
	c.enter(live, in, s.Add(live.path, queue, in.options))
	return others
}

// enter gives a candidate its input, and that its member.
func (c *Catalog) enter(f *candidate, in *input, member *follow.Member) {
	in.member = member
	if start := member.Cursor(); start.Home != "" {
		in.first.Store(&start)
	}
	f.input = in
	c.inputs[f.path] = in
	delete(c.passed, f.path)
}

// enterAsRead makes a retired input of a file that seems to be the start of a member's text. No fingerprint can make
// sure of that, so the log names the file. The state keeps its fingerprint, so that a later run skips it too.
func (c *Catalog) enterAsRead(s follow.Survey, f *candidate, in *input, owner *follow.Member) {
	in.notice = f.path + " is the start of what was read of " + owner.Path() + ", and is not read"
	c.enter(f, in, s.AddRead(f.file, in.options))
}

// shareOf returns how much of an open file the inputs have. If that is all, it notes the verdict.
func (c *Catalog) shareOf(s follow.Survey, f *candidate) follow.Share {
	began := time.Now()
	isNamed := c.isNamed(f.path)
	share := s.ShareOf(f.file, func(path string, id content.ID) bool {
		// Whoever names two files wants both read, unless one is the other under a further name.
		return !isNamed || id == f.file.ID || rotated.IsCopy(f.path, path) ||
			strings.HasPrefix(f.path, path) && rotated.Unpacked(f.path) == path
	})
	if !share.All && share.Length > 0 {
		share.Length += lineEndAt(f.file, share.Length)
		share.All = !f.file.HasMoreThan(share.Length)
	}
	if !share.All && c.isBeingPacked(f) {
		share = follow.Share{All: true, Provisional: true}
	}
	if share.All {
		c.passOver(f.path, verdict{info: f.file.Info, owner: share.Of, final: !share.Provisional}, time.Since(began))
	}
	return share
}

// isBeingPacked reports whether an open file has only the start of a listed one that it is named after, as x.gz of x.
func (c *Catalog) isBeingPacked(f *candidate) bool {
	path := rotated.Unpacked(f.path)
	if path == f.path || !c.lists(path) {
		return false
	}
	plain, _ := content.Open(path, c.shared.options.packing()) // its input reports that
	defer plain.Close()
	return f.file.IsStartOf(plain)
}

// lineEndAt returns the length of the line ending at an offset. A last line that lacked one was read without it.
func lineEndAt(f *content.File, offset int64) int64 {
	around := make([]byte, 3)
	n, _ := f.ReadAt(around, offset-1)
	for _, ending := range []string{"\n", "\r\n"} {
		if n > 0 && around[0] != '\n' && strings.HasPrefix(string(around[1:n]), ending) {
			return int64(len(ending))
		}
	}
	return 0
}

// chooseCopies returns the copies to read before a live file, oldest first, and those that are inputs of their own.
func (c *Catalog) chooseCopies(s follow.Survey, live *candidate) (earlier []follow.Queued, others []*candidate) {
	chain := []*candidate{live} // newest first
	for _, f := range slices.Backward(oldestFirst(live.copies)) {
		if !f.reopen() {
			others = append(others, f)
			continue
		}
		share := c.shareOf(s, f)
		hasStampInside := !strings.HasPrefix(f.path, live.path) // like pay.1.log, which may be a second writer's file
		switch {
		case share.All: // it has nothing to read
		case share.Length > 0,
			slices.ContainsFunc(chain, f.sharesText),
			hasStampInside && c.overlaps(f, chain[len(chain)-1]):
			others = append(others, f)
		default:
			chain = append(chain, f)
			earlier = append(earlier, follow.QueueOf(f.file))
		}
		f.close()
	}
	slices.Reverse(earlier)
	return earlier, others
}
