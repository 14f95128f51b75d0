package run

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"paygraph/engine"
	"paygraph/internal/feed"
	"paygraph/internal/guard"
	"paygraph/internal/source"
	"paygraph/internal/source/file"
	"paygraph/internal/text"
)

// onlyPath returns the first input, and reports whether it is the only one and is no folder, pattern or URL.
func (c *Config) onlyPath() (string, bool) {
	first := c.Inputs[0]
	return first, len(c.Inputs) == 1 && IsPath(first) && !file.IsMany(first)
}

// Name returns what messages call all of the run's inputs together.
func (c *Config) Name() string {
	names := make([]string, len(c.Inputs))
	for i, arg := range c.Inputs {
		names[i] = file.Name(arg)
	}
	if len(names) > 3 {
		return fmt.Sprintf("%s and %s more", names[0], text.Number(len(names)-1))
	}
	return strings.Join(names, ", ")
}

// HasPipe reports whether some input cannot be read again.
func (c *Config) HasPipe() bool {
	return slices.ContainsFunc(c.Inputs, func(arg string) bool { return IsPath(arg) && file.IsPipe(arg) })
}

// inputOptions returns how the input of a scheme with a name is read.
func (c *Config) inputOptions(s *scheme, name string) feed.Options {
	return feed.Options{
		Decode:  s.decoding(c, name),
		InOrder: c.stagesInOrder(),
		Stages:  c.stages(),
		Guard:   c.guard(),
		Server:  s.server,
	}
}

// guard returns how an input is guarded against wrong dates. Sorting puts those last, where they make nothing late.
func (c *Config) guard() guard.Options {
	nothingIsLate := c.Rules.Window == engine.Forever && c.Rules.MaxSkew == 0
	if c.Unguarded || c.Sort || nothingIsLate {
		return guard.Options{}
	}
	o := guard.Defaults(c.Rules)
	o.Skew = cmp.Or(engine.Time(c.Rules.MaxSkew/time.Second), o.Skew)
	o.Live = c.Follow
	o.MaxWait = c.MaxWait
	return o
}

// byCatalog yields the arguments of each catalog, with their scheme.
func (c *Config) byCatalog(yield func(*scheme, []string) bool) {
	for args := c.Inputs; len(args) > 0; {
		s := schemeOf(args[0])
		n := 1
		for s.sharesCatalog && n < len(args) && schemeOf(args[n]) == s {
			n++
		}
		if !yield(s, args[:n]) {
			return
		}
		args = args[n:]
	}
}

// catalogs returns those of the arguments, in their order.
func (c *Config) catalogs() (catalogs []feed.Catalog, err error) {
	for s, args := range c.byCatalog {
		catalog, err := s.catalog(c, args)
		if err != nil {
			return nil, err
		}
		options := func(name string) feed.Options { return c.inputOptions(s, name) }
		catalogs = append(catalogs, feed.Catalog{Catalog: catalog, Options: options})
	}
	return catalogs, nil
}

// locator returns how an input of an earlier run is found among the arguments.
func (c *Config) locator() feed.Locate {
	var finders []finder
	for s, args := range c.byCatalog {
		finders = append(finders, s.finder(c, args))
	}
	return func(oldName string) (string, int, bool) {
		for i, find := range finders {
			if name, ok := find(oldName); ok {
				return name, i, true
			}
		}
		return "", 0, false
	}
}

// NewFeed returns the feed that a configuration describes. It is not open yet.
func (c *Config) NewFeed() (feed.Feed, error) {
	f, err := c.unsortedFeed()
	if err != nil || !c.Sort {
		return f, err
	}
	// No payment is late in a sorted feed, so only one that is ahead or a duplicate can be among the rejects.
	rejectsPayments := c.Rejects != "" && (c.Rules.MaxSkew > 0 || c.Decode.ID != "")
	keepText := rejectsPayments || c.View != nil // a viewer may ask for any record
	return feed.Sort(f, feed.SortOptions{Buffer: feed.DefaultSortBuffer, KeepText: keepText}), nil
}

func (c *Config) unsortedFeed() (feed.Feed, error) {
	if path, ok := c.onlyPath(); ok && !c.isMerged {
		return feed.New(file.New(path, c.FileOptions()), c.inputOptions(&pathScheme, path)), nil
	}
	catalogs, err := c.catalogs()
	if err != nil {
		return nil, err
	}
	return feed.Merge(catalogs, feed.MergeOptions{Follow: c.Follow, MaxWait: c.MaxWait}), nil
}

// EachInput returns the inputs that are there now, for a command that reads them by itself.
func (c *Config) EachInput(ctx context.Context) (inputs []source.Input, err error) {
	if path, ok := c.onlyPath(); ok {
		return []source.Input{file.New(path, c.FileOptions())}, nil
	}
	catalogs, err := c.catalogs()
	if err != nil {
		return nil, err
	}
	for _, catalog := range catalogs {
		defer catalog.Close()
	}
	for _, catalog := range catalogs {
		more, err := catalog.More(ctx)
		if err != nil {
			return nil, err
		}
		inputs = append(inputs, more...)
	}
	return inputs, nil
}
