package lines

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"paygraph/internal/test/seeded"
)

// A reading cuts what it is given, and keeps the lines.
type reading struct {
	Splitter
	lines []string
	opens []int64
}

func (r *reading) read(text string, newFile bool) {
	for len(text) > 0 {
		filled, room := r.Room(nil, ReadSize)
		n := copy(room, text)
		r.keep(r.Cut(filled, n, newFile))
		text, newFile = text[n:], false
	}
}

func (r *reading) keep(c Chunk) {
	if c.First != int64(len(r.lines))+1 {
		r.lines = append(r.lines, "a wrong line number")
	}
	if c.Opens > 0 {
		r.opens = append(r.opens, c.Opens)
	}
	for rest := c.Text; len(rest) > 0; {
		var line []byte
		line, rest = Next(rest)
		r.lines = append(r.lines, string(line))
	}
}

func TestLinesDoNotDependOnWhereReadsEnd(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		var r reading
		var want []string
		files := rapid.SliceOfN(rapid.StringMatching(`[ab](a|b|\n|\r\n){0,12}`), 1, 4).Draw(t, "files")
		for i, file := range files {
			for line := range strings.Lines(file) {
				want = append(want, strings.TrimRight(line, "\r\n"))
			}
			for newFile := i > 0; file != ""; newFile = false {
				n := rapid.IntRange(1, len(file)).Draw(t, "read")
				r.read(file[:n], newFile)
				r.Splitter, file = Splitter{Carry: r.Clone()}, file[n:] // as after a resume
			}
		}
		r.keep(r.Last())
		if !slices.Equal(r.lines, want) {
			t.Fatalf("got %q, want %q", r.lines, want)
		}
	})
}

func TestAHalfLineIsJoinedAcrossFilesOnlyIfThatMakesSense(t *testing.T) {
	joins := func(half, rest []byte) bool { return string(half)+string(rest) == "whole" }
	r := reading{Splitter: Splitter{Joins: joins}}
	r.read("one\nwh", false)
	r.read("ole\ntwo", true)
	r.read("three\n", true)
	want := []string{"one", "whole", "two", "three"}
	if !slices.Equal(r.lines, want) || !slices.Equal(r.opens, []int64{2, 4}) {
		t.Errorf("got %q, with files opened by lines %v", r.lines, r.opens)
	}
}

func TestAHoleOfAnySizeIsPassedOver(t *testing.T) {
	var r reading
	r.read("one\n", false)
	r.read(strings.Repeat("\x00", 3*Max)+"two\n", true)
	if !slices.Equal(r.lines, []string{"one", "two"}) {
		t.Errorf("got %.20q", r.lines)
	}
}

func TestOnlyTheStartOfALongLineIsKept(t *testing.T) {
	var r reading
	r.read(strings.Repeat("x", Max)+"\r\n"+strings.Repeat("y", 10*Max), false)
	if len(r.Half) > maxKept {
		t.Errorf("%d bytes are kept", len(r.Half))
	}
	r.read("\nnext\n", false)
	if len(r.lines) != 3 || len(r.lines[0]) != Max || len(r.lines[1]) <= Max || r.lines[2] != "next" {
		t.Errorf("got %.20q", r.lines)
	}
}
