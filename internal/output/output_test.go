package output_test

import (
	"os"
	"path/filepath"
	"testing"

	"paygraph/internal/output"
	"paygraph/internal/test/fixture"
)

func TestAFileIsReplacedWholeOrNotAtAll(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "out")
	fixture.Must(t, os.WriteFile(path, []byte("old"), 0o600))
	for _, want := range []string{"old", "new"} {
		f, err := output.Replace(path)
		fixture.Must(t, err)
		f.Put([]byte("new"))
		fixture.Must(t, f.Flush())
		if fixture.Read(t, path) != "old" {
			t.Error("the file changed before the commit")
		}
		if want == "new" {
			fixture.Must(t, f.Commit())
		}
		f.Abandon()
		left, _ := os.ReadDir(dir)
		if info, _ := os.Stat(path); fixture.Read(t, path) != want || len(left) != 1 || info.Mode().Perm() != 0o600 {
			t.Errorf("got %q with mode %s, among %v; want %q", fixture.Read(t, path), info.Mode(), left, want)
		}
	}
}

func TestAFileGoesOnFromWhatWasWritten(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out")
	var written output.Written
	for _, text := range []string{"one ", "two "} {
		fixture.Must(t, written.Check(path))
		f, err := output.Grow(path, written)
		fixture.Must(t, err)
		_, err = f.Start()
		fixture.Must(t, err)
		f.Put([]byte(text))
		written, err = f.Written()
		fixture.Must(t, err)
		f.Put([]byte("unsaved"))
		fixture.Must(t, f.Commit())
	}
	if got := fixture.Read(t, path); got != "one two unsaved" {
		t.Errorf("got %q", got)
	}
	for _, other := range []string{"one", "one six unsaved"} {
		fixture.Write(t, path, other)
		if written.Check(path) == nil {
			t.Errorf("%q passed for what was written", other)
		}
	}
}

func TestATruncationThatASaveMeetsFirstIsReportedOnce(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out")
	f, err := output.Grow(path, output.Written{})
	fixture.Must(t, err)
	defer f.Abandon()
	_, err = f.Start()
	fixture.Must(t, err)
	f.Put([]byte("one\n"))
	fixture.Must(t, f.Flush())
	fixture.Must(t, os.Truncate(path, 0))
	_, err = f.Written()
	fixture.Must(t, err)
	for _, want := range []string{"truncated", ""} {
		if got, err := f.Follow(); got != want || err != nil {
			t.Errorf("got %q, %v; want %q", got, err, want)
		}
	}
}

func TestOneFileUnderTwoNamesIsRefused(t *testing.T) {
	t.Chdir(t.TempDir())
	fixture.Write(t, "in", "")
	fixture.Must(t, os.Link("in", "hard"))
	fixture.Must(t, os.Symlink("unmade", "soft"))
	for paths, distinct := range map[[2]string]bool{
		{"a", "b"}: true, {"", ""}: true, {os.DevNull, os.DevNull}: true,
		{"./in", "b"}: false, {"hard", "b"}: false, {"soft", "unmade"}: false, {"-", "-"}: false,
	} {
		err := output.Distinct([]output.Role{{Path: "in"}}, []output.Role{{Path: paths[0]}, {Path: paths[1]}})
		if (err == nil) != distinct {
			t.Errorf("%q: got %v", paths, err)
		}
	}
}
