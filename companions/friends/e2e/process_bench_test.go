package e2e

import (
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"testing"
	"time"

	"friends/internal/generate"
	"friends/internal/ingest"
	"friends/internal/kafka"
	"friends/internal/rules"
	"friends/internal/store"
)

// baselineMeetings is a sample, which is enough since the baseline takes the same time for each meeting.
const baselineMeetings = 10_000

// workloads differ most in their number of users: a user's meetings in one batch share their
// statements, and in a crowd few do.
var workloads = []generate.Config{
	// These are the defaults of the published solution's generator.
	{Users: 100, Friends: 10, Days: 15, Meetings: 75_000},
	// Two meetings a day for each user is the pace of our generator's own days.
	{Users: 1000, Friends: 20, Days: 100, Meetings: 200_000},
	{Users: 10_000, Friends: 20, Days: 10, Meetings: 200_000},
	{Users: 100_000, Friends: 20, Days: 1, Meetings: 100_000},
}

// BenchmarkProcess times one processor on a backlog, beside the baseline.
func BenchmarkProcess(b *testing.B) {
	compare := func(name string, workload generate.Config) {
		b.Run(name+"/baseline", func(b *testing.B) {
			people, meetings := invent(b, workload)
			benchmarkBaseline(b, people, meetings[:baselineMeetings])
		})
		b.Run(name+"/processor", func(b *testing.B) {
			people, meetings := invent(b, workload)
			benchmarkProcessor(b, people, meetings)
		})
	}
	compare("warm-up", workloads[1]) // Cassandra is several times slower until Java has compiled it.
	for _, workload := range workloads {
		compare(fmt.Sprintf("users=%d", workload.Users), workload)
	}
}

// benchmarkProcessor times the program from its start until it has stored all that is on the topic.
func benchmarkProcessor(b *testing.B, people []rules.Person, meetings []rules.Meeting) {
	b.StopTimer()
	b.ResetTimer()
	binary(b)
	for range b.N {
		s := newSite(b)
		stored := s.createStore(b)
		must(b, s.people.PutPeople(b.Context(), people))
		must(b, s.topic.Ensure(b.Context(), slog.Default()))
		producer, err := kafka.NewProducer(s.topic, slog.Default())
		must(b, err)
		_, err = producer.Write(b.Context(), ingest.BatchOf(meetings))
		must(b, errors.Join(err, producer.Close()))

		b.StartTimer()
		processor := s.startProcessor(b)
		for count := 0.0; count < float64(len(meetings)); {
			before := count
			eventually(b, "a batch is stored", func() bool {
				time.Sleep(80 * time.Millisecond) // Reading the metrics more often would slow the processor.
				count = processor.metric("friends_meetings_stored_total")
				return count > before
			})
		}
		b.StopTimer()

		processor.stop()
		user := meetings[0].User1
		got, err := stored.AllTime(b.Context(), user)
		must(b, err)
		want := rules.TimeTogether(slices.Concat(slices.Collect(maps.Values(store.Diaries(meetings)[user]))...))
		if !maps.Equal(got, want) {
			b.Fatalf("user %d has the totals %v, want %v", user, got, want)
		}
	}
	reportRate(b, len(meetings))
}

func reportRate(b *testing.B, meetings int) {
	b.ReportMetric(float64(b.N*meetings)/b.Elapsed().Seconds(), "meetings/s")
	b.ReportMetric(0, "ns/op")
}
