package feed_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"paygraph/internal/batch"
	"paygraph/internal/decode"
	"paygraph/internal/feed"
	"paygraph/internal/guard"
	"paygraph/internal/source"
	"paygraph/internal/test/fixture"
)

// A shelf is a catalog of fake inputs, called 0, 1 and so on, to which a test may add.
type shelf struct {
	mu     sync.Mutex
	inputs []*fixture.Input
	given  int
	grows  bool
	guard  guard.Options
}

func (s *shelf) add() *fixture.Input {
	s.mu.Lock()
	defer s.mu.Unlock()
	in := fixture.NewInput(source.Seekable)
	in.Called = fmt.Sprint(len(s.inputs))
	s.inputs = append(s.inputs, in)
	return in
}

func (s *shelf) Known(string, source.Cursor) source.Input {
	s.given++
	return s.inputs[s.given-1]
}

func (s *shelf) More(context.Context) (more []source.Input, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for ; s.given < len(s.inputs); s.given++ {
		more = append(more, s.inputs[s.given])
	}
	return more, nil
}

func (s *shelf) Grows() bool { return s.grows }
func (s *shelf) Close()      {}

const (
	maxWait   = 5 * time.Second
	maxSkew   = 100
	wrongDate = 1_000_000
)

var canonical = feed.Options{Decode: decode.Defaults}

func (s *shelf) options(string) feed.Options {
	return feed.Options{Decode: decode.Defaults, Guard: s.guard}
}

func (s *shelf) merge(follow bool) *feed.Merged {
	again := feed.Catalog{Catalog: s, Options: s.options}
	s.given = 0
	return feed.Merge([]feed.Catalog{again}, feed.MergeOptions{Follow: follow, MaxWait: maxWait})
}

// A taker takes the blocks of a feed, and keeps the place of each line, with "!" after it if the line is ahead.
type taker struct {
	t      *testing.T
	feed   feed.Feed
	blocks <-chan *feed.Block
	stop   context.CancelFunc

	places  []string
	cursors map[int]feed.Cursor // by the number of lines before them
	inputs  []feed.InputStatus
}

func take(t *testing.T, f feed.Feed) *taker {
	ctx, stop := context.WithCancel(t.Context())
	t.Cleanup(stop)
	return &taker{t: t, feed: f, cursors: map[int]feed.Cursor{0: f.Cursor()}, blocks: f.Start(ctx), stop: stop}
}

func (k *taker) use(b *feed.Block) (last bool) {
	fixture.Must(k.t, b.Wait())
	for row := range b.Len() {
		place := b.Places.Of(row).String()
		if b.Outcomes[row] == batch.Ahead {
			place += "!"
		}
		k.places = append(k.places, place)
	}
	if k.cursors[len(k.places)], last = b.After, b.Last; b.Inputs != nil {
		k.inputs = b.Inputs
	}
	k.feed.Release(b)
	return last
}

// settle takes all that the feed gives without time passing, and returns the places so far.
func (k *taker) settle() string {
	for synctest.Wait(); len(k.blocks) > 0; synctest.Wait() {
		k.use(<-k.blocks)
	}
	return strings.Join(k.places, " ")
}

func (k *taker) want(places string) {
	k.t.Helper()
	if got := k.settle(); got != places {
		k.t.Fatalf("got  %s\nwant %s", got, places)
	}
}

func pay(seconds ...int) string {
	var b strings.Builder
	for _, second := range seconds {
		b.WriteString(fixture.Payment(second, "Ana", "Bo"))
	}
	return b.String()
}

func following(t *testing.T, s *shelf) *taker {
	f := s.merge(true)
	fixture.Must(t, f.Open())
	return take(t, f)
}

func TestAQuietInputHoldsTheOthersBackForTheWaitAndNoLonger(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := new(shelf)
		a, b := s.add(), s.add()
		k := following(t, s)
		time.Sleep(time.Hour) // while no line waits, no wait runs
		a.Write(pay(1, 3, 5))
		k.want("")
		if !k.inputs[1].Holding || k.inputs[0].Holding {
			t.Errorf("the inputs are %+v", k.inputs)
		}
		time.Sleep(maxWait - time.Millisecond)
		b.Write(pay(2))
		k.want("0:1 1:1")
		time.Sleep(maxWait - time.Millisecond)
		k.want("0:1 1:1")
		time.Sleep(time.Millisecond)
		k.want("0:1 1:1 0:2 0:3")

		a.Write(pay(6))
		k.want("0:1 1:1 0:2 0:3 0:4")
		if in := k.inputs[1]; !in.PassedOver || in.HasLine || in.Passed != 1 {
			t.Errorf("the quiet input is %+v", in)
		}
		b.Write(pay(4))
		k.settle()
		a.Write(pay(7))
		k.want("0:1 1:1 0:2 0:3 0:4 1:2")
	})
}

func TestWaitsForManyInputsDoNotAddUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := new(shelf)
		for range 20 {
			s.add()
		}
		k := following(t, s)
		for i, in := range s.inputs {
			in.Write(pay(i))
			time.Sleep(time.Second)
			k.settle()
		}
		if time.Sleep(maxWait); len(strings.Fields(k.settle())) != 20 {
			t.Errorf("only %s", k.settle())
		}
	})
}

func TestLinesThatWaitAreNotLostAtAStop(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := new(shelf)
		a, _ := s.add(), s.add()
		k := following(t, s)
		a.Write(pay(1, 2))
		k.want("")
		k.stop()
		for _, b := range k.feed.Unfinished() {
			k.use(b)
		}
		k.want("0:1 0:2")
	})
}

func TestReadingAgainRepeatsWhatTimingChose(t *testing.T) {
	for seed := range uint64(100) {
		synctest.Test(t, func(t *testing.T) {
			r, s := rand.New(rand.NewPCG(seed, 1)), &shelf{grows: true, guard: live}
			sleepUntil(300)
			s.add()
			k := following(t, s)
			for step := range 60 {
				now := 10 * step
				switch luck := r.IntN(12); {
				case luck == 0:
					s.add()
				case luck < 3:
					time.Sleep(time.Duration(r.IntN(7)) * time.Second)
				case luck == 3:
					s.inputs[r.IntN(len(s.inputs))].Write("broken\n")
				case luck < 6 && seed%2 == 1:
					s.inputs[r.IntN(len(s.inputs))].Write(pay([]int{wrongDate, now + 2*maxSkew, now}[r.IntN(3)]))
				default:
					s.inputs[r.IntN(len(s.inputs))].Write(pay(now-r.IntN(90), now))
				}
				k.settle()
			}
			for lines, cursor := range k.cursors {
				f, err := k.feed.Reopen(cursor)
				fixture.Must(t, err)
				again, want := take(t, f), k.places[lines:]
				if again.settle(); len(again.places) < len(want) || !slices.Equal(again.places[:len(want)], want) {
					t.Fatalf("seed %d, after %d lines:\n got %s\nwant %s", seed, lines, again.places, want)
				}
			}
		})
	}
}
