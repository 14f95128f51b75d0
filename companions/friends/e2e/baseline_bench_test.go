package e2e

import (
	"errors"
	"fmt"
	"testing"

	gocql "github.com/apache/cassandra-gocql-driver/v2"

	"friends/internal/rules"
)

const (
	createPairs = `CREATE TABLE pairs (user bigint, friend bigint, seconds bigint, PRIMARY KEY (user, friend))`
	selectPair  = `SELECT seconds FROM pairs WHERE user = ? AND friend = ?`
	insertPair  = `INSERT INTO pairs (user, friend, seconds) VALUES (?, ?, ?)`
)

// benchmarkBaseline makes the nine round trips for each meeting that the published solution makes, one
// after another: five to Redis, two CQL reads and two CQL writes. It does little else. It takes
// its meetings from memory, not from Kafka, and its rows hold one number.
func benchmarkBaseline(b *testing.B, people []rules.Person, meetings []rules.Meeting) {
	b.StopTimer()
	b.ResetTimer()
	ctx, s := b.Context(), newSite(b)
	s.createStore(b)
	session, cache := s.session(b), s.redisClient(b)
	must(b, session.Query(createPairs).Exec())
	key := func(kind string, user rules.UserID) string { return fmt.Sprint(kind, ":", user) }
	fill := cache.Pipeline()
	for _, p := range people {
		var friends []string
		for _, friend := range p.Friends {
			friends = append(friends, fmt.Sprint(friend))
		}
		fill.SAdd(ctx, key("friends", p.ID), friends)
		fill.SAdd(ctx, key("places", p.ID), fmt.Sprint(p.Home), fmt.Sprint(p.Places))
	}
	_, err := fill.Exec(ctx)
	must(b, err)

	var want int64
	b.StartTimer()
	for range b.N {
		for _, m := range meetings {
			if friends, err := cache.SIsMember(ctx, key("friends", m.User1), int64(m.User2)).Result(); !friends {
				b.Fatalf("%d and %d are not friends: %v", m.User1, m.User2, err)
			}
			for user, friend := range map[rules.UserID]rules.UserID{m.User1: m.User2, m.User2: m.User1} {
				var seconds int64
				err := session.Query(selectPair, user, friend).Scan(&seconds)
				if !errors.Is(err, gocql.ErrNotFound) {
					must(b, err)
				}
				must(b, cache.SMembers(ctx, key("places", user)).Err())
				must(b, session.Query(insertPair, user, friend, seconds+m.Seconds()).Exec())
				must(b, cache.Del(ctx, key("answers", user)).Err())
				want += m.Seconds()
			}
		}
	}
	b.StopTimer()

	var got int64
	must(b, session.Query(`SELECT sum(seconds) FROM pairs`).Scan(&got))
	if got != want {
		b.Fatalf("the baseline stored %d seconds, want %d", got, want)
	}
	reportRate(b, len(meetings))
}
