package query

import (
	"bytes"
	"errors"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"

	"paygraph/internal/text/names"
)

// A Filter matches the texts that contain it, in any spelling and letter case, and those that it matches as a regular
// expression. So a name such as "ana+shop@example.com" finds itself. A "!" in front inverts it.
// The empty one matches all.
type Filter string

// IsInverted reports whether the filter keeps what its pattern does not match.
func (f Filter) IsInverted() bool { return strings.HasPrefix(string(f), "!") }

func (f Filter) pattern() string { return strings.TrimPrefix(string(f), "!") }

// IsAllOf reports whether the filter is the whole of a name.
func (f Filter) IsAllOf(name string) bool {
	return names.AnyCase.Fold(name) == names.AnyCase.Fold(string(f))
}

// Fault returns why the filter is no regular expression, and so is taken only as plain text. It is nil if it is one.
func (f Filter) Fault() error {
	_, err := f.expression()
	return err
}

// longestProgram bounds the work that an expression does for each character of each name in the window.
const longestProgram = 300

func (f Filter) expression() (*regexp.Regexp, error) {
	parsed, err := syntax.Parse(f.pattern(), syntax.Perl)
	if fault, ok := errors.AsType[*syntax.Error](err); ok {
		return nil, errors.New(fault.Code.String())
	}
	if err != nil {
		return nil, err
	}
	program, err := syntax.Compile(parsed.Simplify())
	if err != nil {
		return nil, err
	}
	if len(program.Inst) > longestProgram {
		return nil, errors.New(syntax.ErrLarge.String())
	}
	return regexp.Compile("(?i)" + f.pattern())
}

// finder returns a test of whether a text has the pattern, which only one goroutine may use.
func (f Filter) finder() func([]byte) bool {
	want := []byte(names.AnyCase.Fold(f.pattern()))
	folder := names.Folder{Folding: names.AnyCase}
	contains := func(text []byte) bool { return bytes.Contains(folder.Fold(text), want) }
	if regexp.QuoteMeta(f.pattern()) == f.pattern() {
		return contains
	}
	expression, err := f.expression()
	if err != nil {
		return contains
	}
	return func(text []byte) bool { return contains(text) || expression.Match(text) }
}

// Matcher returns a test that is quick enough for millions of names, or nil if the filter matches all.
func (f Filter) Matcher() func([]byte) bool {
	if f.pattern() == "" {
		return nil
	}
	finds := f.finder()
	if f.IsInverted() {
		return func(name []byte) bool { return !finds(name) }
	}
	return finds
}

// RowMatcher returns a test of the texts of one row. An inverted filter keeps the row if none of them has the pattern.
func (f Filter) RowMatcher() func(texts ...string) bool {
	if f.pattern() == "" {
		return func(...string) bool { return true }
	}
	finds := f.finder()
	return func(texts ...string) bool {
		found := slices.ContainsFunc(texts, func(text string) bool { return finds([]byte(text)) })
		return found != f.IsInverted()
	}
}
