package storetest

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"golang.org/x/sync/errgroup"

	"friends/internal/query"
	"friends/internal/rules"
	"friends/internal/rules/rulestest"
	"friends/internal/store"
)

// erasure erases a user of each scenario, half way through its meetings, and then loads all of it again.
func (s stores) erasure(t *testing.T) {
	for seed := uint64(100); seed < 110; seed++ {
		scenario := rulestest.Random(seed)
		people := slices.Collect(maps.Values(scenario.People))
		meetings := scenario.Meetings
		half := meetings[:len(meetings)/2]
		user := slices.Min(slices.Collect(maps.Keys(scenario.People)))
		erased := store.Users{user: true}

		must(t, s.people.PutPeople(t.Context(), people))
		must(t, s.meetings.AddMeetings(t.Context(), half))
		must(t, s.people.Erase(t.Context(), []rules.UserID{user}))
		must(t, s.meetings.Erase(t.Context(), []rules.UserID{user}))
		scenario.Meetings = store.MeetingsWithout(half, erased)
		s.checkErased(t, scenario, user)

		must(t, s.people.PutPeople(t.Context(), people))
		must(t, s.meetings.AddMeetings(t.Context(), meetings))
		scenario.Meetings = store.MeetingsWithout(meetings, erased)
		s.checkErased(t, scenario, user)
	}
}

// checkErased expects the stores to hold a scenario's meetings, and no trace of a user but their id.
func (s stores) checkErased(t *testing.T, scenario rulestest.Scenario, erased rules.UserID) {
	t.Helper()
	ids := slices.Collect(maps.Keys(scenario.People))
	for _, eraser := range []store.Eraser{s.people, s.meetings} {
		listed, err := eraser.Erased(t.Context(), ids)
		must(t, err)
		check(t, "the erased", listed, store.Users{erased: true})
	}
	people, err := s.people.People(t.Context(), ids)
	must(t, err)
	check(t, "number of people", len(people), len(ids)-1)
	if slices.Contains(store.Named(slices.Collect(maps.Values(people))), erased) {
		t.Errorf("user %d is still in %+v", erased, people)
	}

	diaries := store.Diaries(scenario.Meetings)
	history := rules.Span{Start: scenario.At.Unix() - 90*rules.Week, End: scenario.At.Unix() + 4*rules.Week}
	for _, user := range ids {
		visits := slices.Concat(slices.Collect(maps.Values(diaries[user]))...)
		s.checkAllTime(t, user, rules.TimeTogether(visits))
		stored, err := s.meetings.Visits(t.Context(), user, history)
		must(t, err)
		check(t, "time in the visits", rules.TimeTogether(stored), rules.TimeTogether(store.Cut(visits, history)))
	}

	asker := query.Asker{Rules: scenario.Rules, People: s.people, Meetings: s.meetings}
	for user := range people {
		got, err := asker.Ask(t.Context(), user, scenario.At)
		must(t, err)
		check(t, fmt.Sprint("answers of user ", user), got, scenario.Want(user))
	}
}

// erasureRace erases two friends of a user at once, while writers add the user's meetings with both, and
// with a third. Each round has new users, since a later write would repair what a race had left.
func (s stores) erasureRace(t *testing.T) {
	const writes = 4
	for round := range rules.UserID(15) {
		user := -5000 - 10*round
		kept := user + 1
		erased := []rules.UserID{user + 2, user + 3}
		var group errgroup.Group
		for _, friend := range erased {
			// No friend can have more of a bucket than this meeting has.
			must(t, s.meetings.AddMeetings(t.Context(), []rules.Meeting{meeting(user, friend, noon, 2*rules.Week)}))
		}
		for i := range int64(writes) {
			for _, friend := range append([]rules.UserID{kept}, erased...) {
				m := meeting(user, friend, noon+i*rules.Week, 1)
				group.Go(func() error { return s.meetings.AddMeetings(t.Context(), []rules.Meeting{m}) })
			}
		}
		for _, friend := range erased {
			group.Go(func() error { return s.meetings.Erase(t.Context(), []rules.UserID{friend}) })
		}
		must(t, group.Wait())

		month := rules.Span{Start: noon, End: noon + writes*rules.Week}
		for id, want := range map[rules.UserID]rules.Totals{user: {kept: writes}, erased[0]: {}, erased[1]: {}} {
			s.checkAllTime(t, id, want)
			visits, err := s.meetings.Visits(t.Context(), id, month)
			must(t, err)
			check(t, "time in the visits", rules.TimeTogether(visits), want)
		}
	}
}
