//go:build unix

package history_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"paygraph/engine"
	"paygraph/internal/analysis/patterns"
	"paygraph/internal/cli/run"
	"paygraph/internal/decode"
	"paygraph/internal/observer/history"
	"paygraph/internal/query"
	"paygraph/internal/stage/condition"
	"paygraph/internal/test/fixture"
	"paygraph/internal/test/seeded"
)

// A record is a line of a feed, for a model to read.
type record struct {
	second          int
	actor, target   string
	id, amount, fee int
}

const wrongDate = 1_600_000_000

// line writes the record, with the actor under some key.
func (p record) line(actorKey string) string {
	return fmt.Sprintf(`{"created_time":"%s","%s":"%s","target":"%s",`+
		`"id":"payment-number-%d","amount":%d,"fee":%d}`+"\n",
		fixture.Start+engine.Time(p.second), actorKey, p.actor, p.target, p.id, p.amount, p.fee)
}

// A readLine is a record as the flags of its era had it.
type readLine struct {
	record
	hasID bool
}

// A model is the lines of a run that were payments and not filtered.
type model []readLine

func (m *model) add(p record, c *run.Config) {
	if c.Names.IgnoreCase {
		p.actor, p.target = strings.ToLower(p.actor), strings.ToLower(p.target)
	}
	isListed := func(where condition.Condition) bool {
		return slices.Contains(where.List(), fmt.Sprint(p.amount))
	}
	if p.second != wrongDate && !slices.ContainsFunc(c.Conditions.Where, isListed) {
		*m = append(*m, readLine{p, c.Decode.ID != ""})
	}
}

// window returns the payments that are in it after all the lines, and how many lines were duplicates.
func (m model) window(rules engine.Rules) (window []readLine, duplicates int64) {
	clock := -1
	for _, p := range m {
		if p.hasID && slices.ContainsFunc(window, func(w readLine) bool { return w.hasID && w.id == p.id }) {
			duplicates++
			continue
		}
		clock = max(clock, p.second)
		isOut := func(w readLine) bool { return engine.Time(clock-w.second) >= rules.Lifetime() }
		window = slices.DeleteFunc(append(window, p), isOut)
	}
	return window, duplicates
}

// check compares a moment, and the payments that the history finds in its window, with the model.
func (m model) check(t *testing.T, s *service) {
	t.Helper()
	got := s.moments[len(s.moments)-1]
	window, _ := m.window(s.config.Rules)
	edges, volume := map[[2]string]bool{}, 0
	for _, p := range window {
		edges[[2]string{min(p.actor, p.target), max(p.actor, p.target)}] = true
		volume += map[string]int{"amount": p.amount, "fee": p.fee}[s.config.Decode.Amount]
	}
	if got.Edges != len(edges) || got.Money.Priced && got.Money.Volume.String() != fmt.Sprint(volume) {
		t.Fatalf("after line %d: %d edges and a volume of %s, want %d and %d",
			got.Lines(), got.Edges, got.Money.Volume, len(edges), volume)
	}
	graph, err := s.Graph(t.Context(), "", query.Target{Line: got.Lines(), Clock: got.Clock})
	fixture.Must(t, err)
	payments := 0
	for _, flow := range graph.Flows {
		payments += flow.Count
	}
	if payments != len(window) || graph.Partial {
		t.Fatalf("after line %d: the history has %d payments, want %d", got.Lines(), payments, len(window))
	}
}

func inventRecord(r *rand.Rand, second, id int) record {
	p := record{
		second: max(0, second-r.IntN(2)*r.IntN(2)*r.IntN(30)),
		actor:  fmt.Sprint([]string{"Ana", "ana"}[r.IntN(2)], r.IntN(12)),
		target: fmt.Sprint("Bo", r.IntN(12)),
		id:     id,
		amount: 1 + r.IntN(9),
		fee:    100 + r.IntN(9),
	}
	if r.IntN(2) == 0 {
		p.actor, p.target = p.target, p.actor
	}
	return p
}

func newPlainService(t *testing.T, r *rand.Rand) *service {
	dir := t.TempDir()
	s := &service{limits: history.Limits{Spacing: 1 + r.Int64N(8000), Checkpoints: 4 + r.IntN(20)}}
	s.config = run.Config{
		Inputs: []string{dir + "/feed"},
		State:  dir + "/state",
		Rules:  engine.Rules{Window: 20 * time.Second},
		Decode: decode.Defaults,
	}
	fixture.Write(t, s.config.Inputs[0], "")
	return s
}

// change changes one flag of a service that is not running.
func change(t *testing.T, r *rand.Rand, c *run.Config) {
	d := &c.Decode
	find := c.Patterns.String()
	switch r.IntN(9) {
	case 0:
		c.Rules.Window = time.Duration(5+r.IntN(40)) * time.Second
	case 1:
		c.Rules.Inclusive = !c.Rules.Inclusive
	case 2:
		find = []string{"", "fan-in=4", "fan-out=5,cycle"}[r.IntN(3)]
	case 3:
		d.Amount = []string{"", "amount", "fee"}[r.IntN(3)]
	case 4:
		d.Actor = fmt.Sprint("from", r.IntN(100))
	case 5:
		d.ID = []string{"", "id", "id"}[r.IntN(3)]
	case 6:
		c.Names.IgnoreCase = !c.Names.IgnoreCase
	case 7:
		where, err := condition.Parse("amount not in @never-read")
		fixture.Must(t, err)
		c.Conditions.Where = []condition.Condition{where.WithList([]string{fmt.Sprint(1 + r.IntN(9))})}
	case 8:
		if len(c.Inputs) == 1 {
			c.Inputs = []string{c.Inputs[0], c.Inputs[0] + "-quiet"}
			fixture.Write(t, c.Inputs[1], "")
		} else {
			c.Inputs = c.Inputs[:1]
		}
	}
	c.Patterns = patterns.Options{Amounts: d.Amount != ""}
	if find != "" {
		fixture.Must(t, c.Patterns.Choose(find))
	}
	fixture.Must(t, c.Compile())
}

func (s *service) checkPast(t *testing.T) {
	for _, was := range s.moments {
		same(t, "rewound", was, s.Run, afterLine(was))
	}
	s.restart(t)
	for _, was := range s.moments {
		same(t, "after a restart", was, s.Run, afterLine(was))
	}
}

// A writtenLine is a line of the feed, with its users as the flags of its era spelt them.
type writtenLine struct {
	text  string
	users []string
}

// checkLines checks the record of each moment, and that a dossier counts each line of its user once.
func (s *service) checkLines(t *testing.T, written []writtenLine) {
	for _, was := range s.moments {
		got, err := s.Record(t.Context(), was.Lines())
		fixture.Must(t, err)
		if got.Text+"\n" != written[was.Lines()-1].text {
			t.Fatalf("line %d is not %s", was.Lines(), got.Text)
		}
	}
	d, err := s.Dossier(t.Context(), "ana1", afterLine(s.moments[0]))
	fixture.Must(t, err)
	want := 0
	for _, line := range written {
		if slices.Contains(line.users, "ana1") {
			want++
		}
	}
	if got := d.Received.Payments + d.Sent.Payments + d.LeftOut; got != want || d.After != 0 {
		t.Errorf("the dossier has %d lines after line %d, want %d", got, d.After, want)
	}
}

func TestAcrossChangesOfFlagsTheWindowIsTheModelsAndThePastIsAsItWas(t *testing.T) {
	seeded.Each(t, 6, func(t *testing.T, r *rand.Rand) {
		s := newPlainService(t, r)
		s.live, s.stop = start(t, s.config, s.limits)
		var m model
		var last record
		var written []writtenLine
		changes := 0
		for second, id := 0, 0; second < 250; {
			for ; changes < 30 && r.IntN(2) == 0; changes++ {
				change(t, r, &s.config)
				s.restart(t)
			}
			var text strings.Builder
			for range 1 + r.IntN(60) {
				id++
				second += r.IntN(3) / 2
				p := inventRecord(r, second, id)
				switch luck := r.IntN(30); {
				case luck < 3 && len(m) > 0:
					p = last
				case luck == 3 && len(m) > 0:
					p.second = wrongDate
				}
				last = p
				m.add(p, &s.config)
				line := p.line(s.config.Decode.Actor)
				text.WriteString(line)
				fold := s.config.Names.Fold
				written = append(written, writtenLine{text: line, users: []string{fold(p.actor), fold(p.target)}})
			}
			s.add(t, text.String())
			m.check(t, s)
		}
		s.checkPast(t)
		s.checkLines(t, written)

		now := s.moments[len(s.moments)-1]
		points, err := s.Detail(t.Context(), fixture.Start, query.Target{Line: now.Lines(), Clock: now.Clock})
		fixture.Must(t, err)
		view, err := s.View(t.Context(), query.Listing{}, 0)
		fixture.Must(t, err)
		if !slices.Equal(points, view.Series.Closed) {
			t.Errorf("read again, the chart has %d points, and not the %d that it had",
				len(points), len(view.Series.Closed))
		}
	})
}

// With few ids, each verdict depends on the one before, as far back as the feed goes.
func TestDuplicatesAreTheModelsLiveResumedAndRewound(t *testing.T) {
	seeded.Each(t, 6, func(t *testing.T, r *rand.Rand) {
		s := newPlainService(t, r)
		s.config.Decode.ID = "id"
		s.live, s.stop = start(t, s.config, s.limits)
		var m model
		for second := 0; second < 400; {
			var text strings.Builder
			for range 1 + r.IntN(100) {
				second += r.IntN(3) / 2
				p := inventRecord(r, second, r.IntN(25))
				m.add(p, &s.config)
				text.WriteString(p.line("actor"))
			}
			got := s.add(t, text.String())
			m.check(t, s)
			if _, want := m.window(s.config.Rules); got.Duplicate != want {
				t.Fatalf("after line %d: %d duplicates, want %d", got.Lines(), got.Duplicate, want)
			}
			if r.IntN(4) == 0 {
				s.restart(t)
			}
		}
		s.checkPast(t)
	})
}

func TestAClockThatRanAwayIsSetBackAndThePastStaysAsItWas(t *testing.T) {
	seeded.Each(t, 6, func(t *testing.T, r *rand.Rand) {
		s := newPlainService(t, r)
		s.config.Unguarded = true
		s.config.Decode.Amount = "amount"
		s.config.Patterns.Amounts = true
		fixture.Must(t, s.config.Patterns.Choose("fan-in=3"))
		s.live, s.stop = start(t, s.config, s.limits)
		var m model
		second := 0
		feed := func(lines int, areWrong bool) {
			var text strings.Builder
			for range lines {
				second += r.IntN(3) / 2
				p := inventRecord(r, second, 0)
				if areWrong {
					p.second = wrongDate
				}
				m.add(p, &s.config)
				text.WriteString(p.line("actor"))
			}
			s.add(t, text.String())
		}
		before := r.IntN(3) * 150
		feed(before, false)
		feed(1+r.IntN(3), true)
		feed(max(r.IntN(3)*150, 150-before), false)

		s.config.Unguarded = false
		s.restart(t)
		found := s.moments[len(s.moments)-1].Patterns.Total()
		for range 5 {
			feed(30, false)
			m.check(t, s)
		}
		if last := s.moments[len(s.moments)-1]; last.Patterns.Total() == found || last.Recent.Seconds > 120 {
			t.Errorf("the analyses have not recovered: %+v", last.Figures)
		}
		s.checkPast(t)
	})
}
