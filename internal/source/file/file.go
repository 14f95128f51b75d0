// Package file is the source for a path: a regular file, which may be packed, grow and be rotated, or a pipe.
package file

import (
	"cmp"
	"os"

	"paygraph/internal/source"
	"paygraph/internal/source/file/content"
	"paygraph/internal/source/file/follow"
	"paygraph/internal/source/file/packed"
)

// Stdin is the path that stands for standard input.
const Stdin = "-"

// Name returns what messages call the input at path.
func Name(path string) string {
	if path == Stdin {
		return "standard input"
	}
	return path
}

// IsPipe reports whether the input at path can be read only once.
func IsPipe(path string) bool {
	info, err := os.Stat(path)
	return path == Stdin || err == nil && !info.IsDir() && !info.Mode().IsRegular()
}

// Options say how to read a path.
type Options struct {
	Follow  bool   // wait for more at the end of a plain file, and for the file itself
	Member  string // the file to read in an archive
	Encoded bool   // the text's encoding is named, so UTF-16 is left to the decoder
	Rotated string // a folder or a pattern for where rotated copies go, if that is not beside the file
	Fields  packed.Fields

	// Times returns the Unix times of the payments in some text of a file. A catalog tells by them whether
	// pay.1.log came before pay.log, or was written beside it. If it is nil, the names alone decide.
	Times func(path string, text []byte) []int64
}

func (o Options) packing() packed.Options {
	return packed.Options{Member: o.Member, Encoded: o.Encoded, Fields: o.Fields}
}

// New returns the input at path. What is wrong with the path shows when the input is opened.
func New(path string, o Options) source.Input {
	if IsPipe(path) {
		return &pipe{path, o.packing()}
	}
	s := &shared{options: o, only: true}
	in := s.newInput(path, nil)
	in.member = s.group.Add(path, follow.Cursor{}, in.options)
	return in
}

// Contents describes the text in a file.
type Contents struct {
	Name     string   // of the file itself, or of the one that is read in an archive
	Packings []string // outermost first, such as gzip and tar; none for plain text
	Sheets   []string // of a workbook, that have the fields; the one that is read comes first
}

// Innermost returns the packing that gives the text, or "" if that is plain.
func (c Contents) Innermost() string {
	if len(c.Packings) == 0 {
		return ""
	}
	return c.Packings[len(c.Packings)-1]
}

// ContentsOf looks into the file at path. It leaves pipes alone, and what is wrong with a file shows when that is read.
func ContentsOf(path string, o Options) Contents {
	if path == Stdin {
		return Contents{Name: path}
	}
	f, err := content.Open(path, o.packing())
	if err != nil {
		return Contents{Name: path}
	}
	defer f.Close()
	layers, member := f.Packing()
	return Contents{cmp.Or(member, path), layers, f.Sheets()}
}
