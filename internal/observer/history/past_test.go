//go:build unix

package history_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"paygraph/engine"
	"paygraph/internal/analysis/patterns"
	"paygraph/internal/batch"
	"paygraph/internal/cli/run"
	"paygraph/internal/decode"
	"paygraph/internal/generate"
	"paygraph/internal/observer/history"
	"paygraph/internal/query"
	"paygraph/internal/test/fixture"
	"paygraph/internal/viewer/socket"
)

// A service is a run with every analysis on, which is fed, rotated and restarted.
type service struct {
	*live
	config run.Config
	limits history.Limits
	stop   func()
	second string // the path of another input, or ""
}

func newService(t *testing.T, r *rand.Rand) *service {
	dir := t.TempDir()
	s := &service{limits: history.Limits{Spacing: 1 + r.Int64N(30_000), Checkpoints: 4 + r.IntN(20)}}
	s.config = run.Config{
		Inputs:   []string{dir + "/feed"},
		State:    dir + "/state",
		Rules:    engine.Rules{Window: time.Duration(20+r.IntN(41)) * time.Second, Inclusive: r.IntN(2) == 0},
		Decode:   decode.Defaults,
		Patterns: patterns.Options{Amounts: true, Cooldown: time.Duration(r.IntN(90)) * time.Second},
	}
	s.config.Decode.Amount = "amount"
	fixture.Must(t, s.config.Patterns.Choose("all,ring,fan-in=6"))
	if r.IntN(3) == 0 {
		s.second = dir + "/second"
		s.config.Inputs = append(s.config.Inputs, s.second)
	}
	for _, path := range s.config.Inputs {
		fixture.Write(t, path, "")
	}
	s.live, s.stop = start(t, s.config, s.limits)
	return s
}

func (s *service) restart(t *testing.T) {
	s.stop()
	moments := s.moments
	s.live, s.stop = start(t, s.config, s.limits)
	s.moments = moments
}

// feed appends some lines to one of the inputs.
func (s *service) feed(t *testing.T, r *rand.Rand, lines []string) {
	s.path = s.config.Inputs[r.IntN(len(s.config.Inputs))]
	s.add(t, strings.Join(lines, ""))
}

// overSocket returns the run as another process sees it.
func (s *service) overSocket(t *testing.T) query.Run {
	dir, err := os.MkdirTemp("", "past") //nolint:usetesting // the path of a socket must be short
	fixture.Must(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	server, err := socket.Listen(dir+"/socket", "test")
	fixture.Must(t, err)
	t.Cleanup(server.Close)
	server.Serve(s.Run)
	client, err := socket.Dial(t.Context(), dir+"/socket", "test")
	fixture.Must(t, err)
	return client
}

var amountField = regexp.MustCompile(`"amount": "[\d.]+`)

// withShapes returns generated lines with planted shapes, and late and broken lines.
// Their amounts have two currencies and any number of decimals, and a few cannot be read.
func withShapes(seed uint64, count int) (lines []string) {
	g := generate.New(generate.Options{Seed: seed, Rate: 8, Users: 220, Start: fixture.Start.UTC(), Patterns: true})
	r := rand.New(rand.NewPCG(seed, 3))
	for range count {
		line, _ := g.Next(nil)
		ending := []string{" EUR", " EUR", " EUR", "5 EUR", "000000000000000000001 EUR", " kr", "k"}[r.IntN(7)]
		lines = append(lines, amountField.ReplaceAllString(string(line), "${0}"+ending))
	}
	return lines
}

// cutAtRandom cuts some lines into parts. About half of them end where the next line moves the clock.
func cutAtRandom(r *rand.Rand, lines []string) (parts [][]string, endsSecond []bool) {
	b := fixture.Batch(strings.Join(lines, ""))
	clock := batch.NoTime
	from := 0
	for row, t := range b.Times {
		moves := t > clock
		clock = max(clock, t)
		if row > from && (r.IntN(400) == 0 || moves && r.IntN(50) == 0) {
			parts = append(parts, lines[from:row])
			endsSecond = append(endsSecond, moves)
			from = row
		}
	}
	return append(parts, lines[from:]), append(endsSecond, true)
}

func TestAMomentIsTheSameHoweverItIsAskedFor(t *testing.T) {
	for seed := range uint64(8) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			r := rand.New(rand.NewPCG(seed, 2))
			s := newService(t, r)
			lines := withShapes(seed, 2500)
			parts, endsSecond := cutAtRandom(r, lines)
			for _, part := range parts {
				s.feed(t, r, part)
				switch r.IntN(6) {
				case 0:
					s.restart(t)
				case 1:
					fixture.Must(t, os.Rename(s.path, fmt.Sprintf("%s-%d", s.path, 20160000+len(s.moments))))
					fixture.Write(t, s.path, "")
				}
			}
			last := s.moments[len(s.moments)-1]
			hasLists := len(last.Findings) > 0 && len(last.Moves) > 0 && len(last.LastIgnored) > 0
			if !hasLists || last.Invalid == 0 || len(last.Money.Currencies) != 2 || last.Money.Unreadable == 0 {
				t.Fatalf("the feed has too little in it to prove anything: %+v", last.Figures)
			}

			check := func(how string, past query.Past) {
				for i, was := range s.moments {
					same(t, how+", by line", was, past, afterLine(was))
					if endsSecond[i] {
						same(t, how+", by time", was, past, query.Target{Line: last.Lines(), Clock: was.Clock})
					}
				}
			}
			check("rewound", s.Run)
			s.restart(t)
			check("after a restart, through the socket", s.overSocket(t))
			if s.second == "" { // a merge has the order in which its lines came
				check("in one clean run", cleanRun{t: t, config: s.config, text: strings.Join(lines, "")})
			}
		})
	}
}

func same(t *testing.T, how string, was *query.Moment, past query.Past, target query.Target) {
	t.Helper()
	got, err := past.Moment(t.Context(), target)
	if err != nil {
		t.Fatalf("%s, after line %d: %v", how, was.Lines(), err)
	}
	if !reflect.DeepEqual(was, got) {
		if diff := cmp.Diff(was, got, cmpopts.EquateEmpty()); diff != "" {
			t.Fatalf("%s, after line %d: %s", how, was.Lines(), diff)
		}
	}
}

// A cleanRun answers by reading all the lines from one file.
type cleanRun struct {
	t      *testing.T
	config run.Config
	text   string
}

func (c cleanRun) Moment(ctx context.Context, target query.Target) (*query.Moment, error) {
	c.config.Inputs = []string{c.t.TempDir() + "/all"}
	c.config.View = new(run.ViewOptions)
	fixture.Write(c.t, c.config.Inputs[0], c.text)
	input, err := c.config.NewFeed()
	fixture.Must(c.t, err)
	m, err := c.config.NewMonitor()
	fixture.Must(c.t, err)
	return history.Scan{Feed: input, Monitor: m}.Moment(ctx, target)
}

func TestACycleIsThereAtTheEndOfItsDay(t *testing.T) {
	const day = 86400
	c := run.Config{Rules: engine.Rules{Window: 30 * 24 * time.Hour}, Decode: decode.Defaults}
	fixture.Must(t, c.Patterns.Choose("cycle"))
	pay := fixture.Payment
	text := pay(0, "A", "B") + pay(day, "B", "C") + pay(2*day, "C", "A") + pay(3*day, "D", "E")
	past := cleanRun{t: t, config: c, text: text}
	m, err := past.Moment(t.Context(), query.Target{Line: query.LastLine, Clock: fixture.Start + 2*day})
	fixture.Must(t, err)
	if traffic, _ := m.TrafficOf("A"); len(m.Findings) != 1 || m.Patterns.Total() != 1 || traffic.Payers != 1 {
		t.Errorf("got %+v, and for A %+v", m.Patterns, traffic)
	}
}
