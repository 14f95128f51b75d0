// Package rulestest has a slow, literal model of the rules, and random scenarios to compare with it on.
package rulestest

import (
	"math/rand/v2"
	"slices"
	"time"
	_ "time/tzdata" // for machines with no zone files

	"friends/internal/rules"
)

// tick is the grain of a scenario's times. It is coarse, so that ties, meetings that just touch and
// nights of exactly six hours are common.
const tick = 10 * rules.Minute

// changes are dates on which some zone changed its clocks.
var changes = []struct{ zone, date string }{
	{"Europe/Paris", "2017-10-29"},
	{"Europe/Paris", "2018-03-25"},
	{"America/Sao_Paulo", "2017-10-15"},   // at midnight
	{"America/Sao_Paulo", "2018-02-18"},   // from midnight back to the day before
	{"America/Nuuk", "2018-03-24"},        // at 22:00
	{"America/Nuuk", "2018-10-27"},        // back to 22:00
	{"Australia/Lord_Howe", "2018-04-01"}, // by half an hour
	{"Asia/Kathmandu", "1986-01-01"},      // by a quarter
	{"Europe/London", "1970-01-01"},       // None, but Unix time changes sign, and a store's year begins.
}

// A Scenario is a few people, and their meetings in the weeks around a change of the clocks.
type Scenario struct {
	Rules    rules.Rules
	People   rules.People
	Meetings []rules.Meeting // all valid, but not all of friends
	At       time.Time
}

// Random returns the scenario of a seed. Those of different seeds have no user in common.
func Random(seed uint64) Scenario {
	random := rand.New(rand.NewPCG(seed, 0))
	change := changes[random.IntN(len(changes))]
	south, north := mustLoad(change.zone), mustLoad("America/New_York")
	date, _ := time.ParseInLocation(time.DateOnly, change.date, south)

	// The first three lie 67 m apart in a row, so the middle one is at both ends. The last is in another zone.
	spots := []rules.Point{{Lat: 10}, {Lat: 10.0006}, {Lat: 10.0012}, {Lat: 10.1}, {Lat: 40}}
	spot := func() rules.Point { return spots[random.IntN(len(spots))] }
	later := time.Duration(random.IntN(6*rules.Day/tick)) * tick * time.Second
	s := Scenario{
		Rules: rules.Rules{Radius: rules.DefaultRadius, ZoneAt: func(p rules.Point) *time.Location {
			if p.Lat < 20 {
				return south
			}
			return north
		}},
		People: make(rules.People),
		At:     date.Add(later).Truncate(tick * time.Second),
	}

	first := rules.UserID(seed * 10)
	ids := []rules.UserID{first, first + 1, first + 2, first + 3}
	for _, id := range ids {
		p := rules.Person{ID: id, Places: []rules.Point{spot()}}
		p.Friends = slices.DeleteFunc(slices.Clone(ids), func(other rules.UserID) bool {
			return other == id || random.IntN(10) == 0
		})
		if random.IntN(8) > 0 {
			p.Home = new(spot())
		}
		s.People[id] = p
	}

	ticks := func(seconds int) int64 { return int64(random.IntN(seconds/tick)) * tick }
	for range random.IntN(60) {
		pair := random.Perm(len(ids))
		m := rules.Meeting{User1: ids[pair[0]], User2: ids[pair[1]], Place: spot()}
		m.Start = s.At.Unix() + rules.Day - ticks(10*rules.Day)
		longest := []int{rules.Hour, 8 * rules.Hour, 16 * rules.Hour, 4 * rules.Day}[random.IntN(4)]
		switch random.IntN(10) {
		case 0: // long ago
			m.Start -= ticks(800 * rules.Day)
			longest = 20 * rules.Day
		case 1, 2, 3: // going on from an earlier meeting, after a tick's overlap, none, or a tick's gap
			if len(s.Meetings) > 0 {
				m = s.Meetings[random.IntN(len(s.Meetings))]
				m.Start = m.End - tick + ticks(3*tick)
			}
		}
		m.End = m.Start + tick + ticks(longest)
		s.Meetings = append(s.Meetings, m)
	}
	return s
}

// Jumbled returns the same set of meetings in another order, with repeats, and users swapped.
func Jumbled(meetings []rules.Meeting, seed uint64) []rules.Meeting {
	random := rand.New(rand.NewPCG(seed, 1))
	var jumbled []rules.Meeting
	for _, m := range meetings {
		for range 1 + random.IntN(2) {
			m.User1, m.User2 = m.User2, m.User1
			jumbled = append(jumbled, m)
		}
	}
	random.Shuffle(len(jumbled), func(i, j int) { jumbled[i], jumbled[j] = jumbled[j], jumbled[i] })
	return jumbled
}

func mustLoad(name string) *time.Location {
	zone, err := time.LoadLocation(name)
	if err != nil {
		panic(err)
	}
	return zone
}
