package run_test

import (
	"path/filepath"
	"testing"

	"paygraph/internal/cli/run"
	"paygraph/internal/decode"
	"paygraph/internal/observer/history"
	"paygraph/internal/test/bench/workload"
	"paygraph/internal/test/fixture"
)

// BenchmarkRun is a whole run in one process, for -cpuprofile.
func BenchmarkRun(b *testing.B) {
	for _, w := range workload.All {
		if w.Args != nil {
			continue
		}
		b.Run(w.Name, func(b *testing.B) {
			dir := b.TempDir()
			c := run.Config{
				Inputs: []string{filepath.Join(dir, "feed")},
				Output: filepath.Join(dir, "medians"),
				Decode: decode.Defaults,
				Rules:  fixture.Minute,
			}
			fixture.Must(b, w.Create(c.Inputs[0]))
			b.Run("headless", func(b *testing.B) { runAll(b, c, w.Lines, false) })
			b.Run("watched", func(b *testing.B) { runAll(b, c, w.Lines, true) })
		})
	}
}

func runAll(b *testing.B, c run.Config, lines int, watched bool) {
	for b.Loop() {
		if watched {
			c.View = &run.ViewOptions{History: history.DefaultLimits}
		}
		r, err := run.Open(c)
		fixture.Must(b, err)
		fixture.Must(b, r.Run(b.Context()))
		if got := r.Status().Lines(); got != int64(lines) {
			b.Fatalf("read %d lines of %d", got, lines)
		}
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*lines), "ns/line")
}
