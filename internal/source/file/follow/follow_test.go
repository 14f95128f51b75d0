package follow_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"paygraph/internal/source/file/follow"
	"paygraph/internal/test/fixture"
)

// A stage is a folder with a feed in it, and a follower that reads only when told to.
type stage struct {
	*testing.T
	dir, feed string
	follower  *follow.Follower
	restarts  bool // the follower is closed between looks, and opened again from its cursor
	rests     bool // it only gives up its descriptor
	options   follow.Options
	cursor    follow.Cursor

	written, got  string
	events        string
	lines, losses int
}

func open(path string, from follow.Cursor, o follow.Options) (*follow.Follower, error) {
	return new(follow.Group).Add(path, from, o).Open(from)
}

func (s *stage) path(name string) string { return filepath.Join(s.dir, name) }

// add appends two new lines to a file.
func (s *stage) add(name string) {
	s.lines += 2
	s.put(name, fmt.Sprintf("line %03d\nline %03d\n", s.lines-1, s.lines))
}

func (s *stage) put(name, text string) {
	fixture.Append(s, s.path(name), text)
	s.written += text
}

func (s *stage) rename(from, to string) { fixture.Must(s, os.Rename(s.path(from), s.path(to))) }
func (s *stage) truncate()              { fixture.Must(s, os.Truncate(s.path("feed"), 0)) }
func (s *stage) remove()                { fixture.Must(s, os.Remove(s.path("feed"))) }

func (s *stage) link(name, target string) {
	fixture.Must(s, os.Symlink(target, s.path("new link")))
	s.rename("new link", name)
}

// look reads all there is, which must be all that was written so far.
func (s *stage) look() (last follow.Read) {
	s.Helper()
	if s.follower == nil {
		var err error
		s.follower, err = open(s.path(s.feed), s.cursor, s.options)
		fixture.Must(s, err)
	}
	for buf := make([]byte, 7); ; {
		r, err := s.follower.Read(buf)
		fixture.Must(s, err)
		s.got, s.events, last = s.got+string(buf[:r.N]), s.events+strings.Join(r.Events, "\n"), r
		s.losses += r.Losses
		if s.rests {
			s.follower.Close()
		}
		if r.N == 0 {
			break
		}
	}
	if s.restarts {
		s.cursor = s.follower.Cursor()
		s.follower.Close()
		s.follower = nil
	}
	if got := strings.ReplaceAll(s.got, "\x00", ""); got != s.written {
		s.Fatalf("read %q\nwant %q", got, s.written)
	}
	return last
}

// Each fault starts from a feed that was read to its end.
var faults = []struct {
	name, event string
	act         func(*stage)
}{
	{"a line in pieces", "", func(s *stage) {
		s.put("feed", "ha")
		s.look()
		s.put("feed", "lf\n")
	}},
	{"renamed with lines unread", "rotated", func(s *stage) {
		s.add("feed")
		s.rename("feed", "feed.1")
		s.add("feed")
	}},
	{"written to after the rename", "rotated", func(s *stage) {
		s.rename("feed", "feed.1")
		s.look()
		s.add("feed.1")
		s.put("feed", "")
		s.look()
		s.add("feed.1")
		s.add("feed")
	}},
	{"rotated three times between looks", "rotated again", func(s *stage) {
		for n := range 3 {
			s.add("feed")
			for i := n; i > 0; i-- {
				s.rename(fmt.Sprint("feed.", i), fmt.Sprint("feed.", i+1))
			}
			s.rename("feed", "feed.1")
		}
		s.add("feed")
	}},
	{"truncated", "truncated", func(s *stage) {
		s.truncate()
		s.look()
		s.add("feed")
	}},
	{"truncated and regrown past the offset", "truncated", func(s *stage) {
		s.truncate()
		s.add("feed")
		s.add("feed")
	}},
	{"rewritten to the same size with the same first line", "truncated", func(s *stage) {
		s.truncate()
		s.put("feed", "line 001\nline two\n")
	}},
	{"copied and truncated with lines unread", "finishing", func(s *stage) {
		s.add("feed")
		fixture.Write(s, s.path("feed.1"), s.written)
		s.truncate()
		s.add("feed")
	}},
	{"truncated under a writer that leaves a hole", "truncated", func(s *stage) {
		s.truncate()
		fixture.Must(s, os.Truncate(s.path("feed"), int64(len(s.written))))
		s.add("feed")
	}},
	{"truncated beside a file that starts the same", "from the start", func(s *stage) {
		fixture.Write(s, s.path("archive"), s.written+"not of the feed\n")
		s.truncate()
		if r := s.look(); r.Behind != 0 {
			s.Errorf("%d bytes behind in an empty file", r.Behind)
		}
	}},
	{"overwritten by a longer copy", "", func(s *stage) {
		fixture.Write(s, s.path("copy"), s.written)
		s.add("copy")
		s.rename("copy", "feed")
	}},
	{"rotated, with the same lines in the new file", "rotated", func(s *stage) {
		s.rename("feed", "feed.1")
		s.put("feed", s.written)
	}},
	{"rotated twice, and the older compressed", "rotated again", func(s *stage) {
		fixture.Write(s, s.path("feed.2.gz"), "\x1f\x8b and then no gzip")
		s.remove()
		s.add("feed.1")
		s.add("feed")
	}},
	{"deleted, and recreated after a look", "feed was", func(s *stage) {
		s.remove()
		if !s.look().Missing {
			s.Error("the file is not said to be missing")
		}
		s.add("feed")
	}},
	{"deleted and recreated with the same first line", "feed was", func(s *stage) {
		s.remove()
		s.put("feed", "line 001\n")
		s.add("feed")
	}},
}

// inEachMode runs a test with a follower that keeps its file open, one that restarts between looks,
// and one that closes it between reads.
func inEachMode(t *testing.T, name string, test func(*stage)) {
	for _, mode := range []string{"while following", "while down", "while resting"} {
		t.Run(name+" "+mode, func(t *testing.T) {
			s := &stage{T: t, dir: t.TempDir(), feed: "feed"}
			s.restarts = mode == "while down"
			s.rests = mode == "while resting"
			test(s)
		})
	}
}

func TestNoByteIsLostOrReadTwice(t *testing.T) {
	for _, fault := range faults {
		inEachMode(t, fault.name, func(s *stage) {
			s.add("feed")
			s.look()
			fault.act(s)
			s.look()
			s.add("feed")
			s.look()
			fixture.Contains(s, s.events, fault.event)
		})
	}
}

func TestSwappedSymlinks(t *testing.T) {
	for name, c := range map[string]struct{ feed, link, from, to string }{
		"to the file":   {"feed", "feed", "a/feed", "b/feed"},
		"to its folder": {"current/feed", "current", "a", "b"},
	} {
		for _, restarts := range []bool{false, true} {
			t.Run(fmt.Sprint(name, ", restarts ", restarts), func(t *testing.T) {
				s := &stage{T: t, dir: t.TempDir(), feed: c.feed, restarts: restarts}
				fixture.Must(t, errors.Join(os.Mkdir(s.path("a"), 0o777), os.Mkdir(s.path("b"), 0o777)))
				s.add("a/feed")
				s.link(c.link, c.from)
				s.look()
				s.add("a/feed")
				s.add("b/feed")
				s.link(c.link, c.to)
				s.look()
				fixture.Contains(t, s.events, "rotated")
				s.link(c.link, c.from)
				s.add("a/feed")
				s.look()
			})
		}
	}
}

func TestFilesRotatedBeforeTheStartAreNotRead(t *testing.T) {
	s := &stage{T: t, dir: t.TempDir(), feed: "feed"}
	fixture.Write(t, s.path("feed.1"), "old\nnews\n")
	s.add("feed")
	s.look()
	s.rename("feed.1", "feed.2")
	s.rename("feed", "feed.1")
	s.add("feed")
	s.look()
}

func TestAFileThatIsGoneAtAResumeGetsAWarning(t *testing.T) {
	s := &stage{T: t, dir: t.TempDir(), feed: "feed", restarts: true}
	s.add("feed")
	s.look()
	fixture.Must(t, os.Rename(s.path("feed"), filepath.Join(t.TempDir(), "feed.1")))
	s.add("feed")
	s.look()
	fixture.Contains(t, s.events, "warning: feed was deleted or replaced")
}

func TestReadOnceAFileMustExistAndEnds(t *testing.T) {
	path := filepath.Join(t.TempDir(), "feed")
	if _, err := open(path, follow.Cursor{}, follow.Options{Once: true}); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v", err)
	}
	fixture.Write(t, path, "")
	f, err := open(path, follow.Cursor{}, follow.Options{Once: true})
	fixture.Must(t, err)
	defer f.Close()
	if _, err := f.Read(make([]byte, 1)); !errors.Is(err, io.EOF) {
		t.Errorf("got %v", err)
	}
}

// No event can come for a folder that does not exist.
func TestAWakerWakesWithoutEvents(t *testing.T) {
	w := new(follow.Watcher).Waker(filepath.Join(t.TempDir(), "no folder", "feed"))
	defer w.Close()
	ctx, cancel := context.WithTimeout(t.Context(), fixture.Patience)
	defer cancel()
	fixture.Must(t, w.Wait(ctx, 0))
}

// That is how mv, cp -p and rsync -a leave a file.
func TestAnAwaitedFileIsReadThoughItIsDatedLongAgo(t *testing.T) {
	s := &stage{T: t, dir: t.TempDir(), feed: "feed"}
	s.look()
	s.add("export")
	longAgo := time.Now().Add(-time.Hour)
	fixture.Must(t, os.Chtimes(s.path("export"), longAgo, longAgo))
	s.rename("export", "feed")
	_, err := s.follower.Read(make([]byte, 7)) // it has a cursor, and no bytes yet
	fixture.Must(t, err)
	s.look()
}
