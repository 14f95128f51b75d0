package causes_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"paygraph/engine"
	"paygraph/internal/analysis"
	"paygraph/internal/analysis/causes"
	"paygraph/internal/query"
	"paygraph/internal/test/fixture"
)

func log(t *testing.T, feed string) (entries []string) {
	for _, move := range slices.Backward(fixture.Moment(t, feed).Moves) {
		entries = append(entries, move.Change()+" "+move.Account())
	}
	return entries
}

func repeat(n int, line func(i int) string) string {
	var b strings.Builder
	for i := range n {
		b.WriteString(line(i))
	}
	return b.String()
}

// pairs returns the payments of n pairs of strangers, in one second.
func pairs(second, n int) string {
	return repeat(n, func(i int) string {
		return fixture.Payment(second, fmt.Sprint("A", second, "-", i), fmt.Sprint("B", second, "-", i))
	})
}

func TestAMoveIsLoggedWithItsCause(t *testing.T) {
	friends := func(second int) string { return fixture.Circle(second, "Friend", 20) }
	slowFanOut := repeat(500, func(i int) string { return fixture.Payment(20+i/100, "Gus", fmt.Sprint(i)) })
	customers := repeat(50, func(i int) string { return fixture.Payment(20, fmt.Sprint(i), "Cafe") })
	for name, c := range map[string]struct {
		feed string
		want []string
	}{
		"a fan-out comes and expires": {
			feed: friends(0) + fixture.FanOut(20, "Gus", 500) + friends(50) + friends(80),
			want: []string{
				"2.00 → 1.00 Gus paid 500 users; in all 500 edges came, 501 users came",
				"1.00 → 2.00 500 edges of Gus expired; in all 500 edges expired, 501 users left",
			},
		},
		"a fan-out over five seconds is one move": {
			feed: friends(0) + slowFanOut,
			want: []string{
				"2.00 → 1.00 Gus paid 500 users; in all 500 edges came, 501 users came",
			},
		},
		"a merchant": {
			feed: friends(0) + customers,
			want: []string{
				"2.00 → 1.00 50 users paid Cafe; in all 50 edges came, 51 users came",
			},
		},
		"a crowd": {
			feed: friends(0) + pairs(20, 50),
			want: []string{
				"2.00 → 1.00 50 edges came, 100 users came",
			},
		},
		"a gap, then a fan-out": {
			feed: friends(0) + fixture.FanOut(3600, "Gus", 9),
			want: []string{
				"2.00 → 1.00 the clock jumped 1h and emptied the window, then Gus paid 9 users; " +
					"in all 20 edges expired and 9 came, 20 users left and 10 came",
			},
		},
		"no move": {
			feed: friends(0) + friends(30),
		},
	} {
		if got := log(t, c.feed); !slices.Equal(got, c.want) {
			t.Errorf("%s:\n got %q\nwant %q", name, got, c.want)
		}
	}
}

// flicker has two users of degree two and one edge that comes and goes, every minute and a half.
func flicker(i int) string {
	feed := fixture.Payment(30*i, "Ana", "Bo") + fixture.Payment(30*i, "Bo", "Cy")
	if i%3 == 1 {
		feed += fixture.Payment(30*i, "Cy", "Ana")
	}
	return feed
}

func TestASlowRiseAndFallIsTwoMovesAndFlickerAddsNoMore(t *testing.T) {
	for steps, want := range map[int][]string{
		4:   {"1.00 → 2.00 1 edge came", "2.00 → 1.00 1 edge expired"},
		300: {"1.00 → 2.00 1 edge came", "1.00 ↔ 2.00 198 changes"},
	} {
		if got := log(t, repeat(steps, flicker)); !slices.EqualFunc(got, want, strings.HasPrefix) {
			t.Errorf("after %d steps:\n got %.100q\nwant %q", steps, got, want)
		}
	}
}

func TestFlickerHidesNeitherALargeMoveNorAJump(t *testing.T) {
	clique := func(second, size int) string {
		return repeat(size*size, func(i int) string {
			return fixture.Payment(second, fmt.Sprint(size, "-", i/size), fmt.Sprint(size, "-", i%size))
		})
	}
	circles := repeat(3, func(i int) string { return fixture.Circle(40, fmt.Sprint(i, "-"), 5) })
	for name, c := range map[string]struct {
		feed string
		want []string
	}{
		"part of the way back": {
			feed: clique(0, 2) + clique(20, 9) + circles,
			want: []string{"1.00 → 8.00", "8.00 → 2.00"},
		},
		"back after a jump": {
			feed: clique(0, 3) + clique(3600, 2) + clique(3620, 3),
			want: []string{"2.00 → 1.00 the clock jumped", "1.00 → 2.00"},
		},
	} {
		if got := log(t, c.feed); !slices.EqualFunc(got, c.want, strings.HasPrefix) {
			t.Errorf("%s:\n got %q\nwant %q", name, got, c.want)
		}
	}
}

func TestTheLogIsBounded(t *testing.T) {
	got := log(t, repeat(5*causes.Kept, func(i int) string {
		return fixture.Circle(1000*i, "Friend", 3) + fixture.FanOut(1000*i+20, fmt.Sprint("Fan", i), 9)
	}))
	n := len(got)
	lastFan := fmt.Sprint("Fan", 5*causes.Kept-1)
	if n < causes.Kept || n > 2*causes.Kept || !strings.Contains(got[n-1], lastFan) {
		t.Errorf("%d entries, the last %q", n, got[n-1])
	}
}

// planted returns a feed in which a crowd keeps the median at two, until one account pays more strangers than
// there are users. All its spans of time are parts of the window.
func planted(r *rand.Rand, window int, fanIn bool) (feed string, edges int) {
	type payment struct {
		second int
		line   string
	}
	var all []payment
	pay := func(second int, actor, target string) {
		all = append(all, payment{second, fixture.Payment(second, actor, target)})
	}
	// Each pair of a ring pays again well within the window. Beside them, strangers come and go in threes.
	ring := 10 + r.IntN(30)
	for i := range ring {
		for second := r.IntN(window / 3); second < 5*window; second += window/3 + r.IntN(window/3) {
			pay(second, fmt.Sprint("Ring", i), fmt.Sprint("Ring", (i+1)%ring))
		}
	}
	for i := range r.IntN(40) {
		second := r.IntN(5 * window)
		for j := range 3 {
			pay(second, fmt.Sprint("Trio", i, "-", j), fmt.Sprint("Trio", i, "-", (j+1)%3))
		}
	}
	edges = 2*ring + 80
	start := 2*window + r.IntN(window)
	took := r.IntN(window / 2)
	for i := range edges {
		second := start + took*i/edges
		if fanIn {
			pay(second, fmt.Sprint("Stranger", i), "Planted")
		} else {
			pay(second, "Planted", fmt.Sprint("Stranger", i))
		}
	}
	slices.SortStableFunc(all, func(a, b payment) int { return a.second - b.second })
	return repeat(len(all), func(i int) string { return all[i].line }), edges
}

func TestAPlantedCauseIsFoundAtAnyWindow(t *testing.T) {
	exact := 0
	for seed := range uint64(200) {
		r := rand.New(rand.NewPCG(seed, 0))
		window := []int{60, 600, 3600, 86400, 30 * 86400}[seed%5]
		fanIn := r.IntN(2) == 0
		feed, edges := planted(r, window, fanIn)
		var came, expired engine.Leader
		rules := engine.Rules{Window: time.Duration(window) * time.Second}
		for _, move := range fixture.MomentUnder(t, rules, feed).Moves {
			if who := move.Cause.Who(); who != "" && who != "Planted" {
				t.Errorf("seed %d: %s", seed, move.Cause)
			}
			came.Edges += move.Cause.Came.Leader.Edges
			came.Paid += move.Cause.Came.Leader.Paid
			expired.Edges += move.Cause.Expired.Leader.Edges
		}
		// An edge is missed if four other users have more in its second,
		// or if it comes after the crowd has moved the median again.
		if came.Edges == edges && expired.Edges == edges {
			exact++
		}
		near := func(n int) bool { return n <= edges && 5*n >= edges }
		if !near(came.Edges) || !near(expired.Edges) || (came.Paid == 0) != fanIn {
			t.Errorf("seed %d, window %ds: of %d edges, the log has %+v come and %+v expire",
				seed, window, edges, came, expired)
		}
	}
	if exact < 180 {
		t.Errorf("only %d of 200 accounts have all their edges counted", exact)
	}
}

func TestAnAccountThatTakesHoursIsNamed(t *testing.T) {
	feed := fixture.Circle(0, "Friend", 10) + repeat(30, func(i int) string {
		return fixture.Payment(600*(i+1), "Gus", fmt.Sprint("New", i))
	})
	moves := fixture.MomentUnder(t, engine.Rules{Window: 24 * time.Hour}, feed).Moves
	if len(moves) != 1 ||
		!strings.HasPrefix(moves[0].Change()+" "+moves[0].Account(), "2.00 → 1.00 Gus paid 30 users") {
		t.Errorf("got %+v", moves)
	}
}

func TestACauseSaysHowLongItTookAndNamesNoBystander(t *testing.T) {
	const hour = 3600
	more := repeat(35, func(i int) string { return fixture.Payment(10*hour+1, "More", fmt.Sprint(i)) })
	for name, c := range map[string]struct{ feed, want string }{
		"a few edges tip it": {
			feed: fixture.Circle(0, "Friend", 403) + pairs(10*hour, 200) + fixture.FanOut(11*hour, "Gus", 5),
			want: "205 edges came, 406 users came, over 1h",
		},
		"the lesser of two was counted before": {
			feed: fixture.Circle(0, "Friend", 40) + fixture.FanOut(10*hour, "Less", 30) + more +
				fixture.Circle(11*hour, "Late", 40),
			want: "40 edges came, 40 users came, over 59m59s",
		},
	} {
		got := fixture.MomentUnder(t, engine.Rules{Window: 24 * time.Hour}, c.feed).Moves[0].Account()
		if got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, c.want)
		}
	}
}

func TestTheGreatestMovesOutliveTheLog(t *testing.T) {
	clique := repeat(81, func(i int) string { return fixture.Payment(70, fmt.Sprint(i/9), fmt.Sprint(i%9)) })
	smallMoves := repeat(3*causes.Kept, func(i int) string {
		return fixture.Circle(1000*(i+1), "Friend", 3) + fixture.FanOut(1000*(i+1)+20, fmt.Sprint("Fan", i), 9)
	})
	m := fixture.Moment(t, fixture.Payment(0, "Ana", "Bo")+fixture.Payment(40, "Ana", "Bo")+clique+smallMoves)
	isSorted := slices.IsSortedFunc(m.Greatest, query.Greater)
	if len(m.Greatest) != 10 || m.Greatest[0].Change() != "1.00 → 8.00" || !isSorted {
		t.Errorf("got %+v", m.Greatest)
	}
}

func TestAMoveWhileTheFirstWindowFillsIsNotAmongTheGreatest(t *testing.T) {
	friends := func(second int) string { return fixture.Circle(second, "Friend", 3) }
	m := fixture.Moment(t, fixture.Payment(0, "Ana", "Bo")+friends(20)+friends(50)+fixture.FanOut(70, "Gus", 9))
	if len(m.Moves) != 2 || len(m.Greatest) != 1 || m.Greatest[0].Cause.Who() != "Gus" {
		t.Errorf("the moves are %+v, and the greatest %+v", m.Moves, m.Greatest)
	}
}

// The median moves only when an edge comes or expires, so no cause may be empty.
func TestEveryMoveHasAnEdgeInItsCause(t *testing.T) {
	for seed := range uint64(200) {
		r := rand.New(rand.NewPCG(seed, 1))
		users := 4 + r.IntN(8)
		second := 0
		feed := repeat(80, func(i int) string {
			second += r.IntN(1 + int(seed%6))
			return fixture.Payment(second, fmt.Sprint(i/3%users), fmt.Sprint(r.IntN(users)))
		})
		for _, move := range fixture.Moment(t, feed).Moves {
			if c := move.Cause; c.Came.Edges+c.Expired.Edges == 0 {
				t.Fatalf("seed %d: %s, %s", seed, move.Change(), move.Account())
			}
		}
	}
}

func TestAMedianThatARebuiltWindowHasChangedHoldsSinceThen(t *testing.T) {
	l := causes.New(fixture.Minute)
	second := func(clock engine.Time, median engine.Median) *analysis.Second {
		s := &analysis.Second{Second: engine.Second{Clock: clock, Low: median, High: median}}
		s.Figures.Stats = engine.Stats{Clock: clock, Median: median, Users: 3}
		return s
	}
	l.EndSecond(second(10, 2))
	l.EndSecond(second(20, 2))
	l.Follow(&engine.Stats{Clock: 30, Median: 4})
	var m query.Moment
	l.Describe(&m, second(30, 4))
	if m.Since != 30 || len(m.Moves) > 0 {
		t.Errorf("it holds since second %d, after %d moves", m.Since, len(m.Moves))
	}
}
