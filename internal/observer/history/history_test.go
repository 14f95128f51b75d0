package history_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"paygraph/engine"
	"paygraph/internal/cli/run"
	"paygraph/internal/decode"
	"paygraph/internal/observer/history"
	"paygraph/internal/query"
	"paygraph/internal/source"
	"paygraph/internal/test/fixture"
)

// A live is a run that follows a file, and the moments that it showed.
type live struct {
	query.Run
	path    string
	lines   int64
	moments []*query.Moment
}

func start(t *testing.T, c run.Config, limits history.Limits) (l *live, stop func()) {
	c.Follow = true
	if c.Decode.Time == "" {
		c.Decode = decode.Defaults
	}
	c.View = &run.ViewOptions{History: limits}
	p, err := run.Open(c)
	fixture.Must(t, err)
	queries := p.Queries()
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan struct{})
	go func() {
		defer close(done)
		if err := p.Run(ctx); err != nil {
			t.Error(err)
		}
	}()
	stop = func() {
		cancel()
		<-done
	}
	t.Cleanup(stop)
	return &live{Run: queries, path: c.Inputs[0], lines: p.Status().Lines()}, stop
}

func follow(t *testing.T, rules engine.Rules, limits history.Limits) *live {
	l, _ := start(t, run.Config{Inputs: []string{filepath.Join(t.TempDir(), "feed")}, Rules: rules}, limits)
	return l
}

// add appends lines, and returns the moment that the run then shows.
func (l *live) add(t *testing.T, text string) *query.Moment {
	fixture.Append(t, l.path, text)
	l.lines += int64(strings.Count(text, "\n"))
	ctx, cancel := context.WithTimeout(t.Context(), fixture.Patience)
	defer cancel()
	for after := int64(0); ; {
		view, err := l.View(ctx, query.Listing{}, after)
		if err != nil {
			t.Fatalf("no view of line %d", l.lines)
		}
		after = view.Number
		if view.Moment.Lines() == l.lines {
			l.moments = append(l.moments, view.Moment)
			return view.Moment
		}
	}
}

func afterLine(m *query.Moment) query.Target {
	return query.Target{Line: m.Lines(), Clock: query.LastSecond}
}

func TestARewoundMomentIsThatMomentWhenItWasLive(t *testing.T) {
	for seed := range uint64(12) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			r := rand.New(rand.NewPCG(seed, 0))
			rules := engine.Rules{
				Window:    time.Duration(1+r.IntN(60)) * time.Second,
				Inclusive: r.IntN(2) == 0,
				MaxSkew:   time.Duration(r.IntN(2)) * time.Hour,
			}
			limits := history.Limits{
				Spacing:     1 + r.Int64N(20_000),
				Checkpoints: 4 + r.IntN(20),
				Recent:      r.Int64N(100_000),
			}
			l := follow(t, rules, limits)
			for feed := fixture.Feed(seed, 4000); len(feed) > 0; {
				n := min(len(feed), 1+r.IntN(250))
				if r.IntN(10) == 0 && rules.MaxSkew > 0 {
					feed[n-1] = fixture.Payment(1e9, "Wrong", "Date")
				}
				l.add(t, strings.Join(feed[:n], ""))
				feed = feed[n:]
				if r.IntN(10) == 0 {
					fixture.Must(t, os.Rename(l.path, fmt.Sprint(l.path, ".", l.lines)))
				}
			}

			exact := 0
			for _, was := range l.moments {
				got, err := l.Moment(t.Context(), afterLine(was))
				if errors.Is(err, source.ErrGone) && l.Status().Rotations > 0 {
					continue
				}
				fixture.Must(t, err)
				if !reflect.DeepEqual(was, got) {
					t.Fatalf("after line %d: %s", was.Lines(), cmp.Diff(was, got))
				}
				exact++
			}
			if exact < len(l.moments)/2 {
				t.Errorf("only %d of %d moments came back", exact, len(l.moments))
			}
		})
	}
}

func TestTheEndOfASecondIsTheMomentBeforeTheClockMoved(t *testing.T) {
	l := follow(t, fixture.Minute, history.Limits{Spacing: 1, Checkpoints: 8})
	for second := 0; second < 400; second += 20 {
		fan := fixture.FanOut(second, fmt.Sprint("Fan", second), 5+second%7)
		l.add(t, fan+fixture.Payment(second-70, "Too", "Late")+"broken\n")
	}
	for _, was := range l.moments[:len(l.moments)-1] {
		got, err := l.Moment(t.Context(), query.Target{Line: l.lines, Clock: was.Clock + 3})
		fixture.Must(t, err)
		if diff := cmp.Diff(was, got); diff != "" {
			t.Fatalf("at %s: %s", was.Clock, diff)
		}
	}
}

func TestATruncatedFileIsRewoundOnlyAsFarAsItWasKept(t *testing.T) {
	for recent, want := range map[int64]error{0: source.ErrGone, 1 << 20: nil} {
		l := follow(t, fixture.Minute, history.Limits{Spacing: 1, Checkpoints: 8, Recent: recent})
		was := l.add(t, fixture.Circle(0, "Friend", 3))
		fixture.Write(t, l.path, "")
		l.add(t, fixture.FanOut(10, "Gus", 9))
		got, err := l.Moment(t.Context(), afterLine(was))
		if !errors.Is(err, want) || err == nil && !cmp.Equal(got, was) {
			t.Errorf("with %d bytes kept: got %+v, %v", recent, got, err)
		}
	}
}

func TestAResumedRunIsRewoundFromItsFirstMoment(t *testing.T) {
	for _, limits := range []history.Limits{history.DefaultLimits, {Spacing: 1, Checkpoints: 8}} {
		dir := t.TempDir()
		feed := fixture.Feed(3, 3000)
		c := run.Config{Inputs: []string{dir + "/feed"}, State: dir + "/state", Rules: fixture.Minute}
		l, stop := start(t, c, limits)
		l.add(t, strings.Join(feed[:1000], ""))
		stop()

		l, _ = start(t, c, limits)
		if m := l.add(t, ""); m.Second.Low != m.Median || m.Second.High != m.Median {
			t.Errorf("the median is %s, in a second that spans %s to %s", m.Median, m.Second.Low, m.Second.High)
		}
		for some := range slices.Chunk(feed[1000:], 200) {
			l.add(t, strings.Join(some, ""))
		}
		for _, was := range l.moments {
			got, err := l.Moment(t.Context(), afterLine(was))
			fixture.Must(t, err)
			if diff := cmp.Diff(was, got); diff != "" {
				t.Fatalf("after line %d: %s", was.Lines(), diff)
			}
		}
	}
}

func TestAUsersCounterparties(t *testing.T) {
	l := follow(t, fixture.Minute, history.DefaultLimits)
	pay := fixture.Payment
	at := l.add(t, pay(0, "Ana", "Bo")+
		pay(20, "Ana", "Bo")+
		pay(40, "Bo", "Ana")+
		pay(30, "Ana", "Bo")+
		pay(45, "Cy", "Ana")+
		pay(60, "Dee", "Eli")+
		pay(0, "Ana", "Late"))
	l.add(t, pay(60, "Ana", "Afterwards"))

	ana, err := l.User(t.Context(), "Ana", at.Target())
	fixture.Must(t, err)
	want := []query.Counterparty{
		{Name: "Bo", Sent: 2, Received: 1, ExpiresIn: 40},
		{Name: "Cy", Received: 1, ExpiresIn: 45},
	}
	if !cmp.Equal(ana.Counterparties, want) || !ana.Mutual || ana.Partial {
		t.Errorf("got %+v", ana)
	}
	if cy, err := l.User(t.Context(), "Cy", at.Target()); err != nil || cy.Mutual {
		t.Errorf("got %+v, %v", cy, err)
	}
}
