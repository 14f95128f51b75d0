package output_test

import (
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"paygraph/internal/output"
	"paygraph/internal/test/fixture"
)

func start(t *testing.T, path string, from output.Mark) *output.Growing {
	t.Helper()
	fixture.Must(t, from.Check(path))
	g, err := output.Grow(path, from)
	fixture.Must(t, err)
	fixture.Must(t, g.Start())
	return g
}

// write writes some lines, and returns the mark after them.
func write(t *testing.T, g *output.Growing, lines string) output.Mark {
	t.Helper()
	g.Put([]byte(lines))
	follow(t, g)
	follow(t, g) // which takes it that a mark was saved
	mark, err := g.Mark()
	fixture.Must(t, err)
	return mark
}

func follow(t *testing.T, g *output.Growing) string {
	t.Helper()
	update, err := g.Follow()
	fixture.Must(t, err)
	return strings.Join(update.Events, "\n")
}

func wantText(t *testing.T, path, want string) {
	t.Helper()
	if got := fixture.Read(t, path); got != want {
		t.Errorf("%s has %q, want %q", filepath.Base(path), got, want)
	}
}

func gzipped(t *testing.T, text string) string {
	var packed strings.Builder
	w := gzip.NewWriter(&packed)
	_, err := io.WriteString(w, text)
	fixture.Must(t, err)
	fixture.Must(t, w.Close())
	return packed.String()
}

func gunzipped(t *testing.T, packed string) string {
	if packed == "" {
		return ""
	}
	r, err := gzip.NewReader(strings.NewReader(packed))
	fixture.Must(t, err)
	text, err := io.ReadAll(r)
	fixture.Must(t, err)
	return string(text)
}

// replaceByPacked ends as gzip does: the compressed file gets the time of the plain one, which goes.
func replaceByPacked(t *testing.T, path, packed string) {
	info, err := os.Stat(path)
	fixture.Must(t, err)
	fixture.Write(t, path+".gz", packed)
	fixture.Must(t, os.Chtimes(path+".gz", info.ModTime(), info.ModTime()))
	fixture.Must(t, os.Remove(path))
}

func TestAFileGoesOnFromAMark(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out")
	var mark output.Mark
	for _, line := range []string{"one\n", "two\n"} {
		g := start(t, path, mark)
		mark = write(t, g, line)
		g.Put([]byte("unsaved\n"))
		fixture.Must(t, g.Commit())
	}
	wantText(t, path, "one\ntwo\nunsaved\n")
	for _, other := range []string{"one\n", "one\nsix\nunsaved\n"} {
		fixture.Write(t, path, other)
		if mark.Check(path) == nil {
			t.Errorf("%q passed for what was written", other)
		}
	}
}

func TestATruncationThatASaveMeetsFirstIsReportedOnce(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out")
	g := start(t, path, output.Mark{})
	defer g.Abandon()
	write(t, g, "one\n")
	fixture.Must(t, os.Truncate(path, 0))
	_, err := g.Mark()
	fixture.Must(t, err)
	fixture.Contains(t, follow(t, g), "was truncated")
	if again := follow(t, g); again != "" {
		t.Error(again)
	}
}

func TestNothingIsWrittenToARenamedFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out")
	g := start(t, path, output.Mark{})
	write(t, g, "one\n")
	fixture.Must(t, os.Rename(path, path+".1"))
	g.Put([]byte("two\n"))
	fixture.Must(t, g.Flush())
	fixture.Must(t, g.Commit())
	wantText(t, path+".1", "one\n")
	wantText(t, path, "two\n")
}

func TestARotationJustAsAResumeStartsLeavesNoHole(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out")
	g := start(t, path, output.Mark{})
	mark := write(t, g, "one\n")
	write(t, g, "two\n")
	fixture.Must(t, g.Commit())

	g, err := output.Grow(path, mark)
	fixture.Must(t, err)
	fixture.Must(t, os.Rename(path, path+".1"))
	fixture.Write(t, path, "")
	fixture.Must(t, g.Start())
	g.Put([]byte("two\n"))
	fixture.Must(t, g.Commit())
	wantText(t, path+".1", "one\n")
	wantText(t, path, "two\n")
}

func TestANewPieceHasTheModeOfTheLast(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out")
	wantMode := func(when string) {
		info, err := os.Stat(path)
		fixture.Must(t, err)
		if info.Mode().Perm() != 0o660 {
			t.Errorf("%s, the mode is %s", when, info.Mode())
		}
	}
	fixture.Write(t, path, "old\n")
	fixture.Must(t, os.Chmod(path, 0o660))
	g := start(t, path, output.Mark{})
	wantMode("after a file was set aside")

	fixture.Must(t, os.Remove(path))
	mark := write(t, g, "one\n")
	fixture.Must(t, g.Commit())
	wantMode("after a deletion")

	fixture.Must(t, os.Rename(path, path+".1"))
	fixture.Must(t, start(t, path, mark).Commit())
	wantMode("after a resume")
}

func TestAFileIsSetAsideUntilTheOutputBeginsWithIt(t *testing.T) {
	for lines, stays := range map[string]bool{"one\ntwo\nsix\n": false, "one\nten\nsix\n": true, "one\n": true} {
		path := filepath.Join(t.TempDir(), "out")
		fixture.Write(t, path, "one\ntwo\n")
		g := start(t, path, output.Mark{})
		asides, _ := filepath.Glob(path + ".*.old")
		if len(asides) != 1 {
			t.Fatalf("set aside: %v", asides)
		}
		fixture.Contains(t, follow(t, g), filepath.Base(asides[0]))
		wantText(t, asides[0], "one\ntwo\n")

		// The run that gets as far is a later one.
		mark := write(t, g, lines[:4])
		fixture.Must(t, g.Commit())
		g = start(t, path, mark)
		g.Put([]byte(lines[4:]))
		fixture.Must(t, g.Commit())
		wantText(t, path, lines)
		if _, err := os.Stat(asides[0]); (err == nil) != stays {
			t.Errorf("after %q, the old file: %v", lines, err)
		}
	}
}

func TestAnOldCopyWithANewTimeIsLeftAlone(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out")
	g := start(t, path, output.Mark{})
	mark := write(t, g, "")
	fixture.Must(t, g.Commit())
	fixture.Write(t, path+".1", "restored from a backup\n")
	fixture.Must(t, start(t, path, mark).Commit())
	wantText(t, path+".1", "restored from a backup\n")
}
