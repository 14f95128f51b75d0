package export

import (
	"slices"
	"testing"

	"paygraph/engine"
)

func TestNoBadgeCoversAnother(t *testing.T) {
	c := chart{span: 1000, top: 10}
	for _, move := range []struct {
		at     engine.Time
		median int64
	}{{500, 4}, {501, 4}, {510, 4}, {900, 4}, {100, 9}, {100, 9}} {
		c.addBadge(move.at, move.median, "")
	}
	var rows []int
	for _, b := range c.Moves {
		rows = append(rows, b.Rows)
	}
	if want := []int{-1, -2, -3, -1, -1, 0}; !slices.Equal(rows, want) {
		t.Errorf("got %v, want %v", rows, want)
	}
}
