package decode

import (
	"math/bits"

	"paygraph/engine"
	"paygraph/internal/decode/table"
)

// A shape is a valid line with its strings and numbers cut out. Any text that has
// the same literals, with a plain string or a plain number in each gap, is valid
// JSON too, and has its fields in the same gaps.
type shape []step

// A step is a literal and the gap after it.
type step struct {
	literal
	gap   gap
	field field
}

// A gap is the kind of value that was cut out after a literal.
type gap uint8

const (
	noGap gap = iota // the literal goes on in the next step, or ends the line
	stringGap
	numberGap
)

// shapes are those of the last few valid lines that matched none.
type shapes struct {
	known  []shape // the one that matched last is first
	misses int     // lines learnt from since one matched
	recent recentTime
	wanted int // how many fields
}

// A recentTime is the time of the last line that matched. Most payments have the same time as the one before,
// which then need not be parsed again.
type recentTime struct {
	text literal // with the byte after it; of size zero if that is too long
	time engine.Time
}

// keep remembers a time that was read from text[at.Start:at.End].
func (r *recentTime) keep(t engine.Time, text []byte, at engine.Span) {
	r.time = t
	r.text.size = 0
	// The byte after the time is kept too, so that a longer time with the same start does not match.
	size := at.End - at.Start + 1
	if size < stretchSize && (text[at.End] == '"' || text[at.End] == ',') {
		r.text.set((*stretch)(text[at.Start:]), size)
	}
}

// fieldSpans say where each field lies in a line. The last span is a dump for values that are no field.
// The span of the time is zero if the line has the recent time.
type fieldSpans [fields + 1]engine.Span

const (
	maxShapes    = 8
	maxShapeSize = 16 << 10

	// learnEvery spares a feed in which no two lines are alike: after maxShapes misses in a row,
	// only one line in so many is learnt.
	learnEvery = 64

	// lookahead is how much text must follow a line for it to match. So the last line of a chunk never does.
	lookahead = 2 * stretchSize
)

// learn adds the shape of a line, which ends in its newline.
func (s *shapes) learn(line []byte, scalars []scalar) {
	s.misses++
	keepsMissing := s.misses > maxShapes && s.misses%learnEvery != 0
	if keepsMissing || len(line) > maxShapeSize {
		return
	}
	var learnt shape
	at := 0
	for _, value := range scalars {
		learnt = learnt.appendSteps(line[at:value.start], value.gap, value.field)
		at = value.end
	}
	learnt = learnt.appendSteps(line[at:], noGap, fields)
	kept := s.known[:min(len(s.known), maxShapes-1)]
	s.known = append([]shape{learnt}, kept...)
}

// appendSteps adds a text and the gap after it. A text that is too long for one literal takes several steps.
func (s shape) appendSteps(text []byte, g gap, f field) shape {
	var piece stretch
	n := copy(piece[:stretchSize-1], text)
	var head literal
	head.set(&piece, n)
	if n == len(text) {
		return append(s, step{literal: head, gap: g, field: f})
	}
	s = append(s, step{literal: head, gap: noGap})
	return s.appendSteps(text[n:], g, f)
}

// match returns the length of the first line of text if it has a known shape, and else zero.
func (s *shapes) match(text []byte, at *fieldSpans) int {
	for i, known := range s.known {
		for f := int(firstExtra); f < s.wanted; f++ {
			at[f] = engine.Span{} // a shape may lack it
		}
		if n := known.match(text, &s.recent.text, at); n > 0 {
			s.misses = 0
			if i > 0 {
				s.known[0], s.known[i] = known, s.known[0]
			}
			return n
		}
	}
	return 0
}

// match returns the length of the first line of text if it has this shape, and else zero.
// It is one long function because a call for each value would be felt.
func (s shape) match(text []byte, recent *literal, at *fieldSpans) (n int) {
	for i := range s {
		step := &s[i]
		if len(text)-n < lookahead {
			return 0
		}
		ahead := (*[lookahead]byte)(text[n:])
		if !step.isPrefixOf((*stretch)(ahead[:])) {
			return 0
		}
		n += step.size
		start := n
		value := (*stretch)(ahead[step.size&(stretchSize-1):]) // the mask only spares a bounds check
		switch {
		case step.gap == noGap:
			continue
		case step.field == timeField && recent.size > 0 && recent.isPrefixOf(value):
			at[timeField] = engine.Span{}
			n += recent.size - 1
			continue
		case step.gap == numberGap:
			n += plainNumberLength(text[n:])
		case step.field == fields: // a string that is no field
			n += escapedStringLength(text[n:])
			continue
		default:
			found := stringEnds(value[:]) | stringEnds(value[8:])<<8 |
				stringEnds(value[16:])<<16 | stringEnds(value[24:])<<24
			if found != 0 {
				n += bits.TrailingZeros64(found)
			} else {
				n += plainStringLength(text[n:])
			}
		}
		if n == start {
			return 0
		}
		at[step.field] = engine.Span{Start: start, End: n}
		if step.gap == numberGap && step.field < firstExtra {
			at[step.field].End = start + len(table.WholeNumber(text[start:n]))
		}
	}
	return n
}
