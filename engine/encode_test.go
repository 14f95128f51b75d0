package engine

import (
	"testing"
	"time"
)

func TestASavedGraphGoesOnAsTheOriginal(t *testing.T) {
	for seed := range uint64(100) {
		rules, payments := randomStream(seed, 300)
		original, loaded := mustNew(t, rules), mustNew(t, rules)
		mustAdd(t, original, payments[:2*seed]...)
		data, _ := original.AppendBinary(nil)
		if err := loaded.UnmarshalBinary(data); err != nil {
			t.Fatal(err)
		}
		for _, p := range payments[2*seed:] {
			if got, want := mustAdd(t, loaded, p), mustAdd(t, original, p); got != want {
				t.Fatalf("seed %d, line %d: got %v, want %v", seed, p.Line, got, want)
			}
		}
		same(t, "snapshot", loaded.Snapshot(), original.Snapshot())
	}
}

func TestASavedGraphThatIsWatchedGoesOnWithItsDetail(t *testing.T) {
	for seed := range uint64(100) {
		rules, payments := randomStream(seed, 300)
		original, loaded := mustNew(t, rules), mustNew(t, rules)
		original.Watch(nil)
		loaded.Watch(nil)
		mustAdd(t, original, payments[:2*seed]...)
		data, _ := original.AppendBinary(nil)
		if err := loaded.UnmarshalBinary(data); err != nil {
			t.Fatal(err)
		}
		for _, p := range payments[2*seed:] {
			same(t, "snapshot", loaded.Snapshot(), original.Snapshot())
			_, gotGrown := loaded.Top(100, nil)
			_, wantGrown := original.Top(100, nil)
			same(t, "growth", gotGrown, wantGrown)
			mustAdd(t, loaded, p)
			mustAdd(t, original, p)
		}
	}
}

func TestAnotherWindowIsRefused(t *testing.T) {
	data, _ := mustNew(t, Rules{Window: time.Hour}).AppendBinary(nil)
	if mustNew(t, minute).UnmarshalBinary(data) == nil {
		t.Error("a graph of one hour was loaded into one of a minute")
	}
}

func FuzzUnmarshalBinary(f *testing.F) {
	g := mustNew(f, minute)
	mustAdd(f, g, Payment{Time: 5, Actor: "a", Target: "b"}, Payment{Time: 6, Actor: "c", Target: "b"})
	data, _ := g.AppendBinary(nil)
	f.Add(data)
	f.Add(data[:len(data)-1])
	f.Add(append(data, data[len(data)-encodedEdge:]...))
	g.Watch(nil)
	mustAdd(f, g, Payment{Time: 65, Actor: "a", Target: "c"}, Payment{Time: 1, Actor: "a", Target: "c"})
	data, _ = g.AppendBinary(nil)
	f.Add(data)
	f.Fuzz(func(t *testing.T, data []byte) {
		g := mustNew(t, minute)
		g.Watch(nil)
		if g.UnmarshalBinary(data) != nil {
			same(t, "stats after a refusal", g.Stats(), Stats{})
			return
		}
		ends := 0
		for _, bin := range g.Snapshot().Histogram {
			ends += bin.Degree * bin.Users
		}
		same(t, "sum of degrees", ends, 2*g.Stats().Edges)
	})
}
