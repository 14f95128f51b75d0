package feed_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"paygraph/internal/feed"
	"paygraph/internal/guard"
	"paygraph/internal/state"
	"paygraph/internal/test/fixture"
	"paygraph/internal/test/seeded"
)

// The model has each input as the times of its lines.
const (
	noPayment = -1
	window    = 60
)

// aheadIn returns which lines of an input are ahead, by the words of the manual.
func aheadIn(times []int) []bool {
	ahead := make([]bool, len(times))
	var believed []int
	for i, t := range times {
		if t == noPayment {
			continue
		}
		isFirst := len(believed) == 0
		var back, stay int
		if isFirst || t > slices.Max(believed)+maxSkew {
			for _, later := range times[i+1:] {
				switch {
				case later == noPayment || back == 10 || stay == 30:
				case later < t-maxSkew && (isFirst || later > slices.Max(believed)-window):
					back++
				default:
					stay++
				}
			}
		}
		ahead[i] = back == 10
		if !ahead[i] {
			believed = append(believed, t)
		}
	}
	return ahead
}

// merged returns the places of all lines in their order, by looking at the next line of every input.
func merged(inputs [][]int) (places []string) {
	taken := make([]int, len(inputs))
	var ahead [][]bool
	for _, times := range inputs {
		ahead = append(ahead, aheadIn(times))
	}
	next := func(i int) int {
		if ahead[i][taken[i]] {
			return noPayment
		}
		return inputs[i][taken[i]]
	}
	for {
		best := -1
		for i := range inputs {
			if taken[i] < len(inputs[i]) && (best < 0 || next(i) < next(best)) {
				best = i
			}
		}
		if best < 0 {
			return places
		}
		place := fmt.Sprintf("%d:%d", best, taken[best]+1)
		if ahead[best][taken[best]] {
			place += "!"
		}
		places = append(places, place)
		taken[best]++
	}
}

// inventTimes returns those of an input with broken lines, real gaps, late payments, and runs of wrong dates.
func inventTimes(r *rand.Rand) (times []int) {
	now := 1000
	for range r.IntN(150) {
		now += r.IntN(3)
		switch luck := r.IntN(60); {
		case luck < 5:
			times = append(times, noPayment)
		case luck < 7:
			times = append(times, slices.Repeat([]int{wrongDate + r.IntN(500)}, 1+r.IntN(4)*r.IntN(12))...)
		case luck < 10:
			times = append(times, now+maxSkew-2+r.IntN(40))
		case luck < 13:
			times = append(times, now-window-3+r.IntN(6))
		case luck == 13:
			now += 2 * maxSkew
		default:
			times = append(times, now+r.IntN(4))
		}
	}
	return times
}

// addInCuts adds an input that gives its lines in random pieces, and ends without a newline.
func (s *shelf) addInCuts(r *rand.Rand, times []int) {
	var text strings.Builder
	for _, t := range times {
		if t == noPayment {
			text.WriteString("broken\n")
		} else {
			text.WriteString(pay(t))
		}
	}
	in := s.add()
	for piece := range slices.Chunk([]byte(strings.TrimSuffix(text.String(), "\n")), 40+r.IntN(900)) {
		in.Write(string(piece))
	}
	in.End()
}

// feed returns a new feed of the shelf's inputs, which is merged if there are several.
func (s *shelf) feed(follow bool) feed.Durable {
	if len(s.inputs) == 1 {
		return feed.New(s.inputs[0], s.options(""))
	}
	return s.merge(follow)
}

func resume(t *testing.T, f feed.Durable, saved state.State) *taker {
	fixture.Must(t, saved.Restore(f))
	fixture.Must(t, f.Open())
	return take(t, f)
}

func save(t *testing.T, f feed.Durable) state.State {
	draft, err := state.Save(f)
	fixture.Must(t, err)
	return draft.Encode()
}

func TestAFeedIsTheModelsHoweverItIsCutResumedAndReadAgain(t *testing.T) {
	seeded.Each(t, 100, func(t *testing.T, r *rand.Rand) {
		s := &shelf{guard: guard.Options{Skew: maxSkew, Window: window}}
		inputs := make([][]int, 1+r.IntN(2)*r.IntN(6))
		for i := range inputs {
			inputs[i] = inventTimes(r)
			s.addInCuts(r, inputs[i])
		}
		want := merged(inputs)

		var got []string
		var saved state.State
		var f feed.Durable
		stops := map[int]state.State{} // by the number of lines before them
		for last := false; !last; {
			f = s.feed(false)
			k := resume(t, f, saved)
			for n := 1 + r.IntN(5); n > 0 && !last; n-- {
				last = k.use(<-k.blocks)
			}
			k.stop()
			got = append(got, k.places...)
			saved = save(t, f)
			if !last {
				stops[len(got)] = saved
			}
		}
		if !slices.Equal(got, want) {
			t.Fatalf("\n got %s\nwant %s", got, want)
		}

		for lines, stop := range stops {
			cursor, err := f.RestoreCursor(stop)
			fixture.Must(t, err)
			again, err := f.Reopen(cursor)
			fixture.Must(t, err)
			k := take(t, again)
			for last := false; !last; {
				last = k.use(<-k.blocks)
			}
			if !slices.Equal(k.places, want[lines:]) {
				t.Fatalf("after line %d:\n got %s\nwant %s", lines, k.places, want[lines:])
			}
		}
	})
}
