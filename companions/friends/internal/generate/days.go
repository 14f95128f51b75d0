package generate

import (
	"cmp"
	"iter"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"friends/internal/rules"
)

const (
	// dayEnds is the hour, counted from its own midnight, by which all of a day's meetings are over.
	dayEnds = 24 + 9
	// positionError is how far, in metres, a phone's position may be from the truth.
	positionError = 25
)

// Batches yields the world's meetings in batches of up to size, which the caller may keep. They come
// day by day, and each day's in the order in which they end.
func (w *World) Batches(size int) iter.Seq[[]rules.Meeting] {
	return func(yield func([]rules.Meeting) bool) {
		random := rand.New(rand.NewPCG(w.config.Seed, 1))
		var pending []rules.Meeting
		for i := range w.config.Days {
			d := day{World: w, random: random, beforeLast: w.config.Days - 1 - i}
			pending = append(pending, d.live(share(w.config.Meetings, w.config.Days, i))...)
			for ; len(pending) >= size; pending = pending[size:] {
				if !yield(pending[:size:size]) {
					return
				}
			}
		}
		if len(pending) > 0 {
			yield(pending)
		}
	}
}

// A day collects the meetings of one date in every city.
type day struct {
	*World
	random     *rand.Rand
	beforeLast int // in days
	nights     []rules.Meeting
	others     []rules.Meeting
}

// live returns the day's meetings. If the config fixes their number, it adds outings, or leaves out
// meetings at random and nights last, to make exactly quota.
func (d *day) live(quota int) []rules.Meeting {
	for i := range d.People {
		d.routine(i)
	}
	for len(d.nights)+len(d.others) < quota {
		d.outing(d.random.IntN(len(d.People)), d.between(9, 20))
	}
	d.random.Shuffle(len(d.others), func(i, j int) { d.others[i], d.others[j] = d.others[j], d.others[i] })
	meetings := slices.Concat(d.nights, d.others)
	if d.config.Meetings > 0 {
		meetings = meetings[:quota]
	}
	slices.SortStableFunc(meetings, func(a, b rules.Meeting) int { return cmp.Compare(a.End, b.End) })
	return meetings
}

// routine adds the meetings that the ith person begins.
func (d *day) routine(i int) {
	r, next := d.residents[i], i+1
	weekday := d.clock(r.city, 12).Weekday()
	if weekday == time.Saturday || weekday == time.Sunday {
		d.outing(i, d.between(10, 15))
	} else {
		d.workday(i)
	}
	if d.random.IntN(2) == 0 {
		d.outing(i, d.between(18, 20))
	}

	switch {
	case r.bond == housemate:
		d.nights = append(d.nights, d.meet(i, next, r.home, d.between(20, 24), d.between(24+6, 24+8)))
	case r.bond == sweetheart && (int(weekday)+i)%7 < 5:
		// Phones lose sight of each other, so a night comes in two parts that overlap.
		home, lapse := d.residents[i+d.random.IntN(2)].home, d.between(24+1, 24+4)
		d.nights = append(d.nights,
			d.meet(i, next, home, d.between(20, 23.5), lapse+0.1),
			d.meet(next, i, home, lapse, d.between(24+7, dayEnds)))
	}
}

func (d *day) workday(i int) {
	r, next := d.residents[i], i+1
	if r.bond == fellowCommuter {
		halfway := rules.Point{Lat: (r.home.Lat + r.work.Lat) / 2, Lng: (r.home.Lng + r.work.Lng) / 2}
		for _, leave := range []float64{d.between(7.5, 8.25), d.between(17.5, 18)} {
			d.others = append(d.others, d.meet(i, next, halfway, leave, leave+d.between(0.3, 0.7)))
		}
	}
	if next < len(d.residents) && d.residents[next].work == r.work {
		d.others = append(d.others, d.meet(i, next, r.work, d.between(9, 12), d.between(13, 17.5)))
	}
}

// outing takes the ith person out with a friend, more often a close one.
func (d *day) outing(i int, hour float64) {
	friends, venues := d.People[i].Friends, d.residents[i].city.venues
	friend := friends[int(math.Pow(d.random.Float64(), 2)*float64(len(friends)))]
	venue := venues[d.random.IntN(len(venues))]
	d.others = append(d.others, d.meet(i, int(friend)-1, venue, hour, hour+d.between(0.5, 3.5)))
}

// meet returns a meeting of the ith and jth persons, between two hours on their city's clock.
func (d *day) meet(i, j int, place rules.Point, from, to float64) rules.Meeting {
	town := d.residents[i].city
	return rules.Meeting{
		User1: d.People[i].ID,
		User2: d.People[j].ID,
		Span:  rules.Span{Start: d.clock(town, from).Unix(), End: d.clock(town, to).Unix()},
		Place: near(d.random, place, positionError),
	}
}

// clock returns the moment at which a city's clocks show an hour of this day. 25 is 01:00 on the next.
func (d *day) clock(town *city, hour float64) time.Time {
	year, month, last := town.lastDay.Date()
	return time.Date(year, month, last-d.beforeLast, 0, 0, int(hour*rules.Hour), 0, town.lastDay.Location())
}

func (d *day) between(from, to float64) float64 {
	return from + (to-from)*d.random.Float64()
}
