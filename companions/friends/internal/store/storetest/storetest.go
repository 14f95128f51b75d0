// Package storetest is the conformance test of the stores.
package storetest

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/sync/errgroup"

	"friends/internal/query"
	"friends/internal/rules"
	"friends/internal/rules/rulestest"
	"friends/internal/store"
)

// Run tests a pair of empty stores. Its parts share them, and keep apart by their users' ids.
func Run(t *testing.T, people store.People, meetings store.Meetings) {
	s := stores{people, meetings}
	t.Run("people come back as they were put", s.roundTrip)
	t.Run("answers agree with the slow model", s.model)
	t.Run("writers who race lose nothing", s.race)
	t.Run("a replay adds nothing", s.replay)
	t.Run("a crowded week is read whole", s.crowd)
	t.Run("a third user's week changes the answer at once", s.thirdUser)
	t.Run("a failed read is an error and resets nothing", s.failure)
	t.Run("every person is listed", s.listing)
	t.Run("an erased user is as if they had never been", s.erasure)
	t.Run("writers who race an erasure bring nothing back and lose nothing", s.erasureRace)
}

type stores struct {
	people   store.People
	meetings store.Meetings
}

// noon is on a Wednesday, 12 hours before a bucket ends.
var noon = time.Date(2017, 11, 15, 12, 0, 0, 0, time.UTC).Unix()

func meeting(a, b rules.UserID, start, seconds int64) rules.Meeting {
	return rules.Meeting{User1: a, User2: b, Span: rules.Span{Start: start, End: start + seconds}}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func check[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func (s stores) checkAllTime(t *testing.T, user rules.UserID, want rules.Totals) {
	t.Helper()
	got, err := s.meetings.AllTime(t.Context(), user)
	must(t, err)
	check(t, "all time", got, want)
}

func (s stores) roundTrip(t *testing.T) {
	must(t, s.people.Ping(t.Context()))
	must(t, s.meetings.Ping(t.Context()))
	want := rules.People{
		math.MaxInt64: {
			ID:       math.MaxInt64,
			Friends:  []rules.UserID{0, -1},
			Home:     &rules.Point{},
			Places:   []rules.Point{{Lat: -1.5, Lng: 2.25}},
			Invented: true,
		},
		math.MinInt64: {ID: math.MinInt64},
	}
	replaced := rules.Person{ID: math.MinInt64, Friends: []rules.UserID{7}}
	must(t, s.people.PutPeople(t.Context(), []rules.Person{replaced}))
	must(t, s.people.PutPeople(t.Context(), slices.Collect(maps.Values(want))))

	ids := []rules.UserID{math.MinInt64}
	for id := range rules.UserID(2500) { // unknown, and more than go in one command
		ids = append(ids, 1<<40+id)
	}
	got, err := s.people.People(t.Context(), append(ids, math.MaxInt64, math.MaxInt64))
	must(t, err)
	check(t, "people", got, want)

	got, err = s.people.People(t.Context(), nil)
	must(t, err)
	check(t, "no people", got, rules.People{})
}

func (s stores) listing(t *testing.T) {
	var people []rules.Person
	missing := make(store.Users)
	for id := rules.UserID(1 << 50); len(people) < 2500; id++ { // more than one page
		people = append(people, rules.Person{ID: id})
		missing[id] = true
	}
	must(t, s.people.PutPeople(t.Context(), people))
	for ids, err := range s.people.IDs(t.Context()) {
		must(t, err)
		for _, id := range ids {
			delete(missing, id)
		}
	}
	check(t, "people who were not listed", missing, store.Users{})
}

func (s stores) model(t *testing.T) {
	for seed := range uint64(40) {
		scenario := rulestest.Random(seed)
		must(t, s.people.PutPeople(t.Context(), slices.Collect(maps.Values(scenario.People))))
		var writers errgroup.Group
		writers.SetLimit(3)
		for batch := range slices.Chunk(rulestest.Jumbled(scenario.Meetings, seed), 12) {
			writers.Go(func() error { return s.meetings.AddMeetings(t.Context(), batch) })
		}
		must(t, writers.Wait())

		asker := query.Asker{Rules: scenario.Rules, People: s.people, Meetings: s.meetings}
		for user := range scenario.People {
			got, err := asker.Ask(t.Context(), user, scenario.At)
			must(t, err)
			check(t, fmt.Sprintf("seed %d, user %d", seed, user), got, scenario.Want(user))
		}
	}
}

// race has writers meet at each level of a total: in one bucket, in one year, and in different years.
// Each round has new users, since a later write would repair what a race had lost.
func (s stores) race(t *testing.T) {
	const writers = 8
	user := rules.UserID(-1000)
	for _, apart := range []int64{rules.Hour, rules.Week, 400 * rules.Day} {
		for range 10 {
			user -= 2
			var group errgroup.Group
			for i := range int64(writers) {
				m := meeting(user, user+1, noon+i*apart, rules.Hour)
				group.Go(func() error { return s.meetings.AddMeetings(t.Context(), []rules.Meeting{m}) })
			}
			must(t, group.Wait())
			s.checkAllTime(t, user, rules.Totals{user + 1: writers * rules.Hour})
			s.checkAllTime(t, user+1, rules.Totals{user: writers * rules.Hour})
		}
	}
}

func (s stores) replay(t *testing.T) {
	for _, m := range []rules.Meeting{meeting(-1, -2, noon, 31*rules.Day), meeting(-2, -1, noon, 31*rules.Day)} {
		must(t, s.meetings.AddMeetings(t.Context(), []rules.Meeting{m, m}))
	}
	s.checkAllTime(t, -1, rules.Totals{-2: 31 * rules.Day})
	during := rules.Span{Start: noon + 1, End: noon + 2}
	visits, err := s.meetings.Visits(t.Context(), -2, during)
	must(t, err)
	check(t, "visits", visits, []rules.Visit{{Friend: -1, Span: during}})
}

func (s stores) crowd(t *testing.T) {
	const count = 6000 // more than one page of results
	var meetings []rules.Meeting
	for i := range int64(count) {
		meetings = append(meetings, meeting(-10, -11, noon+2*i, 1))
	}
	must(t, s.meetings.AddMeetings(t.Context(), meetings))
	s.checkAllTime(t, -10, rules.Totals{-11: count})
	visits, err := s.meetings.Visits(t.Context(), -11, rules.Span{Start: noon, End: noon + rules.Week})
	must(t, err)
	check(t, "number of visits", len(visits), count)
}

func (s stores) thirdUser(t *testing.T) {
	const a, b, c = -20, -21, -22
	must(t, s.people.PutPeople(t.Context(), []rules.Person{
		{ID: a, Friends: []rules.UserID{b}},
		{ID: b, Friends: []rules.UserID{a, c}},
		{ID: c, Friends: []rules.UserID{b}},
	}))
	loved := func(at int64) bool {
		answers, err := query.Asker{People: s.people, Meetings: s.meetings}.Ask(t.Context(), a, time.Unix(at, 0))
		must(t, err)
		return answers.MutualLove != nil
	}
	must(t, s.meetings.AddMeetings(t.Context(), []rules.Meeting{meeting(a, b, noon, rules.Hour)}))
	check(t, "mutual love at first", loved(noon+rules.Day), true)
	must(t, s.meetings.AddMeetings(t.Context(), []rules.Meeting{meeting(b, c, noon-3*rules.Day, 2*rules.Hour)}))
	check(t, "once the friend has seen more of another", loved(noon+rules.Day), false)
	check(t, "once that has left the week", loved(noon+5*rules.Day), true)
}

func (s stores) failure(t *testing.T) {
	must(t, s.meetings.AddMeetings(t.Context(), []rules.Meeting{meeting(-30, -31, noon, rules.Hour)}))
	later := []rules.Meeting{meeting(-30, -31, noon+2*rules.Hour, rules.Hour)}

	broken, cancel := context.WithCancel(t.Context())
	cancel()
	_, peopleErr := s.people.People(broken, []rules.UserID{-30})
	_, visitsErr := s.meetings.Visits(broken, -30, later[0].Span)
	_, allTimeErr := s.meetings.AllTime(broken, -30)
	for call, err := range map[string]error{
		"People":      peopleErr,
		"Visits":      visitsErr,
		"AllTime":     allTimeErr,
		"AddMeetings": s.meetings.AddMeetings(broken, later),
	} {
		if err == nil {
			t.Errorf("%s hid its failure", call)
		}
	}

	must(t, s.meetings.AddMeetings(t.Context(), later))
	s.checkAllTime(t, -30, rules.Totals{-31: 2 * rules.Hour})
}
