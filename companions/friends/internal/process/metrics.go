package process

import (
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"friends/internal/ingest"
	"friends/internal/rules"
)

type metrics struct {
	stored     prometheus.Counter
	notFriends prometheus.Counter
	erased     prometheus.Counter
	lost       prometheus.Counter
	failures   prometheus.Counter
	invalid    *prometheus.CounterVec
	duration   prometheus.Histogram
}

func newMetrics(registry prometheus.Registerer) metrics {
	factory := promauto.With(registry)
	counter := func(name, help string) prometheus.Counter {
		return factory.NewCounter(prometheus.CounterOpts{Name: name, Help: help})
	}
	m := metrics{
		stored:     counter("friends_meetings_stored_total", "Meetings written to the store, repeats included."),
		notFriends: counter("friends_meetings_not_friends_total", "Meetings dropped as not between friends."),
		erased:     counter("friends_meetings_erased_total", "Records dropped because they name an erased user."),
		lost:       counter("friends_meetings_lost_total", "Records that Kafka deleted before the group read them."),
		failures:   counter("friends_batch_failures_total", "Failed tries to store a batch."),
		invalid: factory.NewCounterVec(prometheus.CounterOpts{
			Name: "friends_meetings_invalid_total",
			Help: "Records put on the dead-letter topic.",
		}, []string{"reason"}),
		duration: factory.NewHistogram(prometheus.HistogramOpts{
			Name:    "friends_batch_duration_seconds",
			Help:    "Time to store a batch, with any retries.",
			Buckets: prometheus.ExponentialBuckets(0.005, 3, 10),
		}),
	}
	for _, reason := range rules.Reasons {
		m.invalid.WithLabelValues(string(reason)) // so that a rate sees the first one
	}
	return m
}

// count adds a batch that has been stored.
func (m metrics) count(outcome ingest.Outcome, took time.Duration) {
	m.duration.Observe(took.Seconds())
	m.stored.Add(float64(outcome.Accepted))
	m.notFriends.Add(float64(outcome.NotFriends))
	m.erased.Add(float64(outcome.Erased))
	for _, r := range outcome.SetAside {
		m.invalid.WithLabelValues(string(r.Reason)).Inc()
	}
}
