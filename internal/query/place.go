package query

import (
	"strconv"

	"paygraph/internal/text"
)

// A Place is where a line is in its own input. It matters with several inputs, with --sort,
// and once a record has taken other than one line of text. The zero value is none.
type Place struct {
	Line  int64
	Input string
	At    int64 // the line of text, or the offset in a partition
}

// PlaceOf returns the place of a line that the figures name, such as "feed.csv:14", or "" if its number is enough.
func (f *Figures) PlaceOf(line int64) string {
	for _, p := range f.Places {
		if p.Line == line && p.Input != "" {
			return p.inInput()
		}
	}
	return ""
}

func (p Place) inInput() string {
	if p.Input == "" {
		return ""
	}
	return p.Input + ":" + strconv.FormatInt(p.At, 10)
}

func (p Place) name() string { return LineName(p.Line, p.inInput()) }

// LineName returns "line 12", or "line 12 (feed.csv:14)".
func (f *Figures) LineName(line int64) string { return LineName(line, f.PlaceOf(line)) }

// LineName returns the words for a line and its place, which may be empty.
func LineName(line int64, place string) string {
	if place == "" {
		return "line " + text.Number(line)
	}
	return "line " + text.Number(line) + " (" + place + ")"
}
