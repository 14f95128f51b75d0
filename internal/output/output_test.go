package output_test

import (
	"os"
	"path/filepath"
	"strings"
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

func TestLongNamesThatStartAlikeShareNoTemporaryFile(t *testing.T) {
	start := filepath.Join(t.TempDir(), strings.Repeat("n", 240))
	files := map[string]*output.File{}
	for _, end := range []string{"-1", "-2"} {
		f, err := output.ReplacePrivate(start + end)
		fixture.Must(t, err)
		f.Put([]byte(end))
		fixture.Must(t, f.Flush())
		files[end] = f
	}
	for end, f := range files {
		fixture.Must(t, f.Commit())
		if got := fixture.Read(t, start+end); got != end {
			t.Errorf("the file that ends in %s holds %q", end, got)
		}
	}
}
