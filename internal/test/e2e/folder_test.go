//go:build unix

package e2e

import (
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/klauspost/compress/zstd"

	"paygraph/internal/test/fixture"
)

func gzipped(t *testing.T, text string) string {
	var packed strings.Builder
	w := gzip.NewWriter(&packed)
	_, err := io.WriteString(w, text)
	fixture.Must(t, err)
	fixture.Must(t, w.Close())
	return packed.String()
}

// withInbox returns a folder that has an empty one called "in".
func withInbox(t *testing.T) folder {
	dir := newFolder(t)
	fixture.Must(t, os.Mkdir(dir.path("in"), 0o777))
	return dir
}

// drop puts a whole file in the inbox at once, with a time that says that its writer has finished.
func (f folder) drop(t *testing.T, name, text string) {
	fixture.Write(t, f.path("upload"), text)
	fixture.Must(t, os.Chtimes(f.path("upload"), time.Time{}, time.Now().Add(-time.Minute)))
	fixture.Must(t, os.Rename(f.path("upload"), f.path("in/"+name)))
}

// awaitPayments waits until so many payments have their medians, and fails if there are more.
func (f folder) awaitPayments(t *testing.T, want int) {
	t.Helper()
	fixture.Eventually(t, func() string {
		got := strings.Count(fixture.Read(t, f.path("medians")), "\n")
		if got > want {
			t.Fatalf("%d payments, want %d:\n%s", got, want, fixture.Read(t, f.path("log")))
		}
		if got < want {
			return fmt.Sprintf("%d payments, want %d:\n%s", got, want, fixture.Read(t, f.path("log")))
		}
		return ""
	})
}

func (f folder) wantNoWarning(t *testing.T) {
	t.Helper()
	if log := fixture.Read(t, f.path("log")); strings.Contains(log, "warning") {
		t.Errorf("it warned:\n%s", log)
	}
}

var followInbox = []string{"--headless", "--follow", "in", "-o", "medians", "--state", "state", "--max-wait", "0s"}

func TestAnExportThatIsDroppedAgainIsReadAsFarAsItIsNew(t *testing.T) {
	t.Parallel()
	const header = "created_time,actor,target\n"
	rows := func(from, to int) (text string) {
		for i := from; i < to; i++ {
			text += fmt.Sprintf("%d,Ana,Friend%d\n", 1460000000+i, i)
		}
		return text
	}
	dir := withInbox(t)
	p := dir.start(t, followInbox...)
	dir.drop(t, "export.csv.gz", gzipped(t, header+rows(0, 5)))
	dir.awaitPayments(t, 5)

	fixture.Must(t, os.Remove(dir.path("in/export.csv.gz")))
	dir.drop(t, "export.csv.gz", gzipped(t, header+rows(5, 8)))
	dir.awaitPayments(t, 8)

	// One that has grown, and that comes while paygraph is down.
	p.end(t, syscall.SIGTERM)
	dir.drop(t, "export.csv.gz", gzipped(t, header+rows(5, 10)))
	p = dir.start(t, followInbox...)
	dir.awaitPayments(t, 10)
	p.end(t, syscall.SIGTERM)
	fixture.Contains(t, fixture.Read(t, dir.path("log")), "10 new edges, 0 repeats")
	dir.wantNoWarning(t)
}

func TestADatedFileBesideALiveOneIsRead(t *testing.T) {
	t.Parallel()
	dir := withInbox(t)
	dir.drop(t, "pay.jsonl", fixture.FanOut(0, "Ana", 3))
	dir.start(t, followInbox...)
	dir.awaitPayments(t, 3)
	dir.drop(t, "pay-2016-04-08.jsonl", fixture.FanOut(1, "Bo", 4))
	dir.awaitPayments(t, 7)

	// Nor is it taken for a copy at the next rotation.
	fixture.Append(t, dir.path("in/pay-2016-04-08.jsonl"), pay(2, "Bo", "Cy"))
	fixture.Must(t, os.Rename(dir.path("in/pay.jsonl"), dir.path("in/pay.jsonl.1")))
	fixture.Write(t, dir.path("in/pay.jsonl"), pay(3, "Cy", "Dee"))
	dir.await(t, "log", "pay.jsonl was rotated")
	dir.awaitPayments(t, 9)
}

func TestAFileThatIsUnpackedAfterItWasReadCountsOnce(t *testing.T) {
	t.Parallel()
	dir, export := withInbox(t), fixture.FanOut(0, "Ana", 30)
	dir.drop(t, "export.jsonl.gz", gzipped(t, export))
	dir.start(t, followInbox...)
	dir.awaitPayments(t, 30)
	dir.drop(t, "export.jsonl", export)
	dir.drop(t, "later.jsonl", pay(1, "Bo", "Cy"))
	dir.await(t, "log", "reading the new input in/later.jsonl")
	dir.awaitPayments(t, 31)
	if log := fixture.Read(t, dir.path("log")); strings.Contains(log, "in/export.jsonl\n") {
		t.Errorf("it became an input:\n%s", log)
	}
}

func TestACopyTruncateAndARenameWhileDownAreBothRead(t *testing.T) {
	t.Parallel()
	dir, args := newFolder(t), []string{"--headless", "feed", "-o", "medians", "--state", "state"}
	feed := dir.path("feed")
	fixture.Write(t, feed, fixture.FanOut(0, "Ana", 3))
	dir.run(t, args...)
	for i, name := range []string{"feed.3", "feed.2", "feed"} {
		time.Sleep(20 * time.Millisecond) // so that each file has a time of its own
		fixture.Write(t, dir.path(name), fixture.FanOut(i, "Ana", 4))
	}
	fixture.Must(t, os.Rename(feed, feed+".1"))
	fixture.Write(t, feed, pay(2, "Cy", "Dee"))
	dir.run(t, args...)
	dir.awaitPayments(t, 13)
}

func TestNumberedFilesAreMergedOrReadInTurnAsTheirTimesSay(t *testing.T) {
	t.Parallel()
	names := []string{"pay.log", "pay.1.log", "pay.2.log"}
	for way, fileOf := range map[string]func(i int) int{
		"workers": func(i int) int { return i % 3 },
		"rotated": func(i int) int { return 2 - i/300 },
	} {
		dir := withInbox(t)
		for i := range 900 {
			second := i / 3
			if way == "rotated" && i%300 == 0 {
				second -= 5 // a merge would put it before the end of the last piece
			}
			line := pay(second, fmt.Sprint("A", i%17), fmt.Sprint("B", i%23))
			fixture.Append(t, dir.path("in/"+names[fileOf(i)]), line)
			fixture.Append(t, dir.path("whole"), line)
		}
		got, want := dir.run(t, "--headless", "in", "-o", "-"), dir.run(t, "--headless", "whole", "-o", "-")
		if d := difference(way, got.stdout, want.stdout); d != "" {
			t.Errorf("%s\n%s", d, got.stderr)
		}
	}
}

func TestADeletedFileKeepsItsLastPaymentWithoutANewline(t *testing.T) {
	t.Parallel()
	for _, input := range []string{"in", "in/feed"} {
		t.Run(input, func(t *testing.T) {
			t.Parallel()
			dir := withInbox(t)
			dir.drop(t, "feed", strings.TrimSpace(fixture.FanOut(0, "Ana", 3)))
			args := []string{"--headless", "--follow", input, "-o", "medians", "--state", "state"}
			p := dir.start(t, args...)
			dir.awaitPayments(t, 2)
			fixture.Must(t, os.Remove(dir.path("in/feed")))
			dir.awaitPayments(t, 3)

			p.end(t, syscall.SIGTERM)
			dir.drop(t, "feed", pay(1, "Bo", "Cy")+pay(1, "Cy", "Ana"))
			dir.start(t, args...)
			dir.awaitPayments(t, 5)
		})
	}
}

func TestARowThatARotationToreInsideItsTimeIsJoined(t *testing.T) {
	t.Parallel()
	dir := withInbox(t)
	dir.drop(t, "pay.csv.1", "created_time,actor,target\n1460000001,Ana,Bo\n1")
	dir.drop(t, "pay.csv", "460000002,Bo,Cy\n1460000003,Cy,Ana\n")
	if r := dir.run(t, "--headless", "in", "-o", "-"); r.stdout != "1.00\n1.00\n2.00\n" {
		t.Errorf("the medians are %q:\n%s", r.stdout, r.stderr)
	}
}

func TestACopyThatStartsWithASkippableFrameIsRead(t *testing.T) {
	t.Parallel()
	dir := withInbox(t)
	w, err := zstd.NewWriter(nil)
	fixture.Must(t, err)
	const skippable = "\x50\x2a\x4d\x18\x04\x00\x00\x00size"
	dir.drop(t, "pay.log.1.zst", skippable+string(w.EncodeAll([]byte(fixture.FanOut(0, "Ana", 3)), nil)))
	dir.drop(t, "pay.log", pay(1, "Bo", "Cy"))
	dir.run(t, "--headless", "in", "-o", "medians")
	dir.awaitPayments(t, 4)
}

func TestFilesThatWereReadAndDeletedAreLetGo(t *testing.T) {
	t.Parallel()
	const files = 1200 // more than stay open, and more than a state remembers
	dir := withInbox(t)
	for i := range files {
		dir.drop(t, fmt.Sprintf("%04d.jsonl", i), pay(i, "Ana", fmt.Sprint("Friend", i)))
	}
	p := dir.start(t, followInbox...)
	dir.awaitPayments(t, files)
	fixture.Must(t, os.RemoveAll(dir.path("in")))
	fixture.Must(t, os.Mkdir(dir.path("in"), 0o777))
	fixture.Eventually(t, func() string {
		descriptors, _ := filepath.Glob(fmt.Sprintf("/proc/%d/fd/*", p.Process.Pid))
		for _, descriptor := range descriptors {
			if path, _ := os.Readlink(descriptor); strings.Contains(path, ".jsonl") {
				return path + " is open"
			}
		}
		return ""
	})
	next := files
	fixture.Eventually(t, func() string { // a line makes it save
		fixture.Append(t, dir.path("in/today.jsonl"), pay(next, "Bo", "Cy"))
		next++
		dir.awaitPayments(t, next)
		if kept := strings.Count(fixture.Read(t, dir.path("state")), `"retired":true`); kept != 1000 {
			return fmt.Sprintf("the state has %d retired inputs", kept)
		}
		return ""
	})
	p.end(t, syscall.SIGKILL)
	dir.start(t, followInbox...)
	dir.drop(t, "tomorrow.jsonl", pay(next, "Cy", "Dee"))
	dir.awaitPayments(t, next+1)
	dir.wantNoWarning(t)
}

func TestAnArchiveThatStaysInTheFolderIsNeverForgotten(t *testing.T) {
	t.Parallel()
	const files = 1100
	dir, args := withInbox(t), []string{"--headless", "in", "-o", "medians", "--state", "state"}
	for i := range files {
		dir.drop(t, fmt.Sprintf("%04d.gz", i), gzipped(t, pay(i, "Ana", fmt.Sprint("Friend", i))))
	}
	for range 2 {
		dir.run(t, args...)
		dir.awaitPayments(t, files)
	}
	fixture.Must(t, os.Rename(dir.path("in/0000.gz"), dir.path("in/first.gz")))
	for range 2 {
		dir.run(t, args...)
		dir.awaitPayments(t, files)
	}
}

func TestAFileThatCannotBeUnpackedIsNamedAndEndsNothing(t *testing.T) {
	t.Parallel()
	dir := withInbox(t)
	dir.drop(t, "stray.xz", "\xfd7zXZ\x00 and so on")
	dir.start(t, followInbox...)
	dir.await(t, "log", "warning: cannot read stray.xz: xz is not read")

	export := gzipped(t, fixture.FanOut(0, "Ana", 5000))
	dir.drop(t, "export.gz", export[:len(export)/2])
	dir.await(t, "log", "warning: cannot read export.gz: the gzip data is cut short")
	fixture.Append(t, dir.path("in/export.gz"), export[len(export)/2:])
	dir.awaitPayments(t, 5000)
	dir.drop(t, "later.jsonl", pay(1, "Bo", "Cy"))
	dir.awaitPayments(t, 5001)
}

func TestARewindReachesIntoFilesThatHaveRetired(t *testing.T) {
	t.Parallel()
	dir, socket := withSocket(t)
	fixture.Must(t, os.Mkdir(dir.path("in"), 0o777))
	args := slices.Concat(followInbox, []string{"--listen", socket})
	p := dir.start(t, args...)
	var lines strings.Builder
	for i, name := range []string{"a.gz", "b.gz", "c.gz"} { // each has the lines of the last, and more
		lines.WriteString(fixture.Circle(10*i, name, 4))
		dir.drop(t, name, gzipped(t, lines.String()))
		dir.awaitPayments(t, 4*(i+1))
	}
	p.end(t, syscall.SIGTERM)
	dir.start(t, args...)
	for line, place := range map[string]string{"3": "in/a.gz:3", "7": "in/b.gz:7", "10": "in/c.gz:10"} {
		fixture.Eventually(t, func() string {
			r := finish(t, dir.command("explain", socket, "--line", line))
			return fixture.Lacks(r.stdout+r.stderr, "after line "+line+" ("+place+")")
		})
	}
}

func TestAFileThatEndsInALongHoleIsRead(t *testing.T) {
	t.Parallel()
	dir := newFolder(t)
	fixture.Write(t, dir.path("feed"), fixture.FanOut(0, "Ana", 3))
	fixture.Must(t, os.Truncate(dir.path("feed"), 2<<20))
	dir.run(t, "--headless", "feed", "-o", "medians")
	dir.awaitPayments(t, 3)
}
