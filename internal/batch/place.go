package batch

import "strconv"

// A Place is where a line is in its own input. The zero value says that the line's number is enough to find it.
type Place struct {
	Input string
	At    int64 // the line of text on which it starts, or its offset in a Kafka partition
}

// String returns "feed.csv:14", or "" for the zero value.
func (p Place) String() string {
	if p.Input == "" {
		return ""
	}
	return p.Input + ":" + strconv.FormatInt(p.At, 10)
}

// Places say where the rows of a batch came from.
type Places struct {
	Each []Place // in a batch whose rows were copied from others; any other batch has the fields below

	Input      string
	FirstStart int64   // the line of text on which the first row starts
	Starts     []int64 // that of each row; nil if each has one line of text
}

// Of returns the place of a row, and never the zero value.
func (p *Places) Of(row int) Place {
	switch {
	case len(p.Each) > 0:
		return p.Each[row]
	case p.Starts != nil:
		return Place{p.Input, p.Starts[row]}
	}
	return Place{p.Input, p.FirstStart + int64(row)}
}

// HasPlaces reports whether the number of some row's line may not be enough to find it.
func (b *Batch) HasPlaces() bool {
	p := &b.Places
	return len(p.Each) > 0 || p.Starts != nil || p.FirstStart != b.First
}

// Place returns the place of a row, or the zero value if its line's number is enough.
func (b *Batch) Place(row int) Place {
	place := b.Places.Of(row)
	if len(b.Places.Each) == 0 && place.At == b.Line(row) {
		return Place{}
	}
	return place
}
