package rules_test

import (
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"friends/internal/rules"
	"friends/internal/rules/rulestest"
)

// answer applies the rules to meetings in memory, with no store between.
func answer(
	r rules.Rules, people rules.People, meetings []rules.Meeting, user rules.UserID, at time.Time,
) rules.Answers {
	view := func(user rules.UserID) rules.View {
		v := rules.View{User: user, People: people}
		var all []rules.Visit
		for _, m := range meetings {
			if m.User1 != user && m.User2 != user {
				continue
			}
			visit := rules.Visit{Friend: m.User1 + m.User2 - user, Span: m.Span, Place: m.Place}
			all = append(all, visit)
			visit.Span = m.Within(rules.WeekBefore(at))
			if visit.Seconds() > 0 {
				v.Week = append(v.Week, visit)
			}
		}
		v.AllTime = rules.TimeTogether(all)
		return v
	}
	own, favourites := view(user), make(map[rules.UserID]rules.View)
	for _, id := range own.Favourites() {
		favourites[id] = view(id)
	}
	return r.Answer(own, favourites)
}

func TestRulesAgreeWithTheSlowModel(t *testing.T) {
	const scenarios = 500
	var crushes int
	for seed := range uint64(scenarios) {
		s := rulestest.Random(seed)
		for user := range s.People {
			want := s.Want(user)
			got := answer(s.Rules, s.People, rulestest.Jumbled(s.Meetings, seed), user, s.At)
			if diff := cmp.Diff(want, got); diff != "" {
				t.Fatalf("seed %d, user %d (-model +rules):\n%s", seed, user, diff)
			}
			if want.Crush != nil {
				crushes++
			}
		}
	}
	if crushes < scenarios/5 {
		t.Errorf("the scenarios hold only %d crushes, too few to test the rarest answer", crushes)
	}
}
