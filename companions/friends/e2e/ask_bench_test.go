package e2e

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"friends/internal/client"
	"friends/internal/generate"
	"friends/internal/rules"
	"friends/internal/store/sqlite"
)

// askUsers are all friends of each other, so each has 150.
const askUsers = 151

// history returns the users, and about 90 meetings a week for each.
func history(b *testing.B, weeks int) ([]rules.Person, []rules.Meeting) {
	const meetingsPerDay = 1000
	days := 7 * weeks
	config := generate.Config{Users: askUsers, Friends: askUsers - 1, Days: days, Meetings: days * meetingsPerDay}
	return invent(b, config)
}

// BenchmarkAsk times calls over gRPC, to a server that reads Cassandra and Redis.
func BenchmarkAsk(b *testing.B) {
	for _, weeks := range []int{10, 100} {
		b.Run(fmt.Sprintf("weeks=%d", weeks), func(b *testing.B) {
			s := newSite(b)
			people, meetings := history(b, weeks)
			must(b, s.people.PutPeople(b.Context(), people))
			must(b, s.createStore(b).AddMeetings(b.Context(), meetings))
			benchmarkServer(b, s.startServer(b, "127.0.0.1:0"))
		})
	}
}

// BenchmarkAskEmbedded does the same with an SQLite file.
func BenchmarkAskEmbedded(b *testing.B) {
	path := filepath.Join(b.TempDir(), "friends.db")
	file, err := sqlite.Create(b.Context(), path)
	must(b, err)
	people, meetings := history(b, 10)
	must(b, errors.Join(file.PutPeople(b.Context(), people), file.AddMeetings(b.Context(), meetings), file.Close()))
	benchmarkServer(b, start(b, binary(b), "serve", "--store", path, "--listen", "127.0.0.1:0", "--timeout", "1m"))
}

// benchmarkServer measures the latency of calls made one at a time, and the rate of many at once.
func benchmarkServer(b *testing.B, server *daemon) {
	c, err := client.New(server.address(), client.Credentials{})
	must(b, err)
	defer func() { must(b, c.Close()) }()
	var calls atomic.Int64
	ask := func(b *testing.B) {
		reply, err := c.Ask(b.Context(), rules.UserID(1+calls.Add(1)%askUsers), &end)
		if err != nil || reply.MostSeen == nil {
			b.Errorf("got %+v, %v", reply, err)
		}
	}
	const warmUpCalls = 2000
	for calls.Load() < warmUpCalls && !b.Failed() {
		ask(b)
	}

	b.Run("serial", func(b *testing.B) {
		var times []time.Duration
		for b.Loop() {
			began := time.Now()
			ask(b)
			times = append(times, time.Since(began))
		}
		slices.Sort(times)
		b.ReportMetric(times[len(times)/2].Seconds()*1000, "p50-ms")
		b.ReportMetric(times[len(times)*99/100].Seconds()*1000, "p99-ms")
	})
	b.Run("parallel", func(b *testing.B) {
		b.SetParallelism(8) // callers for each core
		b.RunParallel(func(pb *testing.PB) {
			for pb.Next() {
				ask(b)
			}
		})
		b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "calls/s")
	})
}
