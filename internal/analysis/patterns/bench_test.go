package patterns_test

import (
	"bytes"
	"slices"
	"testing"
	"time"

	"paygraph/internal/analysis/patterns"
	"paygraph/internal/batch"
	"paygraph/internal/monitor"
	"paygraph/internal/test/bench/workload"
	"paygraph/internal/test/fixture"
)

// BenchmarkAPaymentOnHub applies payments one at a time, with every rule that needs no amount, and times each.
// The first payment of a second pays for all that expire with it.
func BenchmarkAPaymentOnHub(b *testing.B) {
	hub, err := workload.Find("hub")
	fixture.Must(b, err)
	hub.Lines = 500_000
	var input bytes.Buffer
	fixture.Must(b, hub.Write(&input))
	options := patterns.Options{Cooldown: time.Minute}
	fixture.Must(b, options.Choose("all"))

	var times []time.Duration
	for b.Loop() {
		m, err := monitor.New(fixture.Minute, patterns.New(options, fixture.Minute.Lifetime()))
		fixture.Must(b, err)
		payments := fixture.Batch(input.String())
		for row := range payments.Len() {
			began := time.Now()
			m.Apply(batch.Rows{Batch: payments, From: row, To: row + 1})
			times = append(times, time.Since(began))
		}
		if f := m.Figures(); f.Payments() != int64(hub.Lines) || f.Patterns.Total() == 0 {
			b.Fatalf("%d payments gave %d findings", f.Payments(), f.Patterns.Total())
		}
	}
	slices.Sort(times)
	for name, perMille := range map[string]int{"median": 500, "p99": 990, "p99.9": 999, "max": 1000} {
		b.ReportMetric(times[(len(times)-1)*perMille/1000].Seconds()*1e6, name+"-µs")
	}
}
