package account

import (
	"paygraph/internal/batch"
	"paygraph/internal/query"
)

// keptJumps is how many jumps of the clock may come between a wrong date and the first payment that it makes late.
const keptJumps = 8

// places are those of the lines that the figures name. The engine knows a line only by its number.
type places struct {
	last   placedLine
	clock  placedLine            // the line that set it
	blamed placedLine            // the jump that made most payments late
	jumps  [keptJumps]placedLine // the last lines that emptied the window, newest first
}

// A placedLine is the number of a line, and its place. It is zero if the number is enough.
type placedLine struct {
	line  int64
	place batch.Place
}

func placeOf(b *batch.Batch, row int) placedLine {
	if place := b.Place(row); place.Input != "" {
		return placedLine{b.Line(row), place}
	}
	return placedLine{}
}

// moveClock notes a line that has moved the clock, and whether that emptied the window.
func (p *places) moveClock(line placedLine, jumped bool) {
	p.clock = line
	if jumped {
		copy(p.jumps[1:], p.jumps[:])
		p.jumps[0] = line
	}
}

// blame keeps the place of the jump that the engine holds late payments against, while that is among the last.
func (p *places) blame(line int64) {
	if line == p.blamed.line {
		return
	}
	for _, jump := range p.jumps {
		if jump.line == line {
			p.blamed = jump
		}
	}
}

// named returns the places for the figures, in which a jump on some line is the one to blame.
func (p *places) named(jump int64) (named [3]query.Place) {
	named[0] = p.last.named()
	named[1] = p.clock.named()
	if p.blamed.line == jump {
		named[2] = p.blamed.named()
	}
	return named
}

func (l placedLine) named() query.Place {
	return query.Place{Line: l.line, Input: l.place.Input, At: l.place.At}
}
