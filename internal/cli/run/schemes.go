package run

import (
	"slices"
	"strings"

	"paygraph/internal/decode"
	"paygraph/internal/source"
)

// schemes is the table of the kinds of input. An argument is of the first whose prefix it has.
var schemes = []*scheme{&kafkaScheme, &pathScheme}

// A scheme is how one kind of argument becomes inputs.
type scheme struct {
	prefix string
	server string // what messages call the server behind it, if there is one

	// sharesCatalog says that arguments in a row go to one catalog. If not, each has its own.
	sharesCatalog bool
	catalog       func(c *Config, args []string) (source.Catalog, error)

	// decoding returns how the input with a name is decoded.
	decoding func(c *Config, name string) decode.Options

	// identity returns what stays of an argument while it stands for the same inputs.
	identity func(arg string) string

	// finder returns the [finder] of some arguments, for a resumed run whose arguments have changed.
	finder func(c *Config, args []string) finder
}

// A finder returns the name by which some arguments stand for an input of an earlier run, if they do.
type finder func(oldName string) (name string, ok bool)

func schemeOf(arg string) *scheme {
	i := slices.IndexFunc(schemes, func(s *scheme) bool { return strings.HasPrefix(arg, s.prefix) })
	return schemes[i]
}

// IsPath reports whether an argument is a file, a folder, a pattern or standard input.
func IsPath(arg string) bool { return schemeOf(arg) == &pathScheme }
