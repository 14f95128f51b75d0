package feed_test

import (
	"testing"
	"testing/synctest"
	"time"

	"paygraph/internal/feed"
	"paygraph/internal/guard"
	"paygraph/internal/test/fixture"
)

var live = guard.Options{Skew: maxSkew, Window: window, Live: true, MaxWait: maxWait}

// sleepUntil moves a bubble's wall clock to a second of the fixture's payments.
func sleepUntil(second int) {
	time.Sleep(time.Until(fixture.Start.UTC().Add(time.Duration(second) * time.Second)))
}

// followAt follows so many inputs, from some second on.
func followAt(t *testing.T, second, inputs int) (*shelf, *taker) {
	sleepUntil(second)
	s := &shelf{guard: live}
	for range inputs {
		s.add()
	}
	return s, resume(t, s.feed(true), nil)
}

func (k *taker) wantAgain(places string) {
	k.t.Helper()
	again, err := k.feed.Reopen(k.cursors[0])
	fixture.Must(k.t, err)
	take(k.t, again).want(places)
}

func TestADateAfterTomorrowIsAheadAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, k := followAt(t, 10, 1)
		s.inputs[0].Write(pay(1, wrongDate))
		k.want("0:1 0:2!")
		k.wantAgain("0:1 0:2!")
	})
}

func TestAFeedThatIsAllInTheFutureMayHaveGaps(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, k := followAt(t, 0, 1)
		s.inputs[0].Write(pay(wrongDate, 2*wrongDate))
		k.want("")
		time.Sleep(maxWait)
		k.want("0:1 0:2")
	})
}

func TestAGapThatEndsAboutNowIsBelievedAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, k := followAt(t, 5000, 1)
		s.inputs[0].Write(pay(1, 4990))
		k.want("0:1 0:2")
	})
}

func TestOnlyTheLinesFromADoubtedOneOnWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, k := followAt(t, 50_000, 1)
		in := s.inputs[0]
		in.Write(pay(1, 2, 1000, 2000))
		k.want("0:1 0:2")
		time.Sleep(maxWait - time.Second)
		k.want("0:1 0:2")
		time.Sleep(time.Second) // the two waits do not add up
		k.want("0:1 0:2 0:3 0:4")

		// These witnesses come too late, also for a feed that reads the lines again.
		in.Write(pay(3, 3, 3, 3, 3, 3, 3, 3, 3, 3))
		k.wantAgain(k.settle())
	})
}

func TestARunThatStopsInDoubtDecidesWhenItResumes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, k := followAt(t, 50_000, 1)
		s.inputs[0].Write(pay(1, 2, 1000))
		k.want("0:1 0:2")
		k.stop()
		saved := save(t, k.feed.(feed.Durable))

		s.inputs[0].Write(pay(3, 3, 3, 3, 3, 3, 3, 3, 3, 3))
		resume(t, s.feed(true), saved).want("0:3! 0:4 0:5 0:6 0:7 0:8 0:9 0:10 0:11 0:12 0:13")
	})
}

func TestAPaymentInDoubtIsNotLostAtAStop(t *testing.T) {
	for _, inputs := range []int{1, 2} {
		synctest.Test(t, func(t *testing.T) {
			s, k := followAt(t, 50_000, inputs)
			s.inputs[0].Write(pay(1, 1000, 1001))
			k.settle()
			k.stop()
			for _, b := range k.feed.Unfinished() {
				k.use(b)
			}
			k.want("0:1 0:2 0:3")
		})
	}
}

func TestInAMergeAWrongDateHoldsBackNoLineAndARealGapLosesNone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, k := followAt(t, 50_000, 2)
		a, b := s.inputs[0], s.inputs[1]
		a.Write(pay(1, wrongDate, 3, 500))
		b.Write(pay(2, 4, 90))
		k.want("0:1 0:2! 1:1 0:3")
		time.Sleep(maxWait)
		k.want("0:1 0:2! 1:1 0:3 1:2 1:3 0:4")
		k.wantAgain(k.settle())
	})
}

func TestAnInputWhoseFirstDateIsAfterTomorrowIsJudgedByTheOthers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, k := followAt(t, 10, 2)
		s.inputs[0].Write(pay(wrongDate))
		s.inputs[1].Write(pay(1, 2))
		k.settle()
		time.Sleep(3 * maxWait)
		k.want("0:1! 1:1 1:2")
		k.wantAgain("0:1! 1:1 1:2")
	})
}
