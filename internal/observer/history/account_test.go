//go:build unix

package history_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"paygraph/internal/observer/history"
	"paygraph/internal/query"
	"paygraph/internal/test/fixture"
)

// answers are all that a run says of one account and one line.
type answers struct {
	User    *query.User
	Trace   *query.Trace
	Dossier *query.Dossier
	Record  string
}

func askAbout(t *testing.T, run query.Run, name string, m *query.Moment) (a answers) {
	t.Helper()
	var err error
	a.User, err = run.User(t.Context(), name, m.Target())
	fixture.Must(t, err)
	a.Trace, err = run.Trace(t.Context(), name, 3, m.Target())
	fixture.Must(t, err)
	a.Dossier, err = run.Dossier(t.Context(), name, m.Target())
	fixture.Must(t, err)
	record, err := run.Record(t.Context(), m.Lines())
	fixture.Must(t, err)
	a.Record = record.Text
	return a
}

func TestAnAccountIsTheSameAfterRestartsAndThroughASocket(t *testing.T) {
	for seed := range uint64(3) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			r := rand.New(rand.NewPCG(seed, 5))
			s := newService(t, r)
			lines := withShapes(seed, 1200)
			for part := range slices.Chunk(lines, 300) {
				s.add(t, strings.Join(part, ""))
				s.restart(t)
			}
			c := s.config
			c.State = ""
			clean, _ := start(t, c, history.DefaultLimits)
			clean.lines = s.lines
			clean.add(t, "")

			remote := s.overSocket(t)
			for _, m := range s.moments[1:3] {
				found := m.Findings[0]
				want := askAbout(t, clean, found.User, m)
				isFound := func(f *query.Finding) bool { return cmp.Equal(f, found) }
				if !slices.ContainsFunc(want.Dossier.Own.Listed, isFound) || want.Record+"\n" != lines[m.Lines()-1] {
					t.Errorf("the answers lack %+v, or the record: %+v", found, want)
				}
				if diff := cmp.Diff(want, askAbout(t, remote, found.User, m), cmpopts.EquateEmpty()); diff != "" {
					t.Errorf("%s after line %d: %s", found.User, m.Lines(), diff)
				}
			}
		})
	}
}

func linesOf(payments []query.Evidence) (lines []int64) {
	for _, p := range payments {
		lines = append(lines, p.Line)
	}
	return lines
}

func TestOnlyADossierLooksBeyondTheWindow(t *testing.T) {
	l := follow(t, fixture.Minute, history.Limits{Spacing: 1, Checkpoints: 8})
	pay := fixture.Payment
	l.add(t, pay(0, "Ana", "Expired"))
	at := l.add(t, pay(70, "Bo", "Cy")+pay(50, "Ana", "Bo")+pay(5, "Ana", "Late")+pay(40, "Dee", "Ana"))
	l.add(t, pay(71, "Ana", "Bo"))

	got := askAbout(t, l, "Ana", at)
	toBo := query.Evidence{Line: 3, Time: fixture.Start + 50, Actor: "Ana", Target: "Bo"}
	toCy := query.Evidence{Line: 2, Time: fixture.Start + 70, Actor: "Bo", Target: "Cy"}
	want := []query.Reached{
		{User: "Bo", Hops: 1, Payments: []query.Evidence{toBo}},
		{User: "Cy", Hops: 2, Payments: []query.Evidence{toCy}},
	}
	if diff := cmp.Diff(want, got.Trace.Forward.Accounts()); diff != "" {
		t.Error(diff)
	}
	if lines := linesOf(got.User.Payments); !slices.Equal(lines, []int64{5, 3}) {
		t.Errorf("the page has lines %v", lines)
	}
	d := got.Dossier
	isCounted := d.Sent.Payments == 3 && d.Sent.Accounts == 2 && d.Received.Payments == 1 && d.LeftOut == 1
	if !isCounted || !slices.Equal(linesOf(d.Payments), []int64{1, 3, 5, 6}) || d.Last-d.First != 71 {
		t.Errorf("got %+v", d)
	}
	if d := askAbout(t, l, "Anna", at).Dossier; d.IsKnown() || !slices.Equal(d.Nearest, []string{"Ana"}) {
		t.Errorf("got %+v", d)
	}
	if _, err := l.Record(t.Context(), 7); err == nil {
		t.Error("got a record that is not written yet")
	}
}

func TestSmallChangeInOneCurrencyHidesNoMoneyInAnother(t *testing.T) {
	s := newPlainService(t, rand.New(rand.NewPCG(1, 1)))
	s.config.Decode.Amount = "amount"
	s.config.Patterns.Amounts = true
	s.live, s.stop = start(t, s.config, s.limits)
	var feed strings.Builder
	for _, amount := range []string{"5 EUR", "6 EUR", "7 EUR", "8 EUR", "9 EUR", "none", "8000 USD", "9000 USD"} {
		fmt.Fprintf(&feed, `{"created_time": 1460000000, "actor": %q, "target": "Mule", "amount": %[1]q}`+"\n", amount)
	}
	at := s.add(t, feed.String())

	got := askAbout(t, s.live, "Mule", at)
	want := []string{"9 EUR", "9000 USD", "8 EUR", "8000 USD", "7 EUR", "6 EUR", "5 EUR", "none"}
	var payers, branches []string
	for _, flow := range got.Dossier.Received.Greatest {
		payers = append(payers, flow.Actor)
	}
	for _, branch := range got.Trace.Backward.Branches {
		branches = append(branches, branch.Name)
	}
	if !slices.Equal(payers, want[:query.DossierFlows]) || !slices.Equal(branches, want) {
		t.Errorf("the dossier has %q, and the trace %q", payers, branches)
	}
}

func TestADossierOfAHubHasThePaymentsAroundTheMoment(t *testing.T) {
	l := follow(t, fixture.Minute, history.DefaultLimits)
	l.add(t, fixture.FanOut(0, "Hub", 10))
	l.add(t, fixture.FanOut(1, "Hub", 990))
	l.add(t, fixture.FanOut(2, "Hub", 1000))
	for i, want := range [][2]int64{{1, 500}, {751, 1250}, {1501, 2000}} {
		d := askAbout(t, l, "Hub", l.moments[i]).Dossier
		lines := linesOf(d.Payments)
		if got := [2]int64{lines[0], lines[len(lines)-1]}; got != want || d.Sent.Payments != 2000 {
			t.Errorf("got lines %v of %d, want %v", got, d.Sent.Payments, want)
		}
	}
}

func TestADossierSaysWhereItBeginsIfAFileIsGone(t *testing.T) {
	l := follow(t, fixture.Minute, history.Limits{Spacing: 1, Checkpoints: 8})
	l.add(t, fixture.Payment(0, "Ana", "Bo"))
	fixture.Must(t, os.Rename(l.path, l.path+".1"))
	for second := 100; second <= 400; second += 100 {
		l.add(t, fixture.Payment(second, "Ana", "Bo"))
	}
	fixture.Must(t, os.Remove(l.path+".1"))
	d, err := l.Dossier(t.Context(), "Ana", l.moments[4].Target())
	fixture.Must(t, err)
	if d.After == 0 || d.Sent.Payments == 0 || d.After+int64(d.Sent.Payments) != 5 {
		t.Errorf("got %+v", d)
	}
}
