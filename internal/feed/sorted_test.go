package feed_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"paygraph/internal/batch"
	"paygraph/internal/feed"
	"paygraph/internal/source"
	"paygraph/internal/test/fixture"
)

// drain returns "PLACE ACTOR" or "PLACE REASON" for each line of an open feed, and the cursor
// after each block with the lines up to it.
func drain(t *testing.T, f feed.Feed) (all []string, cursors map[int]feed.Cursor) {
	cursors = map[int]feed.Cursor{0: f.Cursor()}
	for blocks, last := f.Start(t.Context()), false; !last; {
		b := <-blocks
		fixture.Must(t, b.Wait())
		for row, outcome := range b.Outcomes {
			words := string(b.Actor(row))
			if outcome == batch.Invalid {
				words = string(b.Fault(row).Reason)
			}
			all = append(all, fmt.Sprint(b.Place(row), " ", words))
		}
		last = b.Last
		f.Release(b)
		cursors[len(all)] = f.Cursor()
	}
	return all, cursors
}

// readsAgain checks that a feed gives the same lines from each of its cursors.
func readsAgain(t *testing.T, f feed.Feed, all []string, cursors map[int]feed.Cursor) {
	t.Helper()
	for from, cursor := range cursors {
		again, err := f.Reopen(cursor)
		fixture.Must(t, err)
		if got, _ := drain(t, again); !slices.Equal(got, all[from:]) {
			t.Fatalf("after %d lines it gave %d more, of %d in all: %.100q", from, len(got), len(all), got)
		}
	}
}

func TestManyRunsMergeStablyAndLeaveNoFile(t *testing.T) {
	temporary := t.TempDir()
	t.Setenv("TMPDIR", temporary)
	type line struct {
		second int
		want   string
	}
	var lines []line
	input, random := fixture.NewInput(source.Once), rand.New(rand.NewPCG(1, 2))
	for i := range 7000 {
		l, text := line{-1, fmt.Sprint(input.Name(), ":", i+1, " not JSON")}, "broken\n"
		if i%100 > 0 {
			l = line{random.IntN(50), fmt.Sprint(input.Name(), ":", i+1, " A", i)}
			text = fixture.Payment(l.second, fmt.Sprint("A", i), "Bo")
		}
		input.Write(text)
		lines = append(lines, l)
	}
	input.End()
	slices.SortStableFunc(lines, func(a, b line) int { return a.second - b.second })

	sorted := feed.Sort(feed.New(input, canonical), feed.SortOptions{Buffer: 10_000})
	fixture.Must(t, sorted.Open())
	got, cursors := drain(t, sorted)
	if !slices.EqualFunc(got, lines, func(got string, l line) bool { return got == l.want }) || len(cursors) < 4 {
		t.Fatalf("got %d lines in %d blocks: %.30q", len(got), len(cursors), got[:100])
	}
	readsAgain(t, sorted, got, cursors)
	if left, _ := os.ReadDir(temporary); len(left) > 0 {
		t.Errorf("%v is left", left)
	}
}
