// Gowalla makes people.jsonl and meetings.jsonl from the Gowalla check-ins, for "friends load".
//
//	go run ./e2e/gowalla CHECKINS PLACES FRIENDSHIPS FOLDER
//
// The inputs have fields separated by white space: "user place time", "place lat lng" and "user user".
//
// A check-in has no duration, so each is taken to last an hour, and two friends meet for as long as
// their check-ins at one place overlap. No home is known. The place where a user checks in most often
// is taken to be their own.
package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"friends/internal/jsonl"
	"friends/internal/rules"
)

const stay = rules.Hour

type placeID int

type checkIn struct {
	user  rules.UserID
	place placeID
	time  int64
}

type dataset struct {
	checkIns []checkIn
	places   map[placeID]rules.Point
	friends  map[rules.UserID][]rules.UserID
}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 5 {
		log.Fatal("usage: gowalla CHECKINS PLACES FRIENDSHIPS FOLDER")
	}
	if err := convert(os.Args[1], os.Args[2], os.Args[3], os.Args[4]); err != nil {
		log.Fatal(err)
	}
}

func convert(checkIns, places, friendships, folder string) error {
	d, err := read(checkIns, places, friendships)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	people := d.people()
	if err := save(filepath.Join(folder, "people.jsonl"), jsonl.WritePeople, people); err != nil {
		return err
	}
	meetings := d.meetings()
	if err := save(filepath.Join(folder, "meetings.jsonl"), jsonl.WriteMeetings, meetings); err != nil {
		return err
	}
	log.Printf("%d check-ins make %d people and %d meetings", len(d.checkIns), len(people), len(meetings))
	return nil
}

func read(checkIns, places, friendships string) (*dataset, error) {
	d := &dataset{places: make(map[placeID]rules.Point), friends: make(map[rules.UserID][]rules.UserID)}
	if err := eachLine(places, d.addPlace); err != nil {
		return nil, err
	}
	if err := eachLine(checkIns, d.addCheckIn); err != nil {
		return nil, err
	}
	if err := eachLine(friendships, d.addFriendship); err != nil {
		return nil, err
	}
	return d, nil
}

func (d *dataset) addPlace(line string) error {
	var id placeID
	var p rules.Point
	if _, err := fmt.Sscan(line, &id, &p.Lat, &p.Lng); err != nil {
		return err
	}
	d.places[id] = p
	return nil
}

func (d *dataset) addCheckIn(line string) error {
	var c checkIn
	var seconds float64
	if _, err := fmt.Sscan(line, &c.user, &c.place, &seconds); err != nil {
		return err
	}
	if _, known := d.places[c.place]; !known {
		return fmt.Errorf("place %d is not in the file of places", c.place)
	}
	c.time = int64(seconds)
	d.checkIns = append(d.checkIns, c)
	return nil
}

func (d *dataset) addFriendship(line string) error {
	var a, b rules.UserID
	if _, err := fmt.Sscan(line, &a, &b); err != nil {
		return err
	}
	d.friends[a] = append(d.friends[a], b)
	d.friends[b] = append(d.friends[b], a)
	return nil
}

// people returns those who have checked in.
func (d *dataset) people() []rules.Person {
	counts := make(map[rules.UserID]map[placeID]int)
	for _, c := range d.checkIns {
		if counts[c.user] == nil {
			counts[c.user] = make(map[placeID]int)
		}
		counts[c.user][c.place]++
	}
	var people []rules.Person
	for _, user := range slices.Sorted(maps.Keys(counts)) {
		count := counts[user]
		places := slices.Sorted(maps.Keys(count))
		own := slices.MaxFunc(places, func(a, b placeID) int { return cmp.Compare(count[a], count[b]) })
		people = append(people, rules.Person{ID: user, Friends: d.friends[user], Places: []rules.Point{d.places[own]}})
	}
	return people
}

func (d *dataset) meetings() []rules.Meeting {
	checkIns := slices.SortedFunc(slices.Values(d.checkIns), func(a, b checkIn) int {
		return cmp.Or(cmp.Compare(a.place, b.place), cmp.Compare(a.time, b.time))
	})
	var meetings []rules.Meeting
	for i, first := range checkIns {
		for _, second := range checkIns[i+1:] {
			overlap := rules.Span{Start: second.time, End: first.time + stay}
			if second.place != first.place || overlap.Seconds() == 0 {
				break
			}
			if slices.Contains(d.friends[first.user], second.user) {
				m := rules.Meeting{User1: first.user, User2: second.user, Span: overlap, Place: d.places[first.place]}
				meetings = append(meetings, m)
			}
		}
	}
	return meetings
}

func eachLine(path string, parse func(line string) error) error {
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	defer f.Close()
	lines := bufio.NewScanner(f)
	for number := 1; lines.Scan(); number++ {
		if err := parse(lines.Text()); err != nil {
			return fmt.Errorf("%s:%d: %w", path, number, err)
		}
	}
	return lines.Err()
}

func save[T any](path string, write func(io.Writer, []T) error, values []T) error {
	f, err := os.Create(path)
	if err != nil {
		return err
	}
	return errors.Join(write(f, values), f.Close())
}
