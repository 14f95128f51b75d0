package run

import (
	"path/filepath"
	"slices"

	"paygraph/internal/decode"
	"paygraph/internal/source"
	"paygraph/internal/source/file"
	"paygraph/internal/source/file/rotated"
)

var pathScheme = scheme{
	sharesCatalog: true,
	catalog:       (*Config).fileCatalog,
	decoding:      (*Config).fileDecoding,
	identity:      filepath.Clean,
}

// FileOptions returns how the run's files are opened.
func (c *Config) FileOptions() file.Options {
	return file.Options{Follow: c.Follow, Member: c.Member, Encoded: c.Decode.Encoding != "", Rotated: c.Rotated}
}

func (c *Config) fileCatalog(args []string) (source.Catalog, error) {
	return file.NewCatalog(args, c.FileOptions(), c.isOurs), nil
}

func (c *Config) fileDecoding(path string) decode.Options {
	return c.Decode.For(file.ContentsOf(path, c.FileOptions()).Name)
}

// isOurs reports whether a file in an input folder is one that the run writes, or a rotated copy of one.
func (c *Config) isOurs(path string) bool {
	written := append([]string{c.State, c.State + ".lock"}, c.Beside...)
	for _, s := range c.Sinks() {
		written = append(written, s.Path)
	}
	path, _ = filepath.Abs(path)
	return slices.ContainsFunc(written, func(ours string) bool {
		if ours == "" {
			return false
		}
		ours, _ = filepath.Abs(ours)
		_, isCopy := rotated.StampOf(filepath.Base(path), filepath.Base(ours))
		return path == ours || isCopy && filepath.Dir(path) == filepath.Dir(ours)
	})
}
