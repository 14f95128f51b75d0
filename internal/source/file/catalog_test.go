package file_test

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"paygraph/internal/source"
	"paygraph/internal/source/file"
	"paygraph/internal/test/fixture"
	"paygraph/internal/test/sourcetest"
)

// put writes a file, which it compresses if the name says so.
func put(t *testing.T, name, text string) {
	if strings.HasSuffix(name, ".gz") {
		text = zipped(t, text)
	}
	fixture.Write(t, name, text)
}

// describe returns the name and the text of each new input of a catalog.
func describe(t *testing.T, c *file.Catalog) string {
	inputs, err := c.More(t.Context())
	fixture.Must(t, err)
	var all []string
	for _, in := range inputs {
		r, err := in.Open(nil)
		fixture.Must(t, err)
		t.Cleanup(r.Close)
		text := []byte(in.Name() + "=")
		for buf, read := make([]byte, 100), (source.Read{N: 1}); read.N > 0; text = append(text, buf[:read.N]...) {
			if read, err = r.Read(t.Context(), buf); !errors.Is(err, io.EOF) {
				fixture.Must(t, err)
			}
		}
		all = append(all, strings.ReplaceAll(string(text), "\n", ""))
	}
	return strings.Join(all, " ")
}

func isOutput(path string) bool { return path == "medians" }

func TestAFileAndItsCopiesAreOneInput(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{
		"a.log": "3\n", "a.log.1": "2\n", "a.log.10.gz": "1\n",
		"b.log": "6\n", "b-20160502.log": "5\n", "b-20160501.log": "4\n",
		"c.csv": "7\n", "c.csv.gz": "7\n", "d.csv": "8\n", "d.csv.gz": "9\n",
		".hidden": "x", "medians": "x", "e.tmp": "x",
	} {
		put(t, name, text)
	}
	fixture.Must(t, errors.Join(os.Symlink("b.log", "current"), os.Mkdir("sub", 0o777)))
	for args, want := range map[string]string{
		".":                      "a.log=123 b.log=456 c.csv=7 d.csv=8 d.csv.gz=9",
		"b* a.log ./a.log":       "b.log=456 a.log=3",
		"current b.log":          "current=6",
		"a.log.1 a.log.10.gz":    "a.log.1=2 a.log.10.gz=1",
		"a.log a.log.10.gz d.c*": "a.log=13 d.csv=8 d.csv.gz=9",
	} {
		if got := describe(t, file.NewCatalog(strings.Fields(args), file.Options{}, isOutput)); got != want {
			t.Errorf("%s: got %s, want %s", args, got, want)
		}
	}
	for _, arg := range []string{"sub", "*.none"} {
		if _, err := file.NewCatalog([]string{arg}, file.Options{}, isOutput).More(t.Context()); err == nil {
			t.Errorf("%s stands for no file, and is not refused", arg)
		}
	}
}

func TestOnlyWhatIsNewIsPickedUp(t *testing.T) {
	t.Chdir(t.TempDir())
	put(t, "a.log", "1\n")
	put(t, "b.log.1", "2\n") // its writer has yet to make b.log again
	put(t, "day.log", "3\n")
	put(t, "z.log", "4\n")
	c := file.NewCatalog([]string{"."}, file.Options{Follow: true}, isOutput)
	if got, want := describe(t, c), "a.log=1 b.log=2 day.log=3 z.log=4"; got != want {
		t.Errorf("at first: got %s, want %s", got, want)
	}
	fixture.Must(t, errors.Join(os.Rename("a.log", "a.log.1"), os.Rename("z.log", "elsewhere"), os.Remove("day.log")))
	for name, text := range map[string]string{
		"a.log": "5\n", "b.log": "6\n", "day.log.gz": "3\n",
		"new.log": "7\n", "empty.log": "", "half-written.gz": "8\n",
	} {
		put(t, name, text)
	}
	if got, want := describe(t, c), "new.log=7"; got != want {
		t.Errorf("then: got %s, want %s", got, want)
	}
}

// lastOfMany returns an input that is too far down a folder to keep its file open.
func lastOfMany(name string) sourcetest.Maker {
	return func(t *testing.T, text string) func() source.Input {
		dir := t.TempDir()
		for i := range 70 {
			put(t, fmt.Sprint(dir, "/a", i), "")
		}
		put(t, dir+"/"+name, text)
		return func() source.Input {
			inputs, err := file.NewCatalog([]string{dir}, file.Options{}, isOutput).More(t.Context())
			fixture.Must(t, err)
			return inputs[len(inputs)-1]
		}
	}
}

func TestAFileThatRestsBetweenReadsConforms(t *testing.T) {
	for _, name := range []string{"plain", "packed.gz"} {
		t.Run(name, func(t *testing.T) { sourcetest.Run(t, lastOfMany(name)) })
	}
}
