package e2e

import (
	"slices"
	"strings"
	"testing"

	"friends/internal/rules"
)

// rowsNaming counts the rows of the keyspace that have a user, or have them as a friend.
func (s site) rowsNaming(t *testing.T, erased int64) (count int) {
	session := s.session(t)
	var user, friend int64
	visits := session.Query(`SELECT user, friend FROM visits`).Iter()
	for visits.Scan(&user, &friend) {
		if user == erased || friend == erased {
			count++
		}
	}
	must(t, visits.Close())

	var seconds map[int64]int64
	totals := session.Query(`SELECT user, seconds FROM totals`).Iter()
	for totals.Scan(&user, &seconds) {
		if user == erased || seconds[erased] > 0 {
			count++
		}
	}
	must(t, totals.Close())
	return count
}

func TestEraseOnServers(t *testing.T) {
	s := newSite(t)
	erase := []string{"erase", "--store", s.store, "--redis", s.url, "3"}
	contains(t, runToFailure(t, binary(t), erase...), "its schema is missing")

	s.restoreFormat1(t)
	server := s.startServer(t, "127.0.0.1:0")
	if s.rowsNaming(t, 3) == 0 {
		t.Fatal("the search finds nothing even before the erasure")
	}
	check := func() {
		t.Helper()
		answers := askAt(t, server.address(), "1", "2", "4")
		contains(t, answers, `"mutual_love_all_time":{"id":2,"hours":43.5,`) // It was user 3.
		if strings.Contains(answers, `"id":3`) {
			t.Errorf("user 3 is named:\n%s", answers)
		}
		if rows := s.rowsNaming(t, 3); rows > 0 {
			t.Errorf("%d rows name user 3", rows)
		}
		people, err := s.people.People(t.Context(), []rules.UserID{1, 3})
		must(t, err)
		if len(people) != 1 || !slices.Equal(people[1].Friends, []rules.UserID{2}) {
			t.Errorf("Redis has %+v", people)
		}
	}
	run(t, binary(t), erase...)
	check()

	// This is what a processor leaves if it writes just after the erasure, and then dies.
	must(t, s.session(t).Query(`INSERT INTO visits (user, bucket, ends, starts, friend, lat, lng)
		VALUES (1, 2498, 1510851601, 1510822800, 3, 0, 0)`).Exec())
	s.loadSample(t)
	s.startProcessor(t).awaitMetric("friends_meetings_erased_total", 3)
	check()
}
