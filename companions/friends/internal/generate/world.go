// Package generate invents people and their meetings. The same Config gives the same world.
package generate

import (
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"time"
	_ "time/tzdata" // for machines with no zone files

	"friends/internal/rules"
)

// A Config describes a world.
type Config struct {
	Seed     uint64
	Users    int
	Friends  int // of each user; with an odd number, one user in a city may have one fewer
	Days     int
	Meetings int       // in all, or 0 for as many as the days bring
	End      time.Time // no meeting ends after it
}

// The limits keep a world within a few GiB, and its dates within reason.
const (
	mostUsers       = 10_000_000
	mostListings    = 200_000_000
	mostDays        = 36_500
	mostDayMeetings = 50_000_000
)

func (c Config) check() error {
	switch {
	case c.Users < 3 || c.Users > mostUsers:
		return errors.New("users must be from 3 to 10,000,000")
	case c.Friends < 2 || c.Friends >= c.Users:
		return errors.New("friends must be at least 2, and fewer than users")
	case int64(c.Users)*int64(c.Friends) > mostListings:
		return errors.New("users times friends must be at most 200,000,000")
	case c.Days < 1 || c.Days > mostDays:
		return errors.New("days must be from 1 to 36,500")
	case c.Meetings < 0 || c.Meetings/c.Days > mostDayMeetings:
		return errors.New("meetings must be from 0 to 50,000,000 a day")
	case c.End.AddDate(0, 0, -c.Days).Year() < 2:
		return errors.New("the days must begin after the year 1")
	case c.End.Unix() > time.Now().Unix()+rules.ClockSlack:
		return errors.New("the days must end within a day from now, or their meetings would be invalid")
	}
	return nil
}

// A World is people in cities. Its users have the ids from 1 up.
type World struct {
	People []rules.Person

	config    Config
	residents []resident // in the same order as People
}

type city struct {
	centre  rules.Point
	lastDay time.Time // a moment of it, in the city's zone
	venues  []rules.Point
}

var cities = []struct {
	zone   string
	centre rules.Point
}{
	{"Europe/Paris", rules.Point{Lat: 48.8566, Lng: 2.3522}},
	{"America/Los_Angeles", rules.Point{Lat: 34.0522, Lng: -118.2437}},
	{"Asia/Tokyo", rules.Point{Lat: 35.6895, Lng: 139.6917}},
	{"Australia/Sydney", rules.Point{Lat: -33.8688, Lng: 151.1}},
	{"Asia/Kolkata", rules.Point{Lat: 12.9716, Lng: 77.5946}},
	{"America/Sao_Paulo", rules.Point{Lat: -23.5505, Lng: -46.6333}},
}

const (
	cityRadius    = 6000 // metres
	venuesPerCity = 200
	teamSize      = 4
)

// A bond is what a resident is to the next one.
type bond int

const (
	fellowCommuter bond = iota
	sweetheart
	housemate
	noBond
)

// A resident is the part of a person's life that the service is not told.
type resident struct {
	city       *city
	home, work rules.Point
	bond       bond
}

// New populates a world.
func New(c Config) (*World, error) {
	if err := c.check(); err != nil {
		return nil, err
	}
	w := &World{config: c}
	random := rand.New(rand.NewPCG(c.Seed, 0))
	inhabited := min(len(cities), c.Users/(c.Friends+1))
	for i, site := range cities[:inhabited] {
		zone, err := time.LoadLocation(site.zone)
		if err != nil {
			return nil, err
		}
		// The hour to spare is for a change of the clocks in the last night.
		town := &city{centre: site.centre, lastDay: c.End.Add(-(dayEnds + 1) * time.Hour).In(zone)}
		for range venuesPerCity {
			town.venues = append(town.venues, near(random, town.centre, cityRadius))
		}
		w.populate(random, town, share(c.Users, inhabited, i))
	}
	return w, nil
}

// CouldHaveInvented reports whether a stored person is marked as invented, or is this world's own in all
// but the mark. One who went through a file has lost it.
func (w *World) CouldHaveInvented(p rules.Person) bool {
	if p.Invented {
		return true
	}
	if p.ID < 1 || p.ID > rules.UserID(len(w.People)) {
		return false
	}
	p.Invented = true
	return reflect.DeepEqual(p, w.People[p.ID-1])
}

// populate seats a city's people in a ring. Those who sit near each other are friends, each few work
// together, and each two have a bond.
func (w *World) populate(random *rand.Rand, town *city, size int) {
	firstID := len(w.People) + 1
	previous := resident{bond: noBond}
	for seat := range size {
		r := resident{city: town, home: near(random, town.centre, cityRadius), work: previous.work, bond: noBond}
		if seat%teamSize == 0 {
			r.work = near(random, town.centre, cityRadius)
		}
		if seat%2 == 0 && seat+1 < size {
			r.bond = bond((seat/2 + 1) % int(noBond+1))
		} else if previous.bond == housemate {
			r.home = previous.home
		}
		p := rules.Person{
			ID:       rules.UserID(firstID + seat),
			Home:     &r.home,
			Places:   []rules.Point{r.work},
			Invented: true,
		}
		if seat%10 == 9 {
			p.Home = nil // Not every home has been found.
		}
		for _, other := range neighbours(seat, size, w.config.Friends) {
			p.Friends = append(p.Friends, rules.UserID(firstID+other))
		}
		w.People = append(w.People, p)
		w.residents = append(w.residents, r)
		previous = r
	}
}

// neighbours returns the count seats nearest to one in a ring, nearest first. An odd one sits opposite.
func neighbours(seat, size, count int) []int {
	var seats []int
	for step := 1; step <= count/2; step++ {
		seats = append(seats, (seat+step)%size, (seat-step+size)%size)
	}
	if half := size / 2; count%2 == 1 && seat < 2*half {
		seats = append(seats, (seat+half)%(2*half))
	}
	return seats
}

// share returns the size of the ith of some parts that are as equal as can be.
func share(total, parts, i int) int {
	return (total + i) / parts
}

// near returns a point within some metres of another, to the six decimals that a phone reports.
func near(random *rand.Rand, p rules.Point, metres float64) rules.Point {
	const metresPerDegree = 111_195
	degrees := metres * math.Sqrt(random.Float64()) / metresPerDegree
	east, north := math.Sincos(2 * math.Pi * random.Float64())
	round := func(x float64) float64 { return math.Round(x*1e6) / 1e6 }
	return rules.Point{Lat: round(p.Lat + degrees*north), Lng: round(p.Lng + degrees*east/math.Cos(p.Lat*math.Pi/180))}
}
