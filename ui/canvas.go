package ui

import (
	"slices"
	"strings"
)

// A canvas is rows of characters that are one cell wide, for drawing one thing over another.
type canvas [][]point

// A point is one character of a canvas.
type point struct {
	sign rune
	tone tone
}

// A tone stands for an [ink]. Unlike inks, which are functions, tones can be compared.
type tone uint8

const (
	dimTone tone = iota
	dataTone
	markTone
	goodTone
	warningTone
	badTone
)

func (t tone) ink() ink { return [...]ink{faint, data, marked, good, wary, bad}[t] }

func newCanvas(width, height int) canvas {
	c := make(canvas, height)
	for y := range c {
		c[y] = slices.Repeat([]point{{sign: ' '}}, width)
	}
	return c
}

func (c canvas) write(x, y int, s string, t tone) {
	for _, r := range s {
		if x < len(c[y]) {
			c[y][x] = point{r, t}
		}
		x++
	}
}

// isBlank reports whether a row has room for so many characters at x.
func (c canvas) isBlank(x, y, length int) bool {
	isDrawn := func(p point) bool { return p.sign != ' ' }
	return x+length <= len(c[y]) && !slices.ContainsFunc(c[y][x:x+length], isDrawn)
}

// lines returns the rows as text. Neighbours of one tone share their escape sequences.
func (c canvas) lines() []string {
	lines := make([]string, len(c))
	for y, row := range c {
		var line, run strings.Builder
		current := dimTone
		for _, p := range row {
			if p.tone != current && p.sign != ' ' {
				line.WriteString(current.ink()(run.String()))
				run.Reset()
				current = p.tone
			}
			run.WriteRune(p.sign)
		}
		lines[y] = line.String() + current.ink()(run.String())
	}
	return lines
}
