package generate_test

import (
	"slices"
	"testing"
	"time"

	"friends/internal/generate"
	"friends/internal/rules"
)

// end follows a spring change of the clocks in Paris, and an autumn one in Sydney.
var end = time.Date(2025, 4, 7, 0, 0, 0, 0, time.UTC)

func invent(t *testing.T, c generate.Config) (rules.People, []rules.Meeting) {
	c.End = end
	world, err := generate.New(c)
	if err != nil {
		t.Fatal(err)
	}
	people := make(rules.People)
	for _, p := range world.People {
		people[p.ID] = p
	}
	return people, slices.Concat(slices.Collect(world.Batches(100))...)
}

func TestWorldsAreAsAskedAndValid(t *testing.T) {
	for _, c := range []generate.Config{
		{Users: 3, Friends: 2, Days: 1},
		{Users: 4, Friends: 3, Days: 400},
		{Users: 101, Friends: 7, Days: 14},
		{Users: 151, Friends: 150, Days: 3},
		{Users: 100, Friends: 10, Days: 14, Meetings: 5},
		{Users: 100, Friends: 10, Days: 14, Meetings: 20_003},
	} {
		people, meetings := invent(t, c)
		if len(people) != c.Users || len(meetings) == 0 || c.Meetings > 0 && len(meetings) != c.Meetings {
			t.Errorf("%+v: got %d people and %d meetings", c, len(people), len(meetings))
		}
		for id, p := range people {
			listed := slices.Compact(slices.Sorted(slices.Values(p.Friends)))
			friends := slices.DeleteFunc(listed, func(other rules.UserID) bool {
				return other == id || !people.AreFriends(id, other)
			})
			if len(friends) != len(p.Friends) || len(friends) > c.Friends || len(friends) < c.Friends-c.Friends%2 {
				t.Fatalf("%+v: user %d lists %v, of whom %v are friends", c, id, p.Friends, friends)
			}
		}
		for _, m := range meetings {
			if m.Check(end) != nil || !people.AreFriends(m.User1, m.User2) || m.End > end.Unix() {
				t.Fatalf("%+v: bad meeting %+v", c, m)
			}
		}
	}
}

func TestTheSeedDecides(t *testing.T) {
	meetings := func(seed uint64) []rules.Meeting {
		_, meetings := invent(t, generate.Config{Seed: seed, Users: 50, Friends: 4, Days: 3})
		return meetings
	}
	first := meetings(1)
	if !slices.Equal(first, meetings(1)) || slices.Equal(first, meetings(2)) {
		t.Error("want the same meetings from the same seed, and others from another")
	}
}
