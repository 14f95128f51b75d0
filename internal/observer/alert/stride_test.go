package alert_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"paygraph/internal/analysis/amounts"
	"paygraph/internal/analysis/patterns"
	"paygraph/internal/batch"
	"paygraph/internal/decode/money"
	"paygraph/internal/feed"
	"paygraph/internal/observer"
	"paygraph/internal/observer/alert"
	"paygraph/internal/pipeline"
	"paygraph/internal/query"
	"paygraph/internal/source"
	"paygraph/internal/test/fixture"
)

// A stepCounter counts the steps of a run, and may keep each to one line.
type stepCounter struct {
	pipeline.Base
	limit, steps int
}

func (c *stepCounter) Limit(batch.Rows) int { return c.limit }

func (c *stepCounter) Applied(batch.Rows) error {
	c.steps++
	return nil
}

// A pricer gives each payment an amount.
type pricer struct{ pipeline.Base }

func (pricer) Begin(b *feed.Block) error {
	for row := range b.Len() {
		b.Amounts = append(b.Amounts, money.Whole(int(b.Line(row)%7)))
	}
	return nil
}

// randomFeed has about a hundred payments a second, of which one in twenty is late.
// The number of users changes from one second to the next.
func randomFeed(r *rand.Rand, seed int) string {
	var feed strings.Builder
	now := 0
	for range 2000 {
		clockMoves := r.IntN(100) == 99
		pause := r.IntN(25)
		if clockMoves {
			now += pause
		}
		second := now
		if r.IntN(20) == 19 {
			second -= 70
		}
		users := 2 + (now*37+seed*11)%300
		feed.WriteString(fixture.Payment(second, fmt.Sprint(r.IntN(users)), fmt.Sprint(r.IntN(users))))
	}
	return feed.String()
}

func TestStridesGiveTheAlertsOfCheckingEveryLine(t *testing.T) {
	fired := map[string]bool{}
	for seed := range uint64(150) {
		r := rand.New(rand.NewPCG(seed, 0))
		feed := randomFeed(r, int(seed))
		figure := query.FigureTable[int(seed)%len(query.FigureTable)]
		threshold := map[*query.Figure]float64{
			query.Median:       float64(2+r.IntN(8)) / 2,
			query.P90:          float64(2 + r.IntN(12)),
			query.MaxDegree:    float64(5 + r.IntN(20)),
			query.Users:        float64(r.IntN(300)),
			query.Edges:        float64(r.IntN(500)),
			query.Rate:         float64(r.IntN(30)),
			query.IgnoredShare: 0.05,
			query.LateShare:    0.05,
			query.InvalidShare: 0.01,
			query.Findings:     float64(r.IntN(60)),
			query.Volume:       float64(r.IntN(900)),
		}[figure]
		comparison := []string{">", ">=", "<", "<=", "==", "!="}[r.IntN(6)]
		duration := []string{"", " for 5s", " keep 9s"}[r.IntN(3)]
		rule, err := alert.Parse(fmt.Sprint(figure.Name, comparison, threshold, duration))
		fixture.Must(t, err)

		run := func(c *stepCounter) string {
			var alerts strings.Builder
			fans := patterns.New(patterns.Options{N: [6]int{6}}, 60)
			rig := fixture.NewRig(t, source.Seekable, fans, amounts.New(60, false))
			status := observer.NewStatus(rig.Monitor, "feed")
			watcher := alert.NewObserver(alert.Options{Rules: []alert.Rule{rule}}, rig.Monitor, status, &rig.Inbox)
			watcher.Record(func(line []byte) { alerts.Write(line) })
			rig.Observers = []pipeline.Observer{pricer{}, status, watcher, c}
			rig.Input.Write(feed)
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
			fired[figure.Name] = true
		}
	}
	if len(fired) < len(query.FigureTable) {
		t.Errorf("only these have fired in a run that took strides: %v", fired)
	}
}
