package series

import (
	"slices"
	"testing"

	"paygraph/engine"
	"paygraph/internal/analysis"
	"paygraph/internal/query"
	"paygraph/internal/state"
)

func second(t engine.Time, high engine.Median, payments int) *analysis.Second {
	s := &analysis.Second{Second: engine.Second{Clock: t, Low: 2, High: high, Payments: payments}}
	s.Figures.Stats = engine.Stats{Median: 2, Users: 2}
	return s
}

func TestALongRunIsBoundedAndKeepsItsSpike(t *testing.T) {
	const seconds, spike = 500_000, 12_345
	var s Recorder
	var early query.Series
	for now := range engine.Time(seconds) {
		p := second(now, 2, 1)
		if now == spike {
			early = s.With(p)
			p = second(now, 90, 1)
		}
		s.EndSecond(p)
	}
	v := s.With(second(seconds, 2, 1))
	if v.Len() > most+1 || v.At(0).From != 0 || v.At(v.Find(spike)).Range(query.Median).High != 90 {
		t.Errorf("%d points from %d; at the spike, %+v", v.Len(), v.At(0).From, v.At(v.Find(spike)))
	}
	for i := 1; i < v.Len(); i++ {
		p := v.At(i)
		followsOn := p.From == v.At(i-1).To+1
		mergedTooSoon := p.From >= seconds-exact && p.From != p.To
		if !followsOn || mergedTooSoon {
			t.Fatalf("point %d is %+v, after %+v", i, p, v.At(i-1))
		}
	}
	if p := early.At(100); early.Len() != spike+1 || p.From != 100 || p.To != 100 {
		t.Errorf("an earlier view changed: %d points, and %+v", early.Len(), p)
	}
}

func TestStepsAndRatesAcrossAGap(t *testing.T) {
	var s Recorder
	s.EndSecond(second(100, 2, 30))
	s.EndSecond(second(101, 2, 10))
	v := s.With(second(110, 2, 1))
	got := [...]engine.Time{v.Before(100), v.Before(110), v.After(100), v.After(101), v.After(110)}
	if got != [...]engine.Time{100, 101, 101, 110, 110} {
		t.Errorf("steps: got %d", got)
	}
	if got := [...]float64{v.RateAt(100), v.RateAt(102), v.RateAt(110)}; got != [...]float64{30, 20, 4} {
		t.Errorf("rates: got %v", got)
	}
}

func TestAFigureIsStoredByItsNameAndUnknownWhereTheStateLacksIt(t *testing.T) {
	var s, restored Recorder
	s.EndSecond(second(100, 7, 30))
	stored := s.stored()
	slices.Reverse(stored.Figures)
	stored.Figures = slices.DeleteFunc(stored.Figures, func(f storedFigure) bool { return f.Name == "users" })
	if err := restored.Restore(s.Label().Version, state.JSON(stored)()); err != nil {
		t.Fatal(err)
	}
	p := restored.points[0]
	if p.Range(query.Median).High != 7 ||
		p.Range(query.Rate) != query.Steady(30) ||
		p.Range(query.Users) != query.Unknown {
		t.Errorf("got %+v", p)
	}
}
