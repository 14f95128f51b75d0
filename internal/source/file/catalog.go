package file

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"paygraph/internal/source"
	"paygraph/internal/source/file/content"
	"paygraph/internal/source/file/follow"
	"paygraph/internal/source/file/rotated"
	"paygraph/internal/text"
)

// A Catalog is the files that some paths, folders and patterns stand for. Its inputs have each text once, however many
// files hold it. A file and its rotated copies are one input, which starts with the oldest copy among them.
type Catalog struct {
	args   []argument
	skip   func(path string) bool
	shared shared

	listed bool                    // More has been called
	inputs map[string]*input       // the latest at each path
	passed map[string]verdict      // the files that had nothing to read
	needed map[*follow.Member]bool // the owners in passed; nil until it is asked for
}

// A verdict says that a file has nothing to read, for as long as it stays as it is.
type verdict struct {
	info   os.FileInfo
	owner  *follow.Member // that has its text
	final  bool           // if not, it is only for now
	lookAt time.Time      // when to look at the file again
}

// NewCatalog returns the catalog of some arguments. A folder or a pattern leaves out the paths that skip is true of.
func NewCatalog(args []string, o Options, skip func(path string) bool) *Catalog {
	c := &Catalog{skip: skip, shared: shared{options: o}, inputs: map[string]*input{}, passed: map[string]verdict{}}
	for _, arg := range args {
		c.args = append(c.args, parseArgument(arg))
	}
	return c
}

// Grows implements [source.Catalog].
func (c *Catalog) Grows() bool {
	return c.shared.options.Follow && slices.ContainsFunc(c.args, argument.isMany)
}

// Close implements [source.Catalog].
func (c *Catalog) Close() {}

// Known implements [source.Catalog].
func (c *Catalog) Known(path string, at source.Cursor) source.Input {
	in := c.newInput(path)
	cursor, err := in.parse(at)
	if err == nil { // or else opening it fails
		in.known.Store(&parsed{at, cursor})
	}
	in.member = c.shared.group.Add(path, cursor, in.options)
	if !c.isTaken(path) {
		c.inputs[path] = in
	}
	return in
}

func (c *Catalog) newInput(path string) *input {
	if c.isNamed(path) {
		return c.shared.newInput(path, nil)
	}
	return c.shared.newInput(path, c.lists)
}

// isTaken reports whether an input follows the files at a path.
func (c *Catalog) isTaken(path string) bool {
	in := c.inputs[path]
	return in != nil && !in.member.Cursor().Retired
}

// More implements [source.Catalog].
func (c *Catalog) More(context.Context) ([]source.Input, error) {
	found, err := c.list()
	if err != nil {
		return nil, err
	}
	if len(found) > 0 {
		c.shared.group.Survey(func(s follow.Survey) { c.admitAll(s, found) })
	}
	c.listed = true
	var inputs []source.Input
	for _, f := range found {
		if f.input != nil {
			inputs = append(inputs, f.input)
		}
	}
	return inputs, nil
}

// StandsFor reports whether some argument stands for a path.
func (c *Catalog) StandsFor(path string) bool { return c.isNamed(path) || c.lists(path) }

// isNamed reports whether a path is an argument itself.
func (c *Catalog) isNamed(path string) bool { return slices.Contains(c.args, argument{text: path}) }

// lists reports whether some folder or pattern stands for a path. Any goroutine may call it.
func (c *Catalog) lists(path string) bool {
	name := filepath.Base(path)
	return slices.ContainsFunc(c.args, func(a argument) bool { return a.matches(path) }) &&
		!strings.HasPrefix(name, ".") && !strings.HasSuffix(name, ".tmp") && !bookkeeping.MatchString(name) &&
		!c.skip(path)
}

// bookkeeping matches what Spark and its kin write beside their part files, and Excel beside an open workbook.
var bookkeeping = regexp.MustCompile(`^(_(SUCCESS|metadata|common_metadata|(started|committed)_\w+)$|~\$)`)

// list returns the files that may have lines which no input has, in the order of the arguments.
func (c *Catalog) list() ([]*candidate, error) {
	var found []*candidate
	present := map[string]bool{}
	for _, arg := range c.args {
		if !arg.isMany() {
			if !c.listed && !present[arg.text] && !c.isTaken(arg.text) {
				info, _ := os.Stat(arg.text) // opening it reports that
				found = append(found, &candidate{path: arg.text, info: info})
			}
			present[arg.text] = true
			continue
		}
		paths, err := arg.expand()
		if err != nil && !c.listed {
			return nil, text.Cannot("read", arg.text, err)
		}
		isEmpty := true
		for _, path := range paths {
			if present[path] { // an earlier argument has it
				isEmpty = false
				continue
			}
			present[path] = true
			if f := c.candidateAt(path); f != nil {
				isEmpty = false
				found = append(found, f)
			}
		}
		if isEmpty && len(c.inputs) == 0 && !c.shared.options.Follow {
			return nil, fmt.Errorf("cannot read %s: it stands for no file", arg.text)
		}
	}
	c.forgetAllBut(present)
	return c.withAwaited(found), nil
}

// candidateAt returns a match of a folder or a pattern, or nil if that need not be examined now.
func (c *Catalog) candidateAt(path string) *candidate {
	last, wasPassed := c.passed[path]
	if c.isTaken(path) || wasPassed && time.Now().Before(last.lookAt) {
		return nil
	}
	info, err := os.Stat(path)
	if err == nil && wasPassed && last.final && content.IsUnchanged(info, last.info) {
		c.passOver(path, last, 0)
		return nil
	}
	if err != nil || !info.Mode().IsRegular() || !c.lists(path) {
		return nil
	}
	// A symlink such as "current" leads to one match after the other, and each of those is read by itself.
	target, err := os.Readlink(path)
	if err == nil && c.lists(filepath.Join(filepath.Dir(path), target)) {
		return nil
	}
	if c.listed && info.Size() == 0 {
		return nil
	}
	return &candidate{path: path, info: info}
}

// passOver notes that a file has nothing to read. The more such files there are, and the longer this verdict took,
// the later the file is looked at again.
func (c *Catalog) passOver(path string, v verdict, took time.Duration) {
	pause := time.Duration(len(c.passed)) * time.Millisecond
	if !v.final {
		pause += 10 * took
	}
	v.lookAt = time.Now().Add(pause)
	c.passed[path] = v
	c.needed = nil
}

// Forget implements [source.Forgetter].
func (c *Catalog) Forget(retired source.Input) bool {
	if c.needed == nil {
		c.needed = map[*follow.Member]bool{}
		for _, v := range c.passed {
			c.needed[v.owner] = true
		}
	}
	in := retired.(*input)
	if c.needed[in.member] || c.inputs[in.path] == in {
		return false
	}
	c.shared.group.Remove(in.member)
	return true
}

// forgetAllBut drops what is noted of the paths that are no longer there.
func (c *Catalog) forgetAllBut(present map[string]bool) {
	for path := range c.passed {
		if !present[path] {
			delete(c.passed, path)
			c.needed = nil
		}
	}
	for path := range c.inputs {
		if !present[path] && !c.isTaken(path) {
			delete(c.inputs, path)
		}
	}
}

// withAwaited adds the live file of each copy that lacks one. Between a rotation and the writer's next line, only the
// copy is there.
func (c *Catalog) withAwaited(found []*candidate) []*candidate {
	if !c.shared.options.Follow {
		return found
	}
	isFound := map[string]bool{}
	for _, f := range found {
		isFound[f.path] = true
	}
	var all []*candidate
	for _, f := range found {
		name, isCopy := rotated.Live(filepath.Base(f.path))
		live := filepath.Join(filepath.Dir(f.path), name)
		if isCopy && !c.isNamed(f.path) && !isFound[live] && c.lists(live) && !c.isTaken(live) {
			isFound[live] = true
			all = append(all, &candidate{path: live})
		}
		all = append(all, f)
	}
	return all
}
