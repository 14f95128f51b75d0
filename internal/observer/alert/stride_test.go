package alert_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"paygraph/internal/analysis/patterns"
	"paygraph/internal/decode"
	"paygraph/internal/observer"
	"paygraph/internal/observer/alert"
	"paygraph/internal/pipeline"
	"paygraph/internal/source"
	"paygraph/internal/test/fixture"
)

// A stepCounter counts the steps of a run, and may keep each to one line.
type stepCounter struct {
	pipeline.Base
	limit, steps int
}

func (c *stepCounter) Limit(*decode.Block) int { return c.limit }

func (c *stepCounter) Applied(*pipeline.Step) error {
	c.steps++
	return nil
}

func TestStridesGiveTheAlertsOfCheckingEveryLine(t *testing.T) {
	fired := map[string]bool{}
	for seed := range uint64(150) {
		r := rand.New(rand.NewPCG(seed, 0))
		var feed strings.Builder
		for second, i := 0, 0; i < 2000; i++ {
			second += r.IntN(100) / 99 * r.IntN(25)
			users := 2 + (second*37+int(seed)*11)%300
			feed.WriteString(fixture.Payment(second-r.IntN(20)/19*70, fmt.Sprint(r.IntN(users)), fmt.Sprint(r.IntN(users))))
		}
		metric := alert.Metrics[int(seed)%(len(alert.Metrics)-1)]
		threshold := map[alert.Metric]float64{
			alert.Median: float64(2+r.IntN(8)) / 2, alert.P90: float64(2 + r.IntN(12)), alert.MaxDegree: float64(5 + r.IntN(20)), alert.Users: float64(r.IntN(300)),
			alert.Edges: float64(r.IntN(500)), alert.LateShare: 0.05, alert.InvalidShare: 0.01, alert.Findings: float64(r.IntN(60)),
		}[metric]
		rule, err := alert.Parse(fmt.Sprint(metric, []string{">", ">=", "<", "<=", "==", "!="}[r.IntN(6)], threshold, []string{"", " for 5s", " keep 9s"}[r.IntN(3)]))
		fixture.Must(t, err)

		run := func(c *stepCounter) string {
			var alerts strings.Builder
			rig := fixture.NewRig(t, source.Seekable)
			rig.Monitor.Find(patterns.Options{N: [6]int{6}})
			status := observer.NewStatus(rig.Monitor, "feed")
			watcher := alert.NewObserver(alert.Options{Rules: []alert.Rule{rule}}, rig.Monitor, status, &rig.Inbox)
			watcher.Record(func(line []byte) { alerts.Write(line) })
			rig.Observers = []pipeline.Observer{status, watcher, c}
			rig.Input.Write(feed.String())
			rig.Input.End()
			fixture.Must(t, rig.Run(t.Context()))
			return alerts.String()
		}
		strides := &stepCounter{limit: pipeline.NoLimit}
		got, want := run(strides), run(&stepCounter{limit: 1})
		if diff := cmp.Diff(want, got); diff != "" {
			t.Fatalf("seed %d, %s: %s", seed, rule.Text, diff)
		}
		if got != "" && strides.steps < 1500 {
			fired[string(metric)] = true
		}
	}
	if len(fired) < len(alert.Metrics)-1 {
		t.Errorf("only these have fired in a run that took strides: %v", fired)
	}
}
