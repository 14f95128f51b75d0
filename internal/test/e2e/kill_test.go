//go:build unix

package e2e

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"paygraph/internal/test/broker"
	"paygraph/internal/test/fixture"
)

// A writer gives a feed to a run bit by bit.
type writer interface {
	write(t *testing.T, n int) // about so many bytes of each input
	act(t *testing.T)          // whatever may happen to an input
	left() int
}

// A rotator writes a file in pieces that end anywhere, and rotates it between lines as logrotate does.
type rotator struct {
	path      string
	rand      *rand.Rand
	rest      string
	rotations int
}

func (r *rotator) left() int { return len(r.rest) }

func (r *rotator) write(t *testing.T, n int) {
	n = min(n, len(r.rest))
	fixture.Append(t, r.path, r.rest[:n])
	r.rest = r.rest[n:]
}

func (r *rotator) act(t *testing.T) {
	r.write(t, 1+r.rand.IntN(4000))
	if r.rand.IntN(12) > 0 {
		return
	}
	r.write(t, strings.IndexByte(r.rest, '\n')+1)
	rotate(t, r.path, r.rotations)
	r.rotations++
}

// rotate renames a file that has so many copies already.
func rotate(t *testing.T, path string, copies int) {
	for i := copies; i > 0; i-- {
		fixture.Must(t, os.Rename(fmt.Sprint(path, ".", i), fmt.Sprint(path, ".", i+1)))
	}
	fixture.Must(t, os.Rename(path, path+".1"))
}

// A partitionWriter writes whole lines to a partition.
type partitionWriter struct {
	topic  *broker.Topic
	number int32
	rand   *rand.Rand
	rest   string
}

func (w *partitionWriter) left() int { return len(w.rest) }

func (w *partitionWriter) write(_ *testing.T, n int) {
	if n = min(n, len(w.rest)-1); n >= 0 {
		n += strings.IndexByte(w.rest[n:], '\n') + 1
		w.topic.Write(w.number, w.rest[:n])
		w.rest = w.rest[n:]
	}
}

func (w *partitionWriter) act(t *testing.T) { w.write(t, w.rand.IntN(4000)) }

// writers keep their inputs roughly abreast, by always letting the last of them act.
type writers []writer

func (all writers) left() int { return slices.MinFunc(all, byLeft).left() }
func byLeft(a, b writer) int  { return a.left() - b.left() }

func (all writers) write(t *testing.T, n int) {
	for _, w := range all {
		w.write(t, n)
	}
}

func (all writers) act(t *testing.T) { slices.MaxFunc(all, byLeft).act(t) }

var allOutputs = []string{"-o", "medians", "--rejects", "rejects", "--snapshots", "snapshots"}

// killAHundredTimes follows a feed that a writer keeps adding to, and leaves a part of it unwritten.
func (f folder) killAHundredTimes(t *testing.T, args []string, feed writer, r *rand.Rand) {
	feed.write(t, 1000)
	for kill := range 100 {
		saved, written := fixture.Read(t, f.path("state")), len(fixture.Read(t, f.path("medians")))
		p := f.start(t, args...)
		// The kill comes while the process starts, after it has written more, or after it has saved that.
		switch luck := r.IntN(10); {
		case luck == 0 || kill == 0:
			feed.write(t, 500)
			fixture.Eventually(t, func() string {
				if fixture.Read(t, f.path("state")) == saved {
					return "no new state was saved:\n" + fixture.Read(t, f.path("log"))
				}
				return ""
			})
		case luck < 7:
			feed.write(t, 700)
			fixture.Eventually(t, func() string {
				if len(fixture.Read(t, f.path("medians"))) <= written {
					return "the output did not grow:\n" + fixture.Read(t, f.path("log"))
				}
				return ""
			})
		}
		for range r.IntN(5) {
			feed.act(t)
			time.Sleep(time.Duration(r.IntN(3000)) * time.Microsecond) // only to vary the instant
		}
		if code := p.end(t, syscall.SIGKILL); code != -1 {
			t.Fatalf("exit %d before kill %d:\n%s", code, kill, fixture.Read(t, f.path("log")))
		}
		for range 1 + r.IntN(2) {
			feed.act(t)
		}
	}
	if feed.left() == 0 {
		t.Fatal("the feed must grow throughout")
	}
	feed.write(t, 1<<30)
}

func (f folder) wantOutputsOf(t *testing.T, clean folder) {
	for _, name := range []string{"medians", "rejects", "snapshots"} {
		if d := difference(name, fixture.Read(t, f.path(name)), fixture.Read(t, clean.path(name))); d != "" {
			t.Error(d)
		}
	}
	if log := fixture.Read(t, f.path("log")); strings.Contains(log, "lost") {
		t.Errorf("a loss is claimed:\n%s", log)
	}
}

func TestKilledAHundredTimesTheOutputIsExact(t *testing.T) {
	t.Parallel()
	whole, batch := strings.Join(fixture.Feed(1, 12_000), ""), append([]string{"--headless", "feed.txt"}, allOutputs...)
	clean := newFolder(t)
	fixture.Write(t, clean.path("feed.txt"), whole)
	clean.run(t, batch...)

	dir := newFolder(t)
	args := slices.Concat(batch, []string{"--follow", "--state", "state"})
	r := rand.New(rand.NewPCG(1, 2))
	feed := &rotator{path: dir.path("feed.txt"), rand: r, rest: whole}
	if dir.killAHundredTimes(t, args, feed, r); feed.rotations < 10 {
		t.Fatalf("only %d rotations", feed.rotations)
	}
	p := dir.start(t, args...)
	dir.awaitMedians(t, fixture.Read(t, clean.path("medians")))
	if code := p.end(t, syscall.SIGTERM); code != 0 {
		t.Errorf("exit %d", code)
	}
	dir.wantOutputsOf(t, clean)
}

// thirds deals out the lines of a feed in turn.
func thirds() (parts [3]string) {
	for i, line := range slices.DeleteFunc(fixture.Feed(1, 15_000), func(line string) bool { return line == "\n" }) {
		parts[i%3] += line
	}
	return parts
}

// forGood keeps any wait from running out.
// So a merged run never gets to the end while it follows, and a last run that does not follow finishes it.
var forGood = []string{"--follow", "--state", "state", "--max-wait", "1h"}

func TestThreeRotatingFilesAreExactThroughAHundredKills(t *testing.T) {
	t.Parallel()
	clean, dir, r := newFolder(t), newFolder(t), rand.New(rand.NewPCG(1, 3))
	var feed writers
	for i, part := range thirds() {
		name := fmt.Sprintf("pay-808%d.log", i)
		fixture.Write(t, clean.path(name), part)
		feed = append(feed, &rotator{path: dir.path(name), rand: r, rest: part})
	}
	batch := append([]string{"--headless", "pay-*"}, allOutputs...)
	clean.run(t, batch...)
	dir.killAHundredTimes(t, slices.Concat(batch, forGood), feed, r)
	dir.run(t, append(batch, "--state", "state")...)
	dir.wantOutputsOf(t, clean)

	// So is a batch run over all the pieces that rotation has left.
	dir.run(t, batch...)
	dir.wantOutputsOf(t, clean)
}

func TestKafkaIsExactThroughAHundredKills(t *testing.T) {
	t.Parallel()
	clean, dir, r, topic := newFolder(t), newFolder(t), rand.New(rand.NewPCG(1, 4)), broker.NewTopic(t, 3)
	var feed writers
	for i, part := range thirds() {
		feed = append(feed, &partitionWriter{topic, int32(i), r, part})
		fixture.Write(t, clean.path(fmt.Sprint("part", i)), part)
	}
	batch := append([]string{"--headless", topic.URL()}, allOutputs...)
	dir.killAHundredTimes(t, slices.Concat(batch, forGood), feed, r)
	dir.run(t, append(batch, "--state", "state")...)
	clean.run(t, batch...)
	dir.wantOutputsOf(t, clean)
	dir.awaitMedians(t, clean.run(t, "--headless", "part?", "-o", "-").stdout)
}
