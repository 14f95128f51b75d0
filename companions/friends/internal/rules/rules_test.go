package rules_test

import (
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/golang/geo/s2"
	"github.com/google/go-cmp/cmp"

	"friends/internal/rules"
)

var (
	home1  = rules.Point{Lat: 48.8566, Lng: 2.3522}
	home2  = rules.Point{Lat: 48.88, Lng: 2.3522}
	home3  = rules.Point{Lat: 48.89, Lng: 2.3522}
	office = rules.Point{Lat: 48.87, Lng: 2.33}
	cafe   = rules.Point{Lat: 48.84, Lng: 2.37}
)

func north(p rules.Point, metres float64) rules.Point {
	return rules.Point{Lat: p.Lat + metres/111_195, Lng: p.Lng}
}

// A town is three friends who share an office, and all keep one zone's time.
type town struct {
	*testing.T
	zone     *time.Location
	people   rules.People
	meetings []rules.Meeting
}

func newTown(t *testing.T, zoneName string) *town {
	zone, err := time.LoadLocation(zoneName)
	if err != nil {
		t.Fatal(err)
	}
	return &town{T: t, zone: zone, people: rules.People{
		1: {ID: 1, Friends: []rules.UserID{2, 3}, Home: &home1, Places: []rules.Point{office}},
		2: {ID: 2, Friends: []rules.UserID{1, 3}, Home: &home2, Places: []rules.Point{office}},
		3: {ID: 3, Friends: []rules.UserID{1, 2}, Home: &home3, Places: []rules.Point{office}},
	}}
}

// clock reads a local time in 2017, such as "11-14 22:00" or "11-14 22:00:01".
func (w *town) clock(text string) time.Time {
	t, err := time.ParseInLocation(time.DateTime, ("2017-" + text + ":00")[:len(time.DateTime)], w.zone)
	if err != nil {
		w.Fatal(err)
	}
	return t
}

// meet adds meetings, each written as "FROM to UNTIL".
func (w *town) meet(a, b rules.UserID, place rules.Point, spans ...string) {
	for _, span := range spans {
		from, until, _ := strings.Cut(span, " to ")
		w.meetings = append(w.meetings, rules.Meeting{
			User1: a, User2: b, Place: place, Span: rules.Span{Start: w.clock(from).Unix(), End: w.clock(until).Unix()},
		})
	}
}

func (w *town) ask(user rules.UserID, at string) rules.Answers {
	r := rules.Rules{Radius: rules.DefaultRadius, ZoneAt: func(rules.Point) *time.Location { return w.zone }}
	return answer(r, w.people, w.meetings, user, w.clock(at))
}

func (w *town) setHome(user rules.UserID, home *rules.Point) {
	p := w.people[user]
	p.Home = home
	w.people[user] = p
}

func check[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

const monday = "11-20 00:00"

var threeNights = []string{"11-14 22:00 to 11-15 07:00", "11-15 22:00 to 11-16 07:00", "11-16 22:00 to 11-17 07:00"}

func TestWhatMakesANight(t *testing.T) {
	type stay struct {
		place rules.Point
		span  string
	}
	for name, c := range map[string]struct {
		stays []stay
		want  []string
	}{
		"exactly six hours":        {[]stay{{home1, "11-14 22:00 to 11-15 04:00"}}, []string{"2017-11-14"}},
		"a second less":            {[]stay{{home1, "11-14 22:00:01 to 11-15 04:00"}}, nil},
		"six hours off the minute": {[]stay{{home1, "11-14 23:07:13 to 11-15 05:07:13"}}, []string{"2017-11-14"}},
		"time before 22:00":        {[]stay{{home1, "11-14 18:00 to 11-15 03:59:59"}}, nil},
		"time after 08:00":         {[]stay{{home1, "11-15 02:00:01 to 11-15 12:00"}}, nil},
		"begun after midnight":     {[]stay{{home1, "11-15 02:00 to 11-15 08:00"}}, []string{"2017-11-14"}},
		"at the second user's": {[]stay{{home2, "11-14 22:00 to 11-15 08:00"}},
			[]string{"2017-11-14"}},
		"at work":             {[]stay{{office, "11-14 22:00 to 11-15 08:00"}}, nil},
		"at a third friend's": {[]stay{{home3, "11-14 22:00 to 11-15 08:00"}}, nil},
		"99 m from home":      {[]stay{{north(home1, 99), "11-14 22:00 to 11-15 08:00"}}, []string{"2017-11-14"}},
		"101 m from home":     {[]stay{{north(home1, 101), "11-14 22:00 to 11-15 08:00"}}, nil},
		"a long stay": {
			[]stay{{home1, "11-13 12:00 to 11-16 04:00"}},
			[]string{"2017-11-13", "2017-11-14", "2017-11-15"},
		},
		"cut short by the week": {[]stay{{home1, "11-11 22:00 to 11-13 05:59"}}, nil},
		"begun before the week": {[]stay{{home1, "11-11 22:00 to 11-13 06:00"}}, []string{"2017-11-12"}},
		"sent three times": {
			slices.Repeat([]stay{{home1, "11-14 22:00 to 11-15 08:00"}}, 3),
			[]string{"2017-11-14"},
		},
		"parts that touch": {
			[]stay{{home1, "11-15 01:00 to 11-15 04:00"}, {north(home1, 30), "11-14 22:00 to 11-15 01:00"}},
			[]string{"2017-11-14"},
		},
		"parts a second apart": {
			[]stay{{home1, "11-14 22:00 to 11-15 03:00"}, {home1, "11-15 03:00:01 to 11-15 08:00"}},
			nil,
		},
		"half at each home": {
			[]stay{{home1, "11-14 22:00 to 11-15 03:00"}, {home2, "11-15 03:00 to 11-15 08:00"}},
			nil,
		},
		"at both homes at once": {
			[]stay{{home1, "11-14 22:00 to 11-15 08:00"}, {home2, "11-14 22:00 to 11-15 08:00"}},
			[]string{"2017-11-14"},
		},
	} {
		// A reading of UTC for local time would fail in each of these but the first.
		for _, zone := range []string{"UTC", "Europe/Paris", "Asia/Kathmandu", "America/Los_Angeles"} {
			t.Run(name+"/"+zone, func(t *testing.T) {
				w := newTown(t, zone)
				// Two sure nights make a crush of any more, which is how to see them.
				w.meet(1, 2, home1, "11-17 22:00 to 11-19 08:00")
				for _, s := range c.stays {
					w.meet(1, 2, s.place, s.span)
				}
				for user := range rules.UserID(2) {
					var got []string
					if crush := w.ask(user+1, monday).Crush; crush != nil {
						got = crush.Nights[:len(crush.Nights)-2]
					}
					check(t, "nights", got, c.want)
				}
			})
		}
	}
}

func TestNightsAreMeasuredInRealHoursWhenTheClocksChange(t *testing.T) {
	spring := newTown(t, "Europe/Paris")
	spring.meet(1, 2, home1, "03-22 22:00 to 03-24 08:00", "03-25 23:00 to 03-26 05:30")
	check(t, "crush after 6.5 hours on the clock, and 5.5 in truth", spring.ask(1, "03-27 00:00").Crush, nil)

	autumn := newTown(t, "Europe/Paris")
	autumn.meet(1, 2, home1, "10-25 22:00 to 10-27 08:00", "10-28 23:00 to 10-29 04:00")
	check(t, "crush after 5 hours on the clock, and 6 in truth", autumn.ask(1, "10-30 00:00").Crush,
		&rules.Answer{ID: 2, Seconds: 40 * rules.Hour, Nights: []string{"2017-10-25", "2017-10-26", "2017-10-28"}})
}

func TestCrushNeedsTwoKnownHomesApart(t *testing.T) {
	for name, c := range map[string]struct {
		home *rules.Point
		want bool
	}{
		"a shared workplace is no bar": {&home2, true},
		"101 m apart":                  {new(north(home1, 101)), true},
		"99 m apart":                   {new(north(home1, 99)), false},
		"unknown":                      {nil, false},
	} {
		w := newTown(t, "Europe/Paris")
		w.setHome(2, c.home)
		w.meet(1, 2, home1, threeNights...)
		check(t, name+", for the host", w.ask(1, monday).Crush != nil, c.want)
		check(t, name+", for the guest", w.ask(2, monday).Crush != nil, c.want)
	}
}

func TestCrushesRankByNightsThenTimeThenID(t *testing.T) {
	w := newTown(t, "Europe/Paris")
	w.meet(1, 3, home1, threeNights...)
	w.meet(1, 2, home1, threeNights...)
	check(t, "in a tie", w.ask(1, monday).Crush.ID, 2)
	w.meet(1, 3, cafe, "11-18 08:00 to 11-18 20:00")
	check(t, "with more time", w.ask(1, monday).Crush.ID, 3)
	w.meet(1, 2, home2, "11-18 22:00 to 11-19 04:00")
	check(t, "with more nights", w.ask(1, monday).Crush.ID, 2)
}

func TestTimeTogetherIsAUnionCutToTheWeek(t *testing.T) {
	w := newTown(t, "UTC")
	w.meet(1, 2, cafe, "11-12 20:00 to 11-13 00:00:01", "11-19 23:59:58 to 11-20 09:00")
	w.meet(2, 1, office, "11-15 10:00 to 11-15 12:00", "11-15 10:00 to 11-15 12:00",
		"11-15 11:00 to 11-15 13:00", "11-15 11:30 to 11-15 11:40")
	week := &rules.Answer{ID: 2, Seconds: 3*rules.Hour + 3}
	check(t, "answers", w.ask(1, monday), rules.Answers{
		MostSeen:          week,
		BestFriend:        &rules.Answer{ID: 2, Seconds: 3},
		MutualLove:        week,
		MutualLoveAllTime: &rules.Answer{ID: 2, Seconds: 16*rules.Hour + 3},
	})
}

func TestBestFriendLeavesOutOnlyThisUsersPlaces(t *testing.T) {
	w := newTown(t, "UTC")
	w.meet(1, 2, home2, "11-15 10:00 to 11-15 15:00")
	w.meet(2, 3, cafe, "11-16 10:00 to 11-16 11:00")
	check(t, "the guest's", w.ask(1, monday).BestFriend.ID, 2)
	check(t, "the host's", w.ask(2, monday).BestFriend.ID, 3)
}

func TestAtAPlaceIsADistanceNotACell(t *testing.T) {
	cell := func(p rules.Point) s2.CellID {
		return s2.CellIDFromLatLng(s2.LatLngFromDegrees(p.Lat, p.Lng)).Parent(16)
	}
	home := home1
	for cell(home) == cell(north(home, 20)) {
		home = north(home, 10)
	}
	w := newTown(t, "UTC")
	w.setHome(1, &home)
	w.meet(1, 2, north(home, 20), threeNights...)
	got := w.ask(1, monday)
	if got.BestFriend != nil || got.Crush == nil {
		t.Errorf("20 m from home, across the edge of a cell, is not at home: %+v", got)
	}
}

func TestDistanceCrossesTheDateLine(t *testing.T) {
	if got := (rules.Point{Lng: 179.9999}).MetresTo(rules.Point{Lng: -179.9999}); math.Abs(got-22.24) > 0.01 {
		t.Errorf("got %v m, want 22.24", got)
	}
}

func TestAFormerFriendIsNeverNamed(t *testing.T) {
	w := newTown(t, "UTC")
	w.meet(1, 2, home2, threeNights...)
	w.meet(1, 3, cafe, "11-18 10:00 to 11-18 11:00")
	w.people[2] = rules.Person{ID: 2, Home: &home2}
	third := &rules.Answer{ID: 3, Seconds: rules.Hour}
	check(t, "the one who was dropped", w.ask(1, monday),
		rules.Answers{MostSeen: third, BestFriend: third, MutualLove: third, MutualLoveAllTime: third})
	check(t, "the one who dropped them", w.ask(2, monday), rules.Answers{})
}

func TestCheck(t *testing.T) {
	for name, c := range map[string]struct {
		change func(*rules.Meeting)
		want   rules.Reason
	}{
		"one second":       {func(*rules.Meeting) {}, ""},
		"31 days":          {func(m *rules.Meeting) { m.End = 31 * rules.Day }, ""},
		"at the pole":      {func(m *rules.Meeting) { m.Place = rules.Point{Lat: -90, Lng: 180} }, ""},
		"a second more":    {func(m *rules.Meeting) { m.End = 31*rules.Day + 1 }, rules.TooLong},
		"one user":         {func(m *rules.Meeting) { m.User2 = m.User1 }, rules.SameUser},
		"no length":        {func(m *rules.Meeting) { m.End = m.Start }, rules.NoDuration},
		"backwards":        {func(m *rules.Meeting) { m.End = -1 }, rules.NoDuration},
		"past the pole":    {func(m *rules.Meeting) { m.Place.Lat = 90.01 }, rules.OffTheGlobe},
		"too far west":     {func(m *rules.Meeting) { m.Place.Lng = -180.01 }, rules.OffTheGlobe},
		"not even a place": {func(m *rules.Meeting) { m.Place.Lat = math.NaN() }, rules.OffTheGlobe},
	} {
		m := rules.Meeting{User1: 0, User2: 1, Span: rules.Span{End: 1}}
		c.change(&m)
		var got rules.Reason
		if invalid := m.Check(time.Now()); invalid != nil {
			got = invalid.Reason
		}
		check(t, name, got, c.want)
	}
}

func TestAMeetingMayEndADayAfterItIsLoaded(t *testing.T) {
	m := rules.Meeting{User2: 1, Span: rules.Span{End: rules.Day}}
	if invalid := m.Check(time.Unix(0, 0)); invalid != nil {
		t.Errorf("a day ahead: got %+v", invalid)
	}
	if invalid := m.Check(time.Unix(-1, 0)); invalid == nil || invalid.Reason != rules.InTheFuture {
		t.Errorf("a day and a second ahead: got %+v", invalid)
	}
}
