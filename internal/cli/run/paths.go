package run

import (
	"os"
	"path/filepath"
	"slices"

	"paygraph/internal/batch"
	"paygraph/internal/decode"
	"paygraph/internal/output"
	"paygraph/internal/source"
	"paygraph/internal/source/file"
	"paygraph/internal/source/file/packed"
	"paygraph/internal/source/file/rotated"
)

var pathScheme = scheme{
	sharesCatalog: true,
	catalog:       (*Config).fileCatalog,
	decoding:      (*Config).fileDecoding,
	identity:      filepath.Clean,
	finder:        (*Config).fileFinder,
}

// FileOptions returns how the run's files are opened.
func (c *Config) FileOptions() file.Options {
	// A cursor counts the bytes of a file's text. So under a state that text has every field, whatever the flags are.
	fields := packed.Fields{Only: c.State == "" && !c.EveryField, DecimalComma: c.Decode.DecimalComma}
	fields.Needed, fields.Optional = c.Decode.Paths()
	return file.Options{
		Follow:  c.Follow,
		Member:  c.Member,
		Encoded: c.Decode.Encoding != "",
		Rotated: c.Rotated,
		Fields:  fields,
	}
}

func (c *Config) fileCatalog(args []string) (source.Catalog, error) {
	o := c.FileOptions()
	o.Times = c.timesIn
	return file.NewCatalog(args, o, c.ourFiles()), nil
}

// fileFinder also finds a path that is now written from the root, or no longer is.
func (c *Config) fileFinder(args []string) finder {
	catalog := file.NewCatalog(args, c.FileOptions(), c.ourFiles())
	here, _ := filepath.Abs(".")
	return func(path string) (string, bool) {
		absolute, _ := filepath.Abs(path)
		relative, _ := filepath.Rel(here, absolute)
		spellings := []string{path, absolute, relative}
		i := slices.IndexFunc(spellings, catalog.StandsFor)
		return spellings[max(i, 0)], i >= 0
	}
}

// findMoved returns the path of a lone file of an earlier run, which is known only by its name.
func (c *Config) findMoved(name string) string {
	catalog := file.NewCatalog(c.Inputs, c.FileOptions(), c.ourFiles())
	for _, arg := range c.Inputs {
		for _, path := range []string{filepath.Join(filepath.Dir(arg), name), filepath.Join(arg, name)} {
			if catalog.StandsFor(path) {
				return path
			}
		}
	}
	return name
}

// timesIn returns the times of the payments in some whole lines from the start of a file.
func (c *Config) timesIn(path string, text []byte) (times []int64) {
	o := c.fileDecoding(path)
	cutter := decode.NewCutter(path, o, decode.Carry{})
	filled, room := cutter.Room(nil, len(text))
	chunk, _ := cutter.Cut(filled, copy(room, text), false)
	var b batch.Batch
	decode.New(o).Decode(chunk, &b)
	for row, outcome := range b.Outcomes {
		if outcome == batch.Pending {
			times = append(times, int64(b.Times[row]))
		}
	}
	return times
}

func (c *Config) fileDecoding(path string) decode.Options {
	contents := file.ContentsOf(path, c.FileOptions())
	return c.Decode.ForFile(contents.Name, contents.Innermost())
}

// ourFiles returns a test of whether a file in an input folder is one that the run writes, or a rotated copy of one.
// Either may be named through a symlink.
func (c *Config) ourFiles() func(path string) bool {
	written := slices.Clone(c.OtherFiles)
	if c.State != "" {
		written = append(written, c.State, c.State+".lock")
	}
	for _, s := range c.Sinks() {
		written = append(written, s.Path)
	}
	var spellings []string
	for _, ours := range written {
		if ours != "" {
			spellings = append(spellings, ours, output.Resolve(ours))
		}
	}
	return func(path string) bool {
		return slices.ContainsFunc(spellings, func(ours string) bool { return isFileOrCopy(path, ours) })
	}
}

// isFileOrCopy reports whether a path leads to a live file, or to a rotated copy beside it.
// It compares the names first, since that asks nothing of the disk.
func isFileOrCopy(path, live string) bool {
	name, liveName := filepath.Base(path), filepath.Base(live)
	if name != liveName && !rotated.IsCopy(name, liveName) {
		return false
	}
	folder, err := os.Stat(filepath.Dir(path))
	liveFolder, liveErr := os.Stat(filepath.Dir(live))
	return err == nil && liveErr == nil && os.SameFile(folder, liveFolder)
}
