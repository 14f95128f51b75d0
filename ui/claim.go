package ui

import "math"

// A claim is how much of a width or a height something asks for.
type claim struct {
	floor  int // below this it is no use
	needs  int // to show every name whole
	wants  int // to show every column, or every row
	uses   int // to show every sentence to its end
	weight int // its share while it competes with others
}

const unlimited = math.MaxInt32

// divide shares out a total. Every claim gets its floor before any gets more, and so on up.
func divide(total int, claims []claim) []int {
	parts := make([]int, len(claims))
	for _, limit := range []func(claim) int{
		func(c claim) int { return c.floor },
		func(c claim) int { return c.needs },
		func(c claim) int { return c.wants },
		func(c claim) int { return c.uses },
		func(claim) int { return unlimited },
	} {
		for ; total > 0; total-- {
			next := furthestBehind(parts, claims, limit)
			if next < 0 {
				break
			}
			parts[next]++
		}
	}
	return parts
}

// furthestBehind returns the index of the part that is smallest for its weight, among those below a limit, or else -1.
func furthestBehind(parts []int, claims []claim, limit func(claim) int) int {
	least := -1
	for i, c := range claims {
		if parts[i] >= limit(c) {
			continue
		}
		if least < 0 || parts[i]*claims[least].weight < parts[least]*c.weight {
			least = i
		}
	}
	return least
}

// A demand is the room that a list's box asks for.
type demand struct {
	needs, wants, uses int // widths, as in a [claim]
	height             int
}

// union returns the demand that covers both.
func (d demand) union(other demand) demand {
	return demand{
		needs:  max(d.needs, other.needs),
		wants:  max(d.wants, other.wants),
		uses:   max(d.uses, other.uses),
		height: max(d.height, other.height),
	}
}

// demand measures the content by its first rows.
func (c *content) demand() demand {
	const measured = 16
	d := demand{
		needs:  widthOf(c.heading(unlimited, 1)) + aroundHeading,
		wants:  widthOf(c.heading(unlimited, len(c.notes))) + aroundHeading,
		height: len(c.lines) + max(1, len(c.rows)) + 2,
	}
	if len(c.rows) == 0 {
		return d.union(demand{wants: widthOf(c.empty) + 2*margin})
	}
	t := c.measure(0, min(len(c.rows), measured))
	return d.union(demand{
		needs: rowWidth(t.least) + 2*margin,
		wants: t.enough() + 2*margin,
		uses:  rowWidth(t.whole) + 2*margin,
	})
}
