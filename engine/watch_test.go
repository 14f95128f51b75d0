package engine

import (
	"fmt"
	"testing"
)

func TestSecondsSayWhatCameAndWhatExpired(t *testing.T) {
	g := mustNew(t, minute)
	var seconds []Second
	g.Watch(func(s Second) { seconds = append(seconds, s) })
	mustAdd(t, g, pay(100, "a", "b", 1), pay(100, "b", "c", 2), pay(100, "c", "a", 3))
	for i := range 5 {
		mustAdd(t, g, pay(101, "fan", fmt.Sprint(i), 4))
	}
	mustAdd(t, g, pay(101, "a", "fan", 9), pay(161, "x", "y", 10), pay(7, "p", "q", 11))

	fan := Leader{Name: "fan", Edges: 6, Paid: 5}
	same(t, "closed seconds", seconds, []Second{
		{
			Clock: 100, Next: 101, Payments: 3, Low: 2, High: 4,
			Came: Change{Users: 3, Edges: 3, Leader: Leader{Name: "b", Edges: 2, Paid: 1}},
		},
		{
			Clock: 101, Next: 161, Payments: 6, Low: 2, High: 4,
			Came: Change{Users: 6, Edges: 6, Leader: fan},
		},
	})
	s := g.Snapshot()
	same(t, "open second", s.Second, Second{
		Clock: 161, Payments: 2, Low: 2, High: 2,
		Came:    Change{Users: 2, Edges: 1, Leader: Leader{Name: "x", Edges: 1, Paid: 1}},
		Expired: Change{Users: 9, Edges: 9, Leader: fan},
	})
	same(t, "newest eviction", s.LastEvicted[0], Eviction{Actor: "a", Target: "fan", Paid: 101, Clock: 161})
	same(t, "oldest eviction", s.LastEvicted[8], Eviction{Actor: "a", Target: "b", Paid: 100, Clock: 161})
	same(t, "ignored", s.LastIgnored, []Ignored{{Payment: pay(7, "p", "q", 11), Outcome: Late, Clock: 161}})
}

func TestGrowthIsTheChangeInDegree(t *testing.T) {
	g := mustNew(t, minute)
	g.Watch(nil)
	for second := range Time(105) {
		mustAdd(t, g, Payment{Time: 1000 + second, Actor: "steady", Target: fmt.Sprint("s", second)})
		if second > 97 {
			mustAdd(t, g, Payment{Time: 1000 + second, Actor: "rising", Target: fmt.Sprint("r", second)})
		}
	}
	byDegree, byGrowth := g.Top(1, nil)
	same(t, "since", g.Snapshot().GrowthSince, 1090)
	same(t, "by degree", byDegree, []User{{Name: "steady", Degree: 60, Growth: 1}})
	same(t, "by growth", byGrowth, []User{{Name: "rising", Degree: 7, Growth: 7}})
}

func TestTwoBookmarksBringBackAMoment(t *testing.T) {
	for seed := range uint64(100) {
		rules, payments := randomStream(seed, 600)
		live := mustNew(t, rules)
		live.Watch(nil)
		var marks []*Bookmark
		for _, p := range payments {
			marks = append(marks, live.Bookmark())
			mustAdd(t, live, p)
		}
		later := len(payments) - 1 - int(seed)
		earlier := later
		for !marks[later].Follows(marks[earlier]) {
			earlier--
		}

		again := mustNew(t, rules)
		again.Watch(nil)
		again.Seek(marks[earlier])
		mustAdd(t, again, payments[earlier:later]...)
		again.Seek(marks[later])
		mustAdd(t, again, payments[later:]...)
		same(t, "snapshot", again.Snapshot(), live.Snapshot())
		_, got := again.Top(50, nil)
		_, want := live.Top(50, nil)
		same(t, "growth", got, want)
	}
}

func TestASecondWatchReplacesTheFirst(t *testing.T) {
	g := mustNew(t, minute)
	var told []string
	g.Watch(func(Second) { told = append(told, "first") })
	g.Watch(func(Second) { told = append(told, "second") })
	mustAdd(t, g, pay(100, "a", "b", 1), pay(101, "a", "b", 2))
	same(t, "told", told, []string{"second"})
}

func TestLeadersAreRankedOnBothSides(t *testing.T) {
	g := mustNew(t, minute)
	g.Watch(nil)
	for name, n := range map[string]int{"a": 2, "b": 9, "c": 5, "d": 7, "e": 3} {
		for i := range n {
			mustAdd(t, g, Payment{Time: 100, Actor: name, Target: fmt.Sprint(name, i)})
		}
	}
	want := [4]Leader{{"b", 9, 9}, {"d", 7, 7}, {"c", 5, 5}, {"e", 3, 3}}
	came, _ := g.Leaders()
	same(t, "came", came, want)
	mustAdd(t, g, Payment{Time: 160, Actor: "x", Target: "y"})
	came, expired := g.Leaders()
	same(t, "after the window", [][4]Leader{came, expired}, [][4]Leader{{{"x", 1, 1}, {"y", 1, 0}}, want})
}
