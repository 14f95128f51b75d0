package pipeline_test

import (
	"path/filepath"
	"testing"

	"paygraph/internal/bench/workload"
	"paygraph/internal/decode"
	"paygraph/internal/fixture"
	"paygraph/internal/pipeline"
)

// BenchmarkHeadless is the whole run in one process, for -cpuprofile.
func BenchmarkHeadless(b *testing.B) {
	for _, w := range workload.All {
		if w.Args != nil {
			continue
		}
		b.Run(w.Name, func(b *testing.B) {
			dir := b.TempDir()
			c := pipeline.Config{Input: filepath.Join(dir, "feed"), Output: filepath.Join(dir, "medians"), Decode: decode.Defaults, Rules: fixture.Minute}
			fixture.Must(b, w.Create(c.Input))
			for b.Loop() {
				if got := run(b, c).Lines(); got != int64(w.Lines) {
					b.Fatalf("read %d lines of %d", got, w.Lines)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*w.Lines), "ns/line")
		})
	}
}
